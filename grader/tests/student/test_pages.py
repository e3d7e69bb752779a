"""START-HERE and the handouts, as a browser shows them."""

import json
import posixpath
import re

import pytest

from cardlab.checker.course import CourseFolder
from cardlab.course.model import Course
from cardlab.errors import UnusableInput
from cardlab.publish.conditions import for_course
from cardlab.publish.handout import handout_files
from cardlab.publish.starter import starter_files
from cardlab.workbench.build import course_of

HIDDEN_ITEM = r"<li [^>]* hidden>.*?</li>"  # a level whose own zip has not been unpacked


@pytest.fixture(scope="module")
def pages(kit):
    return {name: text.decode() for name, text in handout_files(kit, kit.levels).items()}


def links(files):
    return {
        (name, posixpath.normpath(posixpath.join(posixpath.dirname(name), target)))
        for name, text in files.items()
        if name.endswith(".html")
        for target in re.findall(r'<a [^>]*href="([^"#]+)', re.sub(HIDDEN_ITEM, "", str(text)))
    }


def test_the_pages_link_to_each_other(kit, pages):
    for level in kit.levels:
        handout = f"{level.assignment}/handout_{level.folder.name}.html"
        notebook = f"notebooks/level_{level.folder.name}.ipynb"
        start = "START-HERE.html"
        wanted = {(start, handout), (start, notebook), (handout, start), (handout, notebook)}
        wanted |= {(start, "MARKING.html"), (handout, "MARKING.html")}
        assert wanted <= links(pages)


def test_no_link_leads_nowhere(kit):
    first, second = (handout_files(kit, kit.choose(part)) for part in (["C"], ["B"]))
    for files in (first, first | second, starter_files(kit)):
        assert {target for _, target in links(files)} <= files.keys()


def test_start_here_lists_each_part_that_was_unpacked(kit, empty, page):
    listed = []
    for part in ("C", "acey", "B"):
        empty.write(starter_files(kit, kit.choose([part])))
        page.goto((empty.root / "START-HERE.html").as_uri())
        items = page.locator("li[data-level]:visible").all()
        listed.append([item.get_attribute("data-level") for item in items])
    assert listed == [["C"], ["C", "acey"], ["C", "B", "acey"]]


def test_a_level_that_is_not_set_appears_nowhere(kit):
    course = Course(levels=("C", "B"))
    files = handout_files(kit, kit.choose(course.levels), course)
    texts = {name: text.decode() for name, text in files.items() if "/cardlab/" not in name}
    texts["the workbench"] = json.dumps(course_of(kit, kit.choose(course.levels), course))
    for name, text in texts.items():
        assert not re.findall(r"(?i:level) (?:A|acey)\b|TODO A|\{\{if", text), name
    assert "__lt__" not in texts["solitaire/card.py"]
    assert "TODO B3" in texts["solitaire/solitaire.py"]


def test_a_level_that_comes_in_a_later_part_keeps_its_todos(kit):
    files = starter_files(kit, kit.choose(["C"]))
    assert b"TODO A1" in files["solitaire/card.py"]
    assert b"for level A" in files["solitaire/handout_c.html"]


@pytest.mark.parametrize("letters", [True, False])
def test_letters_appear_only_if_the_course_gives_them(kit, letters):
    files = starter_files(kit, course=Course(letters=letters))
    pages = b"".join(text for name, text in files.items() if name.endswith(".html"))
    assert bool(re.search(rb"(?<!\w)letter(?!-)", pages)) == letters
    assert any(level.letter for level in CourseFolder(files).levels) == letters


def test_a_passage_without_its_end_is_refused(kit):
    with pytest.raises(UnusableInput, match='"Dice" has a {{if A}} without its partner'):
        for_course("# Dice\n{{if A}} Roll.", kit, kit.levels, Course())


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
