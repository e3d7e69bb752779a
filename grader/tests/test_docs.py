"""The manual's links lead somewhere, and the README shows what the command really prints."""

import pkgutil
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from cardlab.commands.main import main

ROOT = Path(__file__).parents[2]
INDEX = ROOT / "docs/README.md"
PAGES = [
    ROOT / "README.md",
    ROOT / "grader/cardlab/workbench/README.md",
    *sorted(ROOT.glob("docs/*.md")),
]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links(page):
    """Each link or image that stays in the repository, as a path and an anchor."""
    for token in tokens(page):
        for child in token.children or ():
            address = child.attrs.get("href") or child.attrs.get("src")
            if address and "://" not in address:
                path, _, anchor = address.partition("#")
                yield (page.parent / (path or page.name)).resolve(), anchor


def anchors(page):
    """The names that GitHub gives to the page's headings."""
    found = tokens(page)
    headings = (found[n + 1].content for n, each in enumerate(found) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    broken = [
        f"{path.name}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    listed = {path for path, _ in links(INDEX)}
    assert {page.resolve() for page in ROOT.glob("docs/*.md") if page != INDEX} == listed


def test_the_stated_api_exists_and_its_example_runs(monkeypatch, capsys):
    page = ROOT / "docs/api.md"
    rows = re.findall(r"^\| `(cardlab[\w.]+)` \|(.*?)\|", page.read_text("utf-8"), re.MULTILINE)
    names = [f"{module}:{name}" for module, cell in rows for name in re.findall(r"\w+", cell)]
    assert names and all(map(pkgutil.resolve_name, names))
    (example,) = (each.content for each in tokens(page) if each.info == "python")
    monkeypatch.chdir(ROOT)
    exec(example, {})
    assert 0 < float(capsys.readouterr().out) <= 100


def test_the_readme_shows_what_grading_the_sample_prints(tmp_path, capsys):
    (shown,) = (each.content for each in tokens(ROOT / "README.md") if each.info == "text")
    assert main([str(ROOT / "examples/sample-submission"), "--out", str(tmp_path)]) == 0
    assert capsys.readouterr().out.startswith(shown.removesuffix("  ...\n"))
