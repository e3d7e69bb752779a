"""Markdown becomes a page that opens with a double click, and needs no network."""

from html import escape

from markdown_it import MarkdownIt

_PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; }}
body {{ font: 1.05rem/1.55 system-ui, sans-serif; max-width: 48rem; margin: auto; padding: 1rem; }}
h2 {{ margin-top: 2em; border-bottom: 1px solid #8886; }}
code {{ font: 0.9em Consolas, Menlo, monospace; background: #8882; padding: 0.1em 0.25em; }}
pre {{ background: #8882; padding: 0.7rem; line-height: 1.35; overflow-x: auto; }}
pre code {{ background: none; padding: 0; }}
table {{ border-collapse: collapse; display: block; overflow-x: auto; }}
th, td {{ border: 1px solid #8886; padding: 0.3rem 0.6rem; text-align: left; }}
td code {{ white-space: nowrap; }}
</style>
</head>
<body>
<main>
{body}</main>
</body>
</html>
"""


def page_of(markdown: str) -> str:
    title = markdown.strip().partition("\n")[0].lstrip("# ")
    body = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
    return _PAGE.format(title=escape(title), body=body)
