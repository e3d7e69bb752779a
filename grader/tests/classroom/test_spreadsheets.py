"""Gradebook exports, adjustments and grades.csv."""

import csv
import io
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_class import Sample, export

from cardlab.classroom.results import Result, grades_csv
from cardlab.course.model import NO_COURSE
from cardlab.errors import UnusableInput
from cardlab.people.model import Person, Submitter
from cardlab.platforms.filling import Grade, fill
from cardlab.platforms.gradebook import read_gradebook
from cardlab.sheets.entries import read_entries
from cardlab.sheets.table import read_sheet

SAMPLES = [Sample(number, "", {}) for number in (1, 2, 3)]
GRADEBOOKS = ("canvas", "moodle", "blackboard", "brightspace")


def student(key, platform="folder", name="", id="", **readme):
    return Submitter(key, Person(platform, key, name, id), (), **readme)


def on(platform, sample):
    name = "" if platform == "folder" else sample.name
    id = "" if platform in ("brightspace", "folder") else sample.id_on(platform)
    readme = {"readme_name": sample.name, "readme_id": sample.id}
    return student(f"s{sample.number}", platform, name, id, **readme)


def saved(rows, *, encoding="utf-8", title=False, gaps=False, case=str, commas=False, **dialect):
    rows = [[case(cell.replace(".", ",") if commas else cell) for cell in row] for row in rows]
    if gaps:
        rows = [rows[0], [], *rows[1:-1], [""] * len(rows[0]), rows[-1], [], []]
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([["Student", "marks; term 1"], []] * title + rows)
    return text.getvalue().encode(encoding)


STYLES = {
    "clean": {},
    "semicolons": {"delimiter": ";", "commas": True},
    "decimal commas": {"commas": True},
    "BOM": {"encoding": "utf-8-sig", "quoting": csv.QUOTE_ALL},
    "UTF-16": {"encoding": "utf-16", "delimiter": "\t"},
    "UTF-16 without BOM": {"encoding": "utf-16-be"},
    "Windows": {"encoding": "cp1252"},
    "old Mac": {"lineterminator": "\r"},
    "title": {"title": True},
    "empty rows": {"gaps": True, "lineterminator": "\n"},
    "capitals": {"case": str.upper},
}


@pytest.fixture
def filled(tmp_path):
    def filled(data, students, shares, column=None, points=None):
        path = tmp_path / "export.csv"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        grades = {key: Grade({"final": Decimal(share)}) for key, share in shares.items()}
        return fill(read_gradebook(path, students, column, points), grades, "filled.csv")

    return filled


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("platform", GRADEBOOKS)
def test_only_the_grades_change_however_the_export_was_saved(filled, platform, style):
    rows = list(csv.reader(io.StringIO(export(SAMPLES, platform))))
    column = next(n for n, title in enumerate(rows[0]) if title.startswith(("Cards", "Grade")))
    rows = [[*row, 'café "1"' if row is rows[0] else "1.5"] for row in rows]
    rows[-2][-1] = "2.5"
    before = saved(rows, **STYLES[style])
    rows[-3][column], rows[-2][column] = "13.13", "20"
    students = [on(platform, sample) for sample in SAMPLES[:2]]
    result = filled(before, students, {"s1": "0.65625", "s2": "1"})
    assert result.data == saved(rows, **STYLES[style])
    assert [len(names) for names in result.lists.values()] == [1]
    assert "3" in result.lists["Students with no submission"][0]


@pytest.mark.parametrize("gradebook", GRADEBOOKS)
@pytest.mark.parametrize("platform", ["gradescope", "folder"])
def test_any_download_fills_any_gradebook(filled, platform, gradebook):
    students = [on(platform, sample) for sample in SAMPLES]
    result = filled(export(SAMPLES, gradebook), students, {"s1": ".85", "s2": ".9", "s3": ".95"})
    lines = result.data.decode().splitlines()[-3:]
    assert all(f",{grade}" in line for grade, line in zip((17, 18, 19), lines, strict=True))
    assert not result.lists


