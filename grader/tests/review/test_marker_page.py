"""A marker's page, in a real browser."""

import json

import pytest
from sample_scores import score_saying

from cardlab.course.model import ReviewItem
from cardlab.review.merging import digest_of, merge
from cardlab.review.page import WorkToMark, marker_page
from cardlab.review.saved import read_marks
from cardlab.review.sharing import new_shares

START = 1_800_000_000
MARKUP = '</template></script><img src=x onerror="document.title=1">' + "long" * 40
STARTER = {"a/deck.py": "def draw():\n    raise NotImplementedError  # King\n"}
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

    page.context.clock.install(time=START)
    page.context.clock.pause_at(START + 3600)  # Only `press` and `read` let time pass.

    def visit(code=CODE, items=ITEMS, others=None, names=("Sample1",), markers=("one", "two")):
        """`others` holds other markers' marks of the first student."""
        marks = latest_marks(tmp_path)
        marks["a"] = marks.get("a", {}) | (others or {})
        shares["markers"] = {marker: [] for marker in markers}
        others_code = CODE if "Sample1" not in names else code
        works = [
            WorkToMark(
                key,
                own,
                [],
                code if key == "a" else others_code,
                score_saying(MARKUP),
                marks.get(key, {}),
            )
            for key, own in (("a", names), ("b", ["Sample2"]), ("c", [MARKUP]))
        ]
        html = marker_page(MARKUP, "one", shares, works, items, STARTER)
        (tmp_path / "one.html").write_text(html, "utf-8")
        page.goto((tmp_path / "one.html").as_uri())

    visit()
    yield visit
    assert not errors


def read(page):
    page.context.clock.run_for(1100)


def press(page, keys):
    """Press each key after a pause, as someone who reads the code would."""
    for key in keys.split():
        read(page)
        page.keyboard.press(key)


def left(page):
    return page.locator("#left").inner_text()


def score(marks, items=ITEMS, code=CODE):
    return merge(marks, items, code).by_hand["items"][0]["score"]


def mark_of(*ticked, **fields):
    items = {"Style": {"deductions": list(ticked), "other": 0}}
    usual = {"time": 5, "done": True, "items": items, "comments": [], "summary": ""}
    return {"digest": digest_of(CODE), **usual, **fields}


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
    assert page.locator("li:nth-child(3) textarea").input_value() == "x"
    press(page, "d")
    merged = merge(save(page, tmp_path)["a"], ITEMS, new_code)
    assert (merged.by_hand["items"][0]["score"], merged.notices) == (8, [])


def test_a_comment_follows_its_line_among_twins_and_is_listed_apart_once_it_is_gone(
    visit, page, tmp_path
):
    one, two = "def one():\n    return 1\n", "def two():\n    return 1\n"
    visit(code={"a/x.py": one + two + "end = 0\n"})
    page.locator("#code li").nth(3).click()
    page.keyboard.type("On two")
    press(page, "Escape d ArrowLeft")
    marks = save(page, tmp_path)["a"]
    for text, line in (("\n\n" + one + two + "end = 0\n", 6), (one + "end = 0\n", None)):
        visit(code={"a/x.py": text})
        place = f"li:nth-child({line})" if line else "#displaced"
        assert page.locator(f"{place} textarea").input_value() == "On two"
        [comment] = merge(marks, ITEMS, {"a/x.py": text}).by_hand["comments"]
        assert (comment["line"], comment["current"]) == (line or 4, bool(line))


@pytest.mark.parametrize(
    "slip",
    [
        lambda page: page.locator("#done").dblclick(),
        lambda page: (page.locator("#done").click(), press(page, "Space Enter")),
        lambda page: (page.get_by_label("Names −2").click(), press(page, "1 d Space")),
        lambda page: [(page.keyboard.press("d"), page.clock.run_for(600)) for _ in range(5)],
        lambda page: [page.keyboard.press(key) for key in ("d", "ArrowRight", "d")],
    ],
    ids=["double click", "Space after Done", "Space after a tick", "drumming", "passing by"],
)
def test_no_slip_marks_the_next_student(visit, page, tmp_path, slip):
    slip(page)
    marks = save(page, tmp_path)
    assert (list(marks), score(marks["a"])) == (["a"], 10)


def test_a_sentence_typed_outside_a_box_changes_nothing(visit, page):
    press(page, "1")
    for sentence in ("add a good docstring and a dad joke", "does 2 odd things", "2 hard words"):
        read(page)
        page.keyboard.type(sentence)
        assert "outside a comment box" in page.locator("#status").inner_text()
        assert (left(page), page.locator("output").inner_text()) == ("3 of 3 left", "8")
        assert page.locator(":checked:not(input)").inner_text() == "… Sample1"


@pytest.mark.parametrize("clicks", [1, 2])
def test_a_click_below_an_empty_comment_opens_a_box_on_that_line(visit, page, tmp_path, clicks):
    page.locator("#code li").first.click()
    page.locator("#code li").nth(3).click(click_count=clicks)
    page.keyboard.type("do add docs")
    assert (left(page), page.locator("#code textarea").count()) == ("3 of 3 left", 1)
    press(page, "Escape")
    [comment] = save(page, tmp_path)["a"]["one"]["comments"]
    assert (comment["line"], comment["text"]) == (4, "do add docs")


