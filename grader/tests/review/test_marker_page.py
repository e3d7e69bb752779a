"""A marker's page, in a real browser."""

import json

import pytest
from sample_scores import score_saying

from cardlab.course.model import ReviewItem
from cardlab.review.merging import merge
from cardlab.review.page import WorkToMark, marker_page
from cardlab.review.saved import read_marks
from cardlab.review.sharing import new_shares

MARKUP = '</template></script><img src=x onerror="document.title=1">' + "long" * 40
STARTER = {"a/deck.py": "def draw():\n    raise NotImplementedError\n"}
CODE = {"a/deck.py": f"def draw():\n    x = '''{MARKUP}\n    if'''  # By Sample1\n    return x\n"}
ITEMS = [ReviewItem("Style", 10, {"Names": 2, MARKUP: 2.5, "3": 1})]


def latest_marks(folder):
    return {each.key: {each.marker: each.mark} for each in read_marks(folder)}


@pytest.fixture
def visit(page, tmp_path):
    shares = new_shares()
    (tmp_path / "shares.json").write_text(json.dumps(shares))
    errors = []
    page.on("pageerror", lambda error: errors.append(error))

    def visit(code=CODE, items=ITEMS):
        marks = latest_marks(tmp_path)
        works = [
            WorkToMark(key, [name], [], code, score_saying(MARKUP), marks.get(key, {}))
            for key, name in (("a", "Sample1"), ("b", "Sample2"), ("c", MARKUP))
        ]
        html = marker_page(MARKUP, "one", shares, works, items, STARTER)
        (tmp_path / "one.html").write_text(html, "utf-8")
        page.goto((tmp_path / "one.html").as_uri())

    visit()
    yield visit
    assert not errors


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def save(page, folder):
    with page.expect_download() as started:
        press(page, "s")
    started.value.save_as(folder / started.value.suggested_filename)
    return latest_marks(folder)


def test_work_by_keyboard_survives_a_reload_and_is_saved(visit, page, tmp_path):
    press(page, "2 3 j j j c")
    page.keyboard.type("Keys like d, s and 1 are only text here.")
    press(page, "Escape d 1")
    page.reload()
    assert page.locator("#left").inner_text() == "2 of 3 left"
    assert page.locator("output").inner_text() == "8"
    press(page, "ArrowLeft")
    assert page.locator("li:nth-child(4) textarea").input_value().startswith("Keys like d")
    marks = save(page, tmp_path)
    assert "Begun but not done: 1." in page.locator("#status").inner_text()
    done, begun = (merge(marks[key], ITEMS, CODE).by_hand for key in "ab")
    assert (done["items"][0]["score"], begun["items"][0]["score"]) == (6.5, None)
    assert [(each["line"], each["current"]) for each in done["comments"]] == [(4, True)]


def test_code_is_coloured_text_that_fits_a_phone_and_names_can_be_hidden(visit, page):
    page.set_viewport_size({"width": 320, "height": 700})
    assert page.locator("#code code").all_text_contents() == CODE["a/deck.py"].splitlines()
    assert page.locator("#code .keyword").all_text_contents() == ["def", "return"]
    assert page.locator("#code .given").all_text_contents() == ["def draw():"]
    assert page.locator("img, [src]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.locator("body").inner_text().count("Sample1") == 2
    press(page, "h")
    page.reload()
    assert "Sample" not in page.locator("body").inner_text()


def test_a_saved_mark_returns_on_another_computer_and_new_code_reopens_it(visit, page, tmp_path):
    press(page, "1 c x Escape d d d")
    save(page, tmp_path)
    page.evaluate("localStorage.clear()")
    new_code = {"a/deck.py": "import random\n" + CODE["a/deck.py"]}
    visit(code=new_code)
    assert page.locator("#left").inner_text() == "3 of 3 left"
    assert "handed in new code" in page.locator("#alerts").inner_text()
    assert page.locator("#displaced textarea").input_value() == "x"
    press(page, "d")
    merged = merge(save(page, tmp_path)["a"], ITEMS, new_code)
    assert (merged.by_hand["items"][0]["score"], merged.notices) == (8, [])


def test_a_reworded_deduction_reopens_only_the_marks_that_used_it(visit, page):
    press(page, "1 d d d")
    visit(items=[ReviewItem("Style", 10, {"Unclear names": 2})])
    assert page.locator("#left").inner_text() == "1 of 3 left"


def test_two_tabs_do_not_erase_each_others_work(visit, page, tmp_path):
    other = page.context.new_page()
    other.goto(page.url)
    press(other, "ArrowRight 1 d")
    page.get_by_text("2 of 3 left").wait_for()
    press(page, "d")
    assert set(save(page, tmp_path)) == {"a", "b"}


def test_a_browser_that_keeps_nothing_says_so_and_can_still_save(visit, page, tmp_path):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('Full'); }; }")
    press(page, "1 d")
    assert "cannot keep your work" in page.locator("#status").inner_text()
    assert save(page, tmp_path)["a"]["one"]["done"]
