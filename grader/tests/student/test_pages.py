"""START-HERE and the handouts, as a browser shows them."""

import posixpath
import re

import pytest

from cardlab.publish.handout import handout_files
from cardlab.publish.starter import starter_files


@pytest.fixture(scope="module")
def pages(kit):
    return {name: text.decode() for name, text in handout_files(kit, kit.levels).items()}


def links(files):
    return {
        (name, posixpath.normpath(posixpath.join(posixpath.dirname(name), target)))
        for name, text in files.items()
        if name.endswith(".html")
        for target in re.findall(r'href="([^"#]+)', str(text))
    }


def test_the_pages_link_to_each_other(kit, pages):
    for level in kit.levels:
        handout = f"{level.assignment}/handout_{level.folder.name}.html"
        notebook = f"notebooks/level_{level.folder.name}.ipynb"
        start = "START-HERE.html"
        wanted = {(start, handout), (start, notebook), (handout, start), (handout, notebook)}
        assert wanted <= links(pages)


def test_no_link_leads_nowhere(kit):
    first, second = (handout_files(kit, kit.choose(part)) for part in (["C"], ["B"]))
    for files in (first, first | second, starter_files(kit)):
        assert {target for _, target in links(files)} <= files.keys()


def test_the_six_rules_are_drawn_before_and_after(page, pages):
    page.set_content(pages["solitaire/handout_b.html"])
    rules = page.locator("tr:has(.card)")
    assert rules.count() == 6
    after = rules.nth(2).locator("[data-heading=After] .card").all()
    names = [card.get_attribute("title") for card in after]
    assert names == ["8 of Diamonds", "4 of Clubs", "Queen of Hearts"]
    assert "47" not in page.inner_text("main")


@pytest.mark.parametrize(("media", "width"), [("screen", 320), ("print", 680)])
def test_nothing_is_cut_off_on_a_phone_or_on_paper(page, pages, media, width):
    page.emulate_media(media=media)
    page.set_viewport_size({"width": width, "height": 640})
    too_wide = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.innerText)"
    for name in (name for name in pages if name.endswith(".html")):
        page.set_content(pages[name])
        assert page.locator("html, main, pre, table").evaluate_all(too_wide) == [], name
