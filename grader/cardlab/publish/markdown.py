"""Turns the Markdown of a kit's pages into HTML."""

from markdown_it import MarkdownIt
from markdown_it.token import Token

from cardlab.runtime.pictures import Pictures, html_of


def title_of(markdown: str) -> str:
    """The first line, without the signs that make it a heading."""
    return markdown.strip().partition("\n")[0].lstrip("# ")


def as_html(markdown: str, pictures: Pictures) -> str:
    """Any HTML in the text stays text. Code in a table is drawn, if `pictures` can draw it."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(markdown)
    headings: list[str] = []
    column = 0
    for token, following in zip(tokens, tokens[1:], strict=False):
        if token.type == "thead_open":
            headings, column = [], 0
        elif token.type == "th_open":
            headings.append(following.content.replace("`", ""))
        elif token.type == "td_open":
            # On a narrow screen, a cell shows its column's heading beside it.
            token.attrSet("data-heading", headings[column % len(headings)])
            column += 1
            _draw_abbreviations(following, pictures)
    return str(parser.renderer.render(tokens, parser.options, {}))


def _draw_abbreviations(cell: Token, pictures: Pictures) -> None:
    for code in cell.children or []:
        names = [pictures.name_for(word) or "" for word in code.content.split()]
        if code.type == "code_inline" and names and all(names):
            drawn = html_of(pictures.draw(" ".join(names)))
            code.type, code.content = "html_inline", f'<span class="value">{drawn}</span>'
