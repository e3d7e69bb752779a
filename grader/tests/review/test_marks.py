"""Review files, and the marks that come of them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.course.model import ReviewItem
from cardlab.errors import UnusableInput
from cardlab.review.merging import digest_of, merge
from cardlab.review.saved import read_marks, unread_files
from cardlab.review.sharing import marker_names, new_shares, share_out, students_of

STYLE = ReviewItem("Style", 10, {"Names": 2, "Repeats": 2.5, "Everything": 10})
CODE = {"a/deck.py": "one\ntwo\nthree\nfour\n"}
NEW_CODE = {"a/deck.py": "zero\none\ntwo\nthree\nfour\n"}
COMMENT = {"file": "a/deck.py", "line": 4, "code": "four", "text": "Why fôur?"}


def mark(*deductions, other=0, code=CODE, **fields):
    items = {"Style": {"deductions": list(deductions), "other": other}}
    usual = {"time": 1, "done": True, "items": items, "comments": [COMMENT], "summary": ""}
    return {"digest": digest_of(code), **usual, **fields}


def outcome(marks, items=(STYLE,), code=CODE):
    merged = merge(marks, items, code)
    return [item["score"] for item in merged.by_hand["items"]], [n.code for n in merged.notices]


@pytest.mark.parametrize(
    ("marks", "score", "flags"),
    [
        ({}, None, ["unmarked"]),
        ({"one": mark("Names", done=False)}, None, ["unmarked"]),
        ({"one": mark()}, 10, []),
        ({"one": mark("Names", "Repeats", other=0.1)}, 5.4, []),
        ({"one": mark("Names", "Everything")}, 0, []),
        ({"one": mark("Names", "Repeats"), "two": mark("Repeats", "Names")}, 5.5, []),
        ({"one": mark("Names"), "two": mark("Repeats", done=False)}, 8, []),
        ({"one": mark("Names"), "two": mark("Repeats")}, None, ["markers-disagree"]),
        ({"one": mark("Names", code=NEW_CODE)}, 8, ["marked-earlier"]),
        ({"one": mark("Names", code=NEW_CODE), "two": mark("Names")}, 8, []),
        ({"one": mark("Names", code=NEW_CODE), "two": mark()}, None, ["markers-disagree"]),
        ({"one": mark("Names"), "two": mark(replaces={"one": 1})}, 10, ["mark-taken-over"]),
        ({"one": mark("Names"), "two": mark(replaces={"one": 1}, done=False)}, 8, []),
        (
            {"one": mark("Names", time=2), "two": mark(replaces={"one": 1})},
            None,
            ["markers-disagree"],
        ),
        ({"one": mark("Reworded")}, None, ["mark-outdated"]),
        ({"one": mark(items={})}, None, ["mark-outdated"]),
    ],
)
def test_an_item_has_a_score_only_when_it_is_beyond_doubt(marks, score, flags):
    assert outcome(marks) == ([score], flags)


def test_a_deductions_value_comes_from_the_course_file():
    assert outcome({"one": mark("Names")}, [ReviewItem("Style", 10, {"Names": 3})]) == ([7], [])


@pytest.mark.parametrize(
    ("text", "line", "quoted", "current"),
    [
        ("one\ntwo\nthree\nfour\n", 4, ["two", "three", "four"], True),
        ("three\n    four\n", 2, ["three", "    four"], True),
        ("one\ntwo\nthree\nfive\n", 4, ["four"], False),
        ("four\nfour\n", 4, ["four"], False),
    ],
)
def test_a_comment_follows_its_line_and_is_never_put_on_another(text, line, quoted, current):
    [comment] = merge({"one": mark()}, [], {"a/deck.py": text}).by_hand["comments"]
    assert (comment["line"], comment["code"], comment["current"]) == (line, quoted, current)


@pytest.fixture
def saved(tmp_path):
    shares = new_shares()
    (tmp_path / "shares.json").write_text(json.dumps(shares))
    return {"version": 1, "review": shares["review"], "marker": "one", "marks": {"a": mark()}}


def test_a_markers_files_are_merged_by_the_time_of_each_mark(tmp_path, saved):
    newer = saved | {"marks": {"a": mark("Names", time=5), "b": mark()}}
    (tmp_path / "1.JSON.txt").write_text(json.dumps(newer, ensure_ascii=False), "utf-16")
    (tmp_path / "2 (1).json").write_text(json.dumps(saved))
    (tmp_path / "3.json").write_text(json.dumps(saved | {"marker": "two"}))
    for name in ("._3.json", "one.html", "marks.zip"):
        (tmp_path / name).write_bytes(b"\0")
    assert read_marks(tmp_path) == [
        ("b", "one", mark()),
        ("a", "two", mark()),
        ("a", "one", mark("Names", time=5)),
    ]
    assert unread_files(tmp_path) == ["marks.zip"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"review": "another"}, "another results folder"),
        ({"version": 2}, "another version"),
        ({"marks": []}, "damaged"),
        ({"marks": {"a": mark(other=-1)}}, "damaged"),
        ({"marks": {"a": mark(other=float("nan"))}}, "damaged"),
        ({"marks": {"a": mark(done="no")}}, "damaged"),
        ({"marks": {"a": mark(replaces=["two"])}}, "damaged"),
        ({"marks": {"a": mark(comments=[COMMENT | {"line": 1.5}])}}, "damaged"),
    ],
)
def test_a_foreign_or_damaged_file_is_refused_by_name(tmp_path, saved, change, said):
    (tmp_path / "one.json").write_text(json.dumps(saved | change))
    with pytest.raises(UnusableInput, match=f"one.json .*{said}"):
        read_marks(tmp_path)


def test_a_file_that_is_cut_short_is_refused(tmp_path, saved):
    whole = json.dumps(saved)
    for length in range(0, len(whole), 17):
        (tmp_path / "one.json").write_text(whole[:length])
        with pytest.raises(UnusableInput, match="one.json is damaged"):
            read_marks(tmp_path)


MARKERS = st.lists(st.sampled_from(["one", "two", "three", "four"]), min_size=1, unique=True)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 20), st.integers(0, 5), MARKERS, MARKERS, st.sets(st.integers(0, 19)))
def test_everyone_has_one_marker_and_marked_work_never_moves(size, late, first, second, marked):
    keys = [str(number) for number in range(size + late)]
    before = share_out(new_shares(), first, keys[:size], {})
    sizes = [len(share) for share in before["markers"].values()]
    assert max(sizes) - min(sizes) <= 1
    owners = {key: marker for marker, share in before["markers"].items() for key in share}
    marks = {key: {marker: mark()} for key, marker in owners.items() if int(key) in marked}
    after = share_out(before, second, keys, marks)["markers"]
    assert sorted(key for share in after.values() for key in share) == sorted(keys)
    for key in owners if set(first) == set(second) else marks:
        assert owners[key] not in after or key in after[owners[key]]


def test_a_group_keeps_its_marker_when_a_member_comes_or_goes():
    shares = new_shares() | {"markers": {"one": ["a+b", "c"], "two": ["d"]}}
    after = share_out(shares, ["one", "two"], ["a", "b", "c+e", "d"], {})
    assert after["markers"] == {"one": ["a", "b", "c+e"], "two": ["d"]}


def test_a_new_marker_takes_a_share_and_an_overlap_is_marked_twice():
    shares = share_out(new_shares(), ["One"], list("abcd"), {})
    shares = share_out(shares, ["one", "two", "TWO"], list("abcd"), {}) | {"overlap": 1}
    assert shares["markers"] == {"One": ["a", "b"], "two": ["c", "d"]}
    assert students_of("two", shares, {}) == set("acd")
    with pytest.raises(UnusableInput, match="'../x' cannot name"):
        marker_names(["one, two", "../x"])