def test_a_moodle_worksheet_in_another_language(filled):
    text = 'ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in7,Sample,{},"1.000,00"\n'
    result = filled(text.format(""), [student("a", "moodle", id="7")], {"a": "0.5"})
    assert result.data.decode() == text.format("500")


def test_no_grade_is_replaced_by_nothing_and_changes_are_listed(filled):
    text = "Username,Grade\na,7\nb,EX\nc,{}\nd{}\n"
    students = [student(key, "blackboard", id=key) for key in "abcde"]
    result = filled(text.format(3, ""), students, dict.fromkeys("bcde", "0"), points=Decimal(9))
    assert result.data.decode() == text.format(0, ",0")
    assert result.lists == {
        "Submissions with no student": ["e (e)"],
        "Not filled, because there is no score": ["a"],
        "Not filled, because excused": ["b"],
        "Earlier grades replaced": ["c: 3 to 0"],
    }


TWINS = "OrgDefinedId,Last Name,First Name,Cards Points Grade <Numeric MaxPoints:10>\n"
TWINS += "#001,Twin,Sample,{}\n#002,Twin,Sample,{}\n#003,Other,Model,{}\n"


@pytest.mark.parametrize(
    ("people", "grades"),
    [
        ([("Sample Twin", "2"), ("Sample Twin", "001")], (2, 1, "")),
        ([("Sample Twin", "")], ("", "", "")),
        ([("Sample Twin", "1"), ("Sample Twin", "1")], ("", "", "")),
        ([("Sample Twin", "3")], ("", "", "")),
        ([("Model Other", "1")], ("", "", 1)),
        ([("Not Enrolled", "3")], ("", "", "")),
        ([("Mo Other", "3")], ("", "", 1)),
    ],
)
def test_a_match_is_never_guessed(filled, people, grades):
    students = [
        student(f"k{n}", "brightspace", name, readme_id=id) for n, (name, id) in enumerate(people)
    ]
    result = filled(TWINS.format("", "", ""), students, {"k0": "0.1", "k1": "0.2"})
    assert result.data.decode() == TWINS.format(*grades)


def test_canvas_matches_by_its_own_id_alone(filled):
    namesake = student("a", "canvas", "student1sample", "9", readme_id="sample001")
    result = filled(export(SAMPLES, "canvas"), [namesake], {"a": "1"})
    assert result.data.decode() == export(SAMPLES, "canvas")
    assert result.lists["Submissions with no student"] == ["student1sample (a)"]


TWO_COLUMNS = "Student,ID,Section,HW 1 (7),HW 10 (8)\nPoints Possible,,,,50\nSample,1,x,{},{}\n"


def test_the_column_and_its_points_can_be_named(filled):
    students, empty = [student("a", "canvas", id="1")], TWO_COLUMNS.format("", "")
    assert filled(empty, students, {"a": "1"}, "hw 10").data.decode() == TWO_COLUMNS.format("", 50)
    result = filled(empty, students, {"a": "1"}, "HW 1 (7)", Decimal(5))
    assert result.data.decode() == TWO_COLUMNS.format(5, "")


@pytest.mark.parametrize(
    ("data", "column", "points", "advice"),
    [
        (TWO_COLUMNS, None, None, r"more than one .* 'HW 1 \(7\)', 'HW 10 \(8\)'"),
        (TWO_COLUMNS, "HW", None, "no column 'HW'"),
        (TWO_COLUMNS, "id", None, "says who the students are"),
        (TWO_COLUMNS, "HW 1", None, "add --gradebook-points"),
        (TWO_COLUMNS, "HW 10", 20, "out of 50"),
        (TWO_COLUMNS.replace("50", "1.000"), "HW 10", None, "add --gradebook-points"),
        ("a,b\n1,2\n", None, None, "no column of names or IDs"),
        ("", None, None, "no column of names or IDs"),
        (b"PK\x03\x04", None, None, "save it as CSV"),
        (b"\xff\xfea", None, None, "cut short"),
    ],
)
def test_an_unclear_export_is_refused(filled, data, column, points, advice):
    with pytest.raises(UnusableInput, match=advice):
        filled(data, [], {}, column, points)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.text('a1é ,;\t"\r\n'), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_a_sheet_is_written_back_byte_for_byte(tmp_path_factory, text, encoding):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(text.encode(encoding))
    assert read_sheet(path, ["a"]).changed({}) == path.read_bytes()