def test_points_are_read_as_typed_or_refused(visit, page, tmp_path):
    box, total = page.get_by_label("Other points off"), page.locator("output")
    for typed, shown in (("1.5", "8.5"), (" -2 ", "8"), (",5", "9.5"), ("10", "0"), ("", "10")):
        box.fill(typed)
        assert total.inner_text() == shown
    for typed in ("15", "1 5", "1,5,0", "1e1", "two"):
        box.fill(typed)
        press(page, "Escape d")
        assert (total.inner_text(), left(page)) == ("?", "3 of 3 left")
        assert page.get_by_text("Type a number from 0 to 10").is_visible()
    box.clear()
    box.press_sequentially("1,5")
    press(page, "Escape d")
    assert score(save(page, tmp_path)["a"]) == 8.5


@pytest.mark.parametrize(
    ("item", "still_left"),
    [(ReviewItem("Style", 10, {"Unclear": 2}), 1), (ReviewItem("Form", 10, {"Names": 2}), 3)],
)
def test_a_tick_that_is_no_longer_listed_goes_only_when_the_marker_clears_it(
    visit, page, tmp_path, item, still_left
):
    press(page, "1 d d d ArrowLeft ArrowLeft")
    visit(items=[item])
    press(page, "1 d w x Escape d")
    assert left(page) == f"{still_left} of 3 left"
    assert page.locator("#ticked").inner_text() == "Style: Names"
    assert save(page, tmp_path)["a"]["one"]["items"]["Style"]["deductions"] == ["Names"]
    page.get_by_role("button", name="Clear them").click()
    press(page, "1")
    assert left(page) == f"{still_left} of 3 left"
    press(page, "d")
    assert score(save(page, tmp_path)["a"], [item]) == 8


def test_a_dispute_is_unfinished_until_the_marks_agree(visit, page, tmp_path):
    theirs = {"two": mark_of("Names")}
    visit(others=theirs)
    assert "Names" not in json.dumps(json.loads(page.locator("#data").text_content())["students"])
    press(page, "d d d ArrowLeft ArrowLeft")
    marks = save(page, tmp_path)["a"] | theirs
    assert not WorkToMark("a", [], [], CODE, {}, marks).is_done_by("one", ITEMS)
    visit(others=theirs)
    press(page, "d")
    assert left(page) == "1 of 3 left"
    assert "Still in dispute" in page.locator("#status").inner_text()
    assert "two gave Style 8 (Names)" in page.locator("#alerts").inner_text()
    press(page, "1")
    assert (left(page), score(save(page, tmp_path)["a"] | theirs)) == ("0 of 3 left", 8)


def test_a_new_marker_takes_over_a_former_markers_ticks_and_comments(visit, page, tmp_path):
    comment = {"file": "a/deck.py", "line": 4, "code": "    return x", "text": "Which x?"}
    theirs = {"gone": mark_of("Names", digest="earlier", comments=[comment], summary="Tidy.")}
    visit(others=theirs)
    assert "gone, who no longer marks, gave Style 8" in page.locator("#alerts").inner_text()
    press(page, "3 d")
    merged = merge(save(page, tmp_path)["a"] | theirs, ITEMS, CODE)
    assert (merged.by_hand["items"][0]["score"], merged.by_hand["summaries"]) == (7, ["Tidy."])
    assert [each["text"] for each in merged.by_hand["comments"]] == ["Which x?"]
    assert [n.message for n in merged.notices] == [
        "one took over from gone, who gave Style 8 (Names)."
    ]


def test_hidden_names_go_in_every_spelling_and_the_cards_stay(visit, page):
    code = {"a/x.py": '# Soren Li King, by King\nsoren_top = "King"  # LI, in a list\n'}
    visit(code=code, names=["Søren Li King"])
    press(page, "h")
    assert page.locator("#code code").all_text_contents() == [
        "# ▒▒▒, ▒▒▒",
        '▒▒▒_top = "King"  # ▒▒▒, in a list',
    ]


def test_what_release_0_2_stored_opens_and_a_later_format_is_left_alone(visit, page, tmp_path):
    review = json.loads((tmp_path / "shares.json").read_text())["review"]
    key = f"cardlab-review {review} one"
    comment = {"file": "a/deck.py", "line": 4, "code": "    return x", "text": "Which x?"}
    mark = mark_of("Names", comments=[comment])
    stored = {"view": {"key": "a", "hideNames": True, "savedAt": 0}, "marks": [["a", mark]]}
    store = "([key, value]) => localStorage.setItem(key, JSON.stringify(value))"
    page.evaluate(store, [key, stored])
    page.reload()
    assert (left(page), page.locator("#hide").is_checked()) == ("2 of 3 left", True)
    assert page.locator("li:nth-child(4) textarea").input_value() == "Which x?"
    assert save(page, tmp_path) == {"a": {"one": mark}}

    page.evaluate(store, [key, {"version": 2}])
    press(page, "1")
    assert "cannot keep your work" in page.locator("#status").inner_text()
    assert page.evaluate("key => localStorage.getItem(key)", key) == '{"version":2}'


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
