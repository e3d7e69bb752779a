"""course.toml, as people save it."""

import re
from datetime import datetime
from decimal import Decimal

import pytest

from cardlab.commands.main import main
from cardlab.course.model import Course, LatePolicy, ReviewItem
from cardlab.course.read import CourseFile
from cardlab.course.times import is_day_first, read_deadline
from cardlab.errors import UnusableInput

TEXT = """name = "Café 101"
timezone = "America/Chicago"
due = 2026-03-06T23:59:00
[points]
C = 10
B = 2.5
[late]
percent_per_day = 10
max_days = 5
"""
DUE = datetime(2026, 3, 6, 23, 59, 59)
POINTS = {"C": 10, "B": Decimal("2.5")}
COURSE = Course("Café 101", "America/Chicago", DUE, {}, POINTS, LatePolicy(10, 0, 5))


@pytest.fixture
def read(tmp_path, kit):
    def read(text, encoding="utf-8"):
        (tmp_path / "course.toml").write_bytes(text.encode(encoding))
        return CourseFile(tmp_path / "course.toml").course(kit)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_editor_gives_the_same_course(read, encoding, line_end):
    assert read(TEXT.replace("\n", line_end), encoding) == COURSE


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("2026-03-06T23:59:00", "2026-03-06"),
        ("2026-03-06T23:59:00", '"March 6, 2026 11:59 pm"'),
        ("America/Chicago", "america/chicago"),
        ("[points]\nC", "[Points]\nc"),
        ("max_days", "Max-Days"),
    ],
)
def test_other_spellings_give_the_same_course(read, clean, typed):
    assert read(TEXT.replace(clean, typed)) == COURSE


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("name", "nmae", "line 1: there is no setting 'nmae'; use name"),
        ('"Café 101"', "“Café 101”", "line 1.*straight quotes"),
        ("America/Chicago", "EST", "line 2: .*'EST' is not a time zone"),
        ("03-06", "02-30", "line 3"),
        ("2026-03-06T23:59:00", '"3/6/2026"', "line 3: .*in either order"),
        ("2026-03-06T23:59:00", "23:59:00", "line 3: .*not a date"),
        ("[points]", 'levels = ["D"]\n[points]', "line 4: .*choose from C, B, A, acey"),
        ("B = 2.5", "D = 2.5", "line 6: there is no setting 'D'; use C, B, A, acey"),
        ("B = 2.5", "c = 2.5", "line 6: C is set twice"),
        ("2.5", "-1", "line 6: B: write a number from 0"),
        ("2.5", "nan", "line 6: B: write a number from 0"),
        ("[late]\n", "", "line 7: percent_per_day belongs in .late."),
        ("day = 10", "day = 150", "line 8: .*from 0 to 100"),
        ("max_days = 5", "seed = 5", "line 9: seed does not belong in .late."),
        ("[late]", "[deadlines]\nC = 5\n[late]", "line 8: C: '5' is not a date"),
    ],
)
def test_a_mistake_is_refused_with_its_line(read, clean, typed, message):
    with pytest.raises(UnusableInput, match=message):
        read(TEXT.replace(clean, typed))


def test_the_written_file_changes_nothing_until_its_lines_are_used(read, tmp_path, kit):
    path = tmp_path / "new.toml"
    assert main(["course", "--out", str(path)]) == 0
    assert main(["course", "--out", str(path)]) == 2
    assert read(path.read_text()) == Course()
    used = CourseFile(path, re.sub(r"(?m)^# (?=\w+ = )", "", path.read_text()))
    assert used.course(kit).late == LatePolicy(10, 5, 5)
    assert (used.flags["kit"], used.flags["level"]) == (
        tmp_path / "my-kit",
        ["C", "B", "A", "acey"],
    )


def test_one_clear_date_settles_the_order_of_a_column():
    order = is_day_first(["6/3/2026 23:59", "25/3/2026"])
    assert read_deadline("6/3/2026 23:59", order) == read_deadline("2026-03-06", order) == DUE
    assert is_day_first(["3/25/2026", "25/3/2026"]) is None


@pytest.mark.parametrize("text", ["Friday", "March 6", "46087.99", "6 March 2026 23:59 CST", ""])
def test_a_date_is_never_guessed(text):
    with pytest.raises(ValueError, match="write it like"):
        read_deadline(text)


REVIEW = """[review.Style]
points = 10
[review.Style.deductions]
"Unclear names" = 2.5
[review."Test design"]
Points = 5
"""


def test_items_to_mark_by_hand_keep_their_order(read):
    items = ReviewItem("Style", 10, {"Unclear names": 2.5}), ReviewItem("Test design", 5, {})
    assert read(REVIEW).items == items


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("2.5", "11", "line 4: Unclear names: write a number from 0 to 10"),
        ("2.5", "-2", "line 4: Unclear names: write a number from 0 to 10"),
        ("Points = 5", "", "line 5: Test design has no points"),
        ("Points", "pionts", "line 6: there is no setting 'pionts'; use points"),
        ("[review.Style]", "[review]", "line 2: begin each line with its item"),
    ],
)
def test_a_wrong_item_is_refused_with_its_line(read, clean, typed, message):
    with pytest.raises(UnusableInput, match=message):
        read(REVIEW.replace(clean, typed))


@pytest.mark.parametrize("zone", ["GMT-6", "UTC-06:00", "-0600"])
def test_an_offset_means_what_people_mean(zone):
    assert read_deadline(f"2026/03/06 11:59 PM {zone}").isoformat() == "2026-03-06T23:59:59-06:00"


def test_letters_sections_and_gradebook_columns(read):
    course = read(
        'version = 1\nletters = false\nsections = " Lab "\nlevels = ["b", "C"]\n'
        '[review]\nStyle.points = 5\n[gradebook_columns]\nc = "One"\nstyle = "Two"\nFinal = "All"\n'
    )
    assert (course.letters, course.section_column, course.levels) == (False, "Lab", ("C", "B"))
    assert course.gradebook_columns == {"C": "One", "Style": "Two", "final": "All"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("unheard_of = 1\nversion = 2", "line 2: version: this file is for a later cardlab"),
        ('levels = ["C"]\n[gradebook_columns]\nA = "One"', "line 3: .*'A'; use C, final"),
        ('[gradebook_columns]\nC = "One"\nB = "one"', "line 3: C and B have the same column"),
        ('sections = ""', "line 1: sections: write the title"),
    ],
)
def test_a_later_version_and_unusable_columns_are_refused(read, text, message):
    with pytest.raises(UnusableInput, match=message):
        read(text)