CLASS = [
    student("one-11", "moodle", "Zoë Sample", "11", readme_id="s001"),
    student("twin-12", "moodle", "Sample Twin", "12", readme_id="11"),
    student("twin-13", "moodle", "Sample Twin", "13"),
]


def read_adjustments(path, students, kit):
    return read_entries({"adjustments": path}, students, None, kit, NO_COURSE, 400).adjustments


@pytest.mark.parametrize("style", STYLES)
def test_adjustments_however_they_were_saved(tmp_path, kit, style):
    rows = [
        ["student", "level", "points", "reason"],
        ["Sample, Zoë", "C", "2.5", "1; 2, 3"],
        ["011", "Level c", "-10", ""],
        ["s001", "acey", "+1E+00", "4"],
        ["twin-13", "B", "0.25", "5"],
    ]
    (tmp_path / "a.csv").write_bytes(saved(rows, **STYLES[style]))
    assert read_adjustments(tmp_path / "a.csv", CLASS, kit) == {
        "one-11": {
            "C": [{"points": 2.5, "reason": "1; 2, 3"}, {"points": -10, "reason": ""}],
            "acey": [{"points": 1, "reason": "4"}],
        },
        "twin-13": {"B": [{"points": 0.25, "reason": "5"}]},
    }


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Sample Twin,C,1,x", "line 2: 'Sample Twin' fits 2 students; write twin-12 or twin-13"),
        ("Nobody,C,1,x", "'Nobody' is not in this download"),
        (",C,1,x", "'' is not in this download"),
        ("11,D,1,x", "no level 'D'; choose from C, B, A, acey"),
        ("11,C,10%,x", "'10%' is not a number of points"),
        ("11,C,,x", "'' is not a number of points"),
        ("11,C,250,x", "from -100 to 100"),
        ("11,C,2,5,x", "too many cells"),
        ("11,C,-2,5", "-2,5 may be one number; write -2.5"),
        ('11,C,-5,"late, one day\n12,C,-50,"copied, see me"', "line 2 has a quotation mark"),
        ("11,C,-5,late 12,C,-50,copied", "line 2 seems to run on"),
    ],
)
def test_a_doubtful_adjustment_is_refused(tmp_path, kit, line, advice):
    (tmp_path / "a.csv").write_text(f"student,level,points,reason\n{line}\n")
    with pytest.raises(UnusableInput, match=advice):
        read_adjustments(tmp_path / "a.csv", CLASS, kit)


def test_a_reason_may_hold_an_unquoted_comma(tmp_path, kit):
    (tmp_path / "a.csv").write_text(
        "student,level,points,reason\n11,C,−2,late, by a day\n", "utf-8"
    )
    adjustment = {"points": -2, "reason": "late, by a day"}
    assert read_adjustments(tmp_path / "a.csv", CLASS, kit) == {"one-11": {"C": [adjustment]}}


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r\n=1", "＝1"])
def test_a_name_that_begins_like_a_formula_stays_text(text):
    result = Result(student("a", readme_name=text, readme_id=text), (), {"C": 0}, 0)
    written = grades_csv([result], ["C"])
    assert written.startswith("\ufeffname,id,C,total,letter,late,flags,reason,folder,submitted,")
    assert list(csv.reader(io.StringIO(written)))[1][:4] == [f"'{text.strip()}"] * 2 + ["0", "0"]
