"""Whatever an instructor types in a sheet is understood, refused or reported."""

from dataclasses import replace
from datetime import datetime

import pytest

from cardlab.commands.classroom import _deadline
from cardlab.course.model import Course
from cardlab.errors import UnusableInput
from cardlab.people.matching import match
from cardlab.people.model import Person, Submitter
from cardlab.platforms.export import read_enrolled
from cardlab.platforms.known import platform_named
from cardlab.sheets.entries import Entries, read_entries
from cardlab.sheets.times import Extension

COURSE = Course(due=datetime(2026, 3, 6, 23, 59, 59))
CLASS = [
    Submitter(f"s{n}", Person("blackboard", f"s{n}", f"Sample {n}", f"s{n}"), ()) for n in "12"
]
MONDAY = datetime(2026, 3, 9, 23, 59, 59)
# By sheet: its headings after the student's, and the cells of an entry.
SHEETS = {
    "adjustments": ("level,points,reason", "C,-50,Withdrawn"),
    "extensions": ("due", "2026-03-09"),
    "times": ("submitted", "2026-03-09 10:00"),
}
every_sheet = pytest.mark.parametrize("name", SHEETS)


@pytest.fixture
def read(tmp_path, kit):
    def read(name, text, course=COURSE, students=CLASS, export=None, accepted=()):
        """In `text`, {0} stands for the sheet's own headings, and {1} for an entry's cells."""
        path, matches = tmp_path / "sheet.csv", None
        path.write_text(text.format(*SHEETS[name]), "utf-8", newline="")
        if export:
            (tmp_path / "export.csv").write_text(export)
            matches = match(read_enrolled(tmp_path / "export.csv")[1], students, platform_named)
        return read_entries({name: path}, students, matches, kit, course, 400, accepted)

    return read


def facts(entries):
    return replace(entries, notes=())


@every_sheet
@pytest.mark.parametrize(
    "text",
    [
        "username,{0}\ns1,{1}\n",
        "Email address,{0}\ns1,{1}\n",
        "name,ID,{0}\nSample 1,s1,{1}\n",
        "name,ID,{0}\nSample 1,,{1}\n",
        "Spring term\n# student,{0}\nstudent,{0}\ns1,{1}\n",
        "student,{0}\n#ask the office\ns1,{1}\nStudent,{0}\n",
        "student,{0},office\ns1,{1},\nTotal\n",
    ],
)
def test_every_sheet_takes_the_same_layouts(read, name, text):
    assert read(name, text) == read(name, "student,{0}\ns1,{1}\n") != Entries()


@every_sheet
@pytest.mark.parametrize("start", ["# s2", "#Sample 2", "## s2", '"# s2"', " # s2", "# #s2"])
def test_a_line_that_is_turned_off_does_nothing_and_is_mentioned(read, name, start):
    entries = read(name, f"student,{{0}}\n{start},{{1}}\n")
    assert facts(entries) == Entries()
    assert "line 2 is turned off" in entries.notes[0]


@every_sheet
def test_an_id_may_begin_with_a_hash_only_if_it_does_in_the_gradebook(read, name):
    text = "student,{0}\n#s2,{1}\n"
    with pytest.raises(UnusableInput, match="line 2: '#s2' may be an ID or a comment"):
        read(name, text)
    assert read(name, text, export="Username\n#s2\n") == read(name, text.replace("#", ""))


@every_sheet
def test_a_column_that_is_not_read_is_mentioned(read, name):
    entries = read(name, "student,office,,{0}\ns1,north,x,{1}\n")
    assert facts(entries) == read(name, "student,{0}\ns1,{1}\n")
    assert "'office', column 3" in entries.notes[0]


@every_sheet
@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("s2,{1}\nstudent,{0}\ns1,{1}\n", "line 1 is above the headings"),
        ("name,id,{0}\nSample 2,s1,{1}\n", "line 2: 's1' and 'Sample 2' are two students"),
        ("student,{0},{0}\ns1,{1},{1}\n", "has two columns for"),
    ],
)
def test_a_doubt_is_refused_unless_an_earlier_run_took_the_sheet(read, name, text, advice):
    with pytest.raises(UnusableInput, match=advice):
        read(name, text)
    entries = read(name, text, accepted=[name])
    assert facts(entries) == read(name, "student,{0}\ns1,{1}\n")
    assert advice in entries.notes[0]


@pytest.mark.parametrize(
    ("columns", "cells", "levels"),
    [
        ("level,due", "B,2026-03-09", ["B"]),
        ("Levels,due", "level b,2026-03-09", ["B"]),
        ("levels,due", '"C, B",2026-03-09', ["C", "B"]),
        ("levels,due", "C and acey,2026-03-09", ["C", "acey"]),
        ("levels,due", "all,2026-03-09", [""]),
        ("due,reason", "2026-03-09,Was ill", [""]),
        ("due", "9 March 26", [""]),
    ],
)
def test_an_extension_is_for_the_levels_that_it_names(read, columns, cells, levels):
    extensions = tuple(Extension("s1", level, MONDAY) for level in levels)
    assert read("extensions", f"student,{columns}\ns1,{cells}\n") == Entries(extensions)


