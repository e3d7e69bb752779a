"""Who marks whom as markers, sections and code change."""

import json

import pytest

from cardlab.course.model import Course, ReviewItem
from cardlab.errors import UnusableInput
from cardlab.review.folder import ReviewFolder, Staffing
from cardlab.review.merging import digest_of, merge
from cardlab.review.page import WorkToMark
from cardlab.review.sharing import markers_by_section

ITEMS = (ReviewItem("Style", 10, {"Names": 2}),)
OLD, NEW = {"a/x.py": "old\n"}, {"a/x.py": "new\n"}


class Term:
    """A class whose students' keys are single letters."""

    def __init__(self, path):
        self.path, self.course, self.time = path, Course(items=ITEMS), 0
        self.code, self.sections = dict.fromkeys("abcdef", OLD), {}

    def run(self, *markers, **options):
        """The students on each marker's page."""
        staffing = Staffing(markers, **options)
        self.folder = ReviewFolder(self.path, self.course, staffing, {}, (), lambda: self.sections)
        works = [
            WorkToMark(key, [key], [], code, {}, self.folder.marks_of(key, code))
            for key, code in self.code.items()
        ]
        pages = self.folder.share_out(works)
        self.notes = list(self.folder.notes(self.code, works))
        return {marker: "".join(work.key for work in own) for marker, own in pages.items()}

    def mark(self, marker, keys, *ticked, **fields):
        self.time += 1
        items = {"Style": {"deductions": ticked, "other": 0}}
        mark = {"time": self.time, "done": True, "items": items, "comments": [], "summary": ""}
        marks = {key: mark | {"digest": digest_of(self.code[key]), **fields} for key in keys}
        review = self.folder.shares["review"]
        saved = {"version": 1, "review": review, "marker": marker, "marks": marks}
        (self.path / f"{self.time}.json").write_text(json.dumps(saved))

    def score(self, key, code=None):
        self.run()
        code = code or self.code[key]
        return merge(self.folder.marks_of(key, code), ITEMS, code).by_hand["items"][0]["score"]


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


@pytest.mark.parametrize("attempt", ["latest", "best"])
def test_a_dispute_outlives_a_new_hand_in_until_both_have_looked(term, attempt):
    term.course = Course(items=ITEMS, attempt=attempt)
    term.run("one", "two", overlap=1)
    term.mark("one", "a")
    term.mark("two", "a", "Names")
    term.code["a"] = NEW
    term.mark("one", "a")
    term.mark("two", "a", "Names", digest=digest_of(OLD), summary="From the old page.")
    assert term.score("a") is None
    term.mark("two", "a")
    assert term.score("a") == 10


def test_a_finished_markers_students_are_not_shared_out_again(term):
    assert term.run("one", "two", overlap=1) == {"one": "abce", "two": "abdf"}
    term.mark("one", "abce", "Names")
    term.mark("two", "ab", "Names")
    assert term.run("three", "two") == {"three": "", "two": "abdf"}
    assert [term.score(key) for key in "abce"] == [8] * 4
    assert term.notes == ["one no longer marks. Their marks that still count: 4."]
    assert term.run("ONE", "two")["one"].startswith("abc")


def test_new_code_from_a_former_markers_student_goes_to_a_new_marker(term):
    term.course = Course(items=ITEMS, attempt="best")
    term.run("one")
    term.mark("one", "abcdef", "Names")
    term.code["c"] = NEW
    assert (term.run("two"), term.score("c")) == ({"two": "c"}, 8)
    term.mark("two", "c", replaces={"one": 1})
    assert (term.score("c"), term.score("c", OLD)) == (10, 8)


def test_options_are_kept_until_they_are_given_again(term):
    term.run("one", "two", overlap=2, hide_names=True)
    term.run("one", "two", "three")
    assert (term.folder.shares["overlap"], term.folder.shares["hide_names"]) == (2, True)
    term.run(overlap=0, hide_names=False)
    assert (term.folder.shares["overlap"], term.folder.shares["hide_names"]) == (0, False)


def test_markers_get_their_own_sections_and_marked_work_stays(term):
    term.sections = {"a": "Lab 1", "b": "LAB 1", "c": "Lab 10", "d": "Lecture and Lab 1", "e": "X"}
    assert term.run("one", "two", "three") == {"one": "ad", "two": "be", "three": "cf"}
    term.mark("two", "b")
    sections = markers_by_section(["lab 1=One", "Lab 10=two"])
    assert term.run(sections=sections) == {"one": "ad", "two": "bc", "three": "ef"}
    assert term.notes == ["In no marker's section, so shared out separately: e, f."]
    term.code["g"], term.sections["g"], term.sections["e"] = OLD, "Lab 1", "Lab 10"
    assert term.run() == {"one": "adg", "two": "bce", "three": "f"}
    assert term.run("two", "four", sections={"Lab 1": ["four"]})["four"].startswith("ad")
    term.run(sections=markers_by_section(["LAB 1=", "Lab 10="]))
    assert term.folder.shares["sections"] == {}


@pytest.mark.parametrize(
    ("cells", "typed", "said"),
    [
        ({"a": "Lab 1"}, "Lab 2=one", "No student is in the section 'Lab 2'; choose from Lab 1"),
        ({"a": "Lab 1"}, "Lab 1=on", "on, who is given the section 'Lab 1', is not a marker"),
        ({"a": "Lab 1"}, "Lab 1", "names no section"),
        ({}, "Lab 1=one", "no student's section is known"),
    ],
)
def test_a_section_that_cannot_be_used_is_refused(term, cells, typed, said):
    term.sections = cells
    with pytest.raises(UnusableInput, match=said):
        term.run("one", sections=markers_by_section([typed]))
    assert not list(term.path.iterdir())