@pytest.mark.parametrize("clock", ["17:00", "5 pm", "5:00:00 PM"])
def test_the_time_of_day_may_have_a_column_of_its_own(read, clock):
    entries = read("extensions", f"student,due,time\ns1,2026-03-09,{clock}\ns2,2026-03-09,\n")
    assert [each.due for each in entries.extensions] == [MONDAY.replace(hour=17, minute=0), MONDAY]
    for title in ("date", "submitted"):
        times = read("times", f"student,{title},time\ns1,2026-03-09,{clock}\n").times
        assert times["s1"][""].replace(second=0) == datetime(2026, 3, 9, 17)


@pytest.mark.parametrize(
    ("columns", "cells", "advice"),
    [
        ("level,due", "Z,2026-03-09", "no level 'Z'; choose from C, B, or leave"),
        ("levle,due", "B,2026-03-09", "column 'levle'; head it 'level'"),
        ("due,new due date", "2026-03-06,2026-03-09", "two columns for 'due'"),
        ("due,time", "2026-03-09,2 days", "not a time of day"),
        ("due,time", "2026-03-09 09:00,17:00", "time of day twice"),
        ("due", "26-03-09", "does not show which is the year"),
        ("due", "26/03/25", "is read as 26 March 2025, which is more than 200 days"),
        ("due", "2027-03-09", "more than 200 days"),
        ("due", "2025-03-09", "more than 200 days"),
    ],
)
def test_an_unclear_extension_is_refused_but_a_stored_one_opens(read, columns, cells, advice):
    text, course = f"student,{columns}\ns1,{cells}\n", replace(COURSE, levels=("C", "B"))
    with pytest.raises(UnusableInput, match=advice):
        read("extensions", text, course)
    assert advice in read("extensions", text, course, accepted=["extensions"]).notes[0]


def test_without_a_deadline_the_hand_ins_show_when_the_term_is(read):
    students = [replace(CLASS[0], time=MONDAY)]
    with pytest.raises(UnusableInput, match="more than 200 days"):
        read("times", "student,submitted\ns1,2025-03-09 10:00\n", Course(), students)


@pytest.mark.parametrize(
    ("name", "text", "note"),
    [
        ("extensions", "student,due\ns1,2026-03-02\n", "no later than the deadline"),
        ("extensions", "student,due,level\ns1,2026-03-09,A\n", "a level that is not set"),
        ("times", "student,{0}\ns3,{1}\n", "line 2 is not used"),
        ("adjustments", "student,{0}\ns1,{1}\ns1,{1}\n", "line 3 repeats an earlier line"),
    ],
)
def test_an_entry_that_may_not_do_what_was_meant_is_mentioned(read, name, text, note):
    entries = read(name, text, replace(COURSE, levels=("C",)), export="Username\ns1\ns3\n")
    assert [note in each for each in entries.notes] == [True]


def test_a_deadline_far_from_every_hand_in_is_mentioned(kit):
    def notes(year):
        students = [replace(CLASS[0], time=MONDAY.replace(year=year))]
        return read_entries({}, students, None, kit, COURSE, 400).notes

    assert notes(2026) == ()
    assert "Check the deadline's year" in notes(2027)[0]


def test_a_time_may_be_for_an_earlier_attempt(read):
    text = "student,attempt,{0}\ns1,,{1}\ns1,0A1B2C3D4E5F,2026-03-01 10:00\n"
    days = {attempt: time.day for attempt, time in read("times", text).times["s1"].items()}
    assert days == {"": 9, "0a1b2c3d4e5f": 1}


def test_a_deadline_on_the_command_line_includes_its_minute():
    assert _deadline("2026-03-06T23:59:00") == COURSE.due


@pytest.mark.parametrize("empty", [",,,\r\n", '"","","",""\n'])
def test_empty_rows_are_past_no_limit_and_keep_the_lines_numbers(read, empty):
    with pytest.raises(UnusableInput, match="line 1048576: 'Nobody'"):
        read("adjustments", "student,{0}\ns1,{1}\n" + empty * 1_048_573 + "Nobody,{1}\n")


@pytest.mark.parametrize(
    ("row", "count", "limit"),
    [("s1,x\n", 20_000, "20,000 rows"), ("x" * 1000, 50_000, "50 MB")],
    ids=["rows", "bytes"],
)
def test_a_sheet_past_a_limit_is_refused(read, row, count, limit):
    with pytest.raises(UnusableInput, match=f"limit of {limit}"):
        read("extensions", "student,due\n" + row * count)
