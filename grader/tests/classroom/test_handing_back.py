"""What each platform says of a hand-in, and what it does with the files that go back to it."""

import io
import zipfile
from pathlib import Path

import pytest
from sample_class import level_c, write

from cardlab.course.model import Course
from cardlab.course.times import read_deadline
from cardlab.errors import UnusableInput
from cardlab.people.model import Person, Submitter
from cardlab.platforms.gradebook import read_gradebook

FILLED = "results/gradebook-filled.csv"
COURSE = 'levels = ["C"]\ndue = 2026-03-06T23:59:00\n[late]\npercent_per_day = 10\n'
CANVAS = "Student,ID,Section,Cards (77)\nPoints Possible,,,100\n" + "".join(
    f'"Student {n}, Sample",100{n},Lab {n},\n' for n in (1, 2, 3)
)
WITH_GROUPS = "Group,Student,ID,Section,Cards (77)\n,Points Possible,,,100\n" + "".join(
    f'{group},"Student {n}, Sample",100{n},Lab {n},\n'
    for n, group in enumerate(("Aces", "Aces", "Twos"), 1)
)


@pytest.fixture
def run(term, kit):
    def run(names, export, adjustments="", course=COURSE):
        write(Path("class.zip"), ((name, level_c(kit, 1)) for name in names))
        Path("export.csv").write_text(export, "utf-8")
        Path("course.toml").write_text(course)
        Path("a.csv").write_text(f"student,level,points,reason\n{adjustments}")
        options = "--gradebook=export.csv", "--course=course.toml", "--adjustments=a.csv"
        return term.run("class.zip", *options)

    return run


def uploaded_pages():
    """Each page that Canvas is given, by the name of its zip."""
    if not Path("results/feedback.zip").exists():
        return {}
    with zipfile.ZipFile("results/feedback.zip") as upload:
        inner = {name: zipfile.ZipFile(io.BytesIO(upload.read(name))) for name in upload.namelist()}
    return {name: each.read("feedback.html").decode() for name, each in inner.items()}


ONE_BY_ONE = [f"student{n}sample_100{n}_{file}_hw.zip" for n, file in ((1, 51), (2, 51), (3, 53))]


def test_canvas_members_who_share_a_file_get_one_page_between_them(run):
    run(ONE_BY_ONE, CANVAS)
    assert sorted(name.split("_")[2] for name in uploaded_pages()) == ["51", "53"]


@pytest.mark.parametrize(
    "adjustments", ["1002,C,-5,Private\n", "1001,C,-5,Private\n1002,C,-5,Other\n"]
)
def test_canvas_never_gets_a_members_own_page_for_a_shared_file(run, term, adjustments):
    said = run(ONE_BY_ONE, CANVAS, adjustments + "1003,C,-1,Alone\n")
    ((name, page),) = uploaded_pages().items()
    assert "_1003_53_" in name
    assert "Alone" in page
    assert "to student1sample-1001, student2sample-1002." in said
    assert term.column("Cards (77)", FILLED)[2:] == ["95", "99"]


@pytest.mark.parametrize("export", [CANVAS, WITH_GROUPS], ids=["one member known", "all known"])
def test_a_canvas_group_that_is_graded_as_one_never_gets_one_members_mark(run, term, export):
    names = ["aces_1002_51_hw.zip", "student3sample_1003_53_hw.zip"]
    said = run(names, export, "1002,C,-5,Private\n")
    assert term.column("Cards (77)", FILLED)[1:] == ["", "", "100"]
    assert "the whole group would get one member's mark" in said
    assert [name.split("_")[2] for name in uploaded_pages()] == ["53"]


@pytest.mark.parametrize("name", ["aces_1002_51_hw.zip", "Aces_13_assignsubmission_file/hw.zip"])
def test_a_reason_is_held_back_where_only_the_readme_hints_at_a_group(term, kit, name):
    term.run(write(Path("class.zip"), [(name, level_c(kit, 1))]), "--level=C")
    assert Path("results/feedback.zip").exists()
    Path("a.csv").write_text("student,level,points,reason\nsample001,C,-5,Private\n")
    assert "Send feedback.html" in term.run("--adjustments=a.csv")
    assert not Path("results/feedback.zip").exists()


def test_an_adjustment_for_every_member_goes_back_and_the_group_column_does_not(run):
    run(["aces_1002_51_hw.zip"], "\ufeff" + WITH_GROUPS, "1001,C,-5,Both\n1002,C,-5,Both\n")
    expected = CANVAS.replace("Lab 1,", "Lab 1,95").replace("Lab 2,", "Lab 2,95")
    assert Path(FILLED).read_text("utf-8") == "\ufeff" + expected
    assert ["Both" in page for page in uploaded_pages().values()] == [True]


def test_blackboard_is_not_given_columns_that_it_would_add(run):
    export = "Username,Group,Section,Cards [Total Pts: 20] |77\nsample1,Aces,Lab 1,\n"
    run(["Cards_sample1_attempt_2026-03-05-11-49-00_hw.zip"], export)
    assert Path(FILLED).read_text() == "Username,Cards [Total Pts: 20] |77\nsample1,20\n"


def test_the_import_step_is_that_of_the_gradebooks_platform(run):
    assert "In Canvas, under Grades" in run(["Sample Student 1/hw.zip"], CANVAS)


def worksheet(*dues):
    """Everyone handed in on 10 March."""
    header = "Identifier,Full name,Status,Due date,Grade,Maximum Grade,Last modified (submission)\n"
    return header + "".join(
        f'Participant {n},Sample {n},Submitted,"{due}",,100,"Tuesday, 10 March 2026, 9:00 AM"\n'
        for n, due in enumerate(dues, 1)
    )


def test_a_moodle_override_is_an_extension(run, term):
    names = [f"Sample {n}_{n}_assignsubmission_file/hw.zip" for n in (1, 2)]
    run(names, worksheet("Friday, 6 March 2026, 11:59 PM", "Tuesday, 10 March 2026, 11:59 PM"))
    assert term.column("final") == ["60", "100"]


@pytest.mark.parametrize(
    ("days", "extended", "flagged"),
    [
        ((11,), [11], []),
        ((6, 11, 11), [None, 11, 11], []),
        ((2, 6, 6), [None] * 3, []),
        ((2, 2, 4), [None, None, 4], []),  # Moodle has the deadline of level C alone.
        ((11, 11, 12), [None, None, 12], ["other-due-date"] * 2),
        ((6, "Smarch"), [None, None], ["extension-unread"]),
    ],
)
def test_moodles_usual_due_date_is_no_extension(tmp_path, days, extended, flagged):
    path = tmp_path / "worksheet.csv"
    path.write_text(worksheet(*(f"{day} March 2026, 11:59 PM" for day in days)))
    students = [Submitter(n, Person("moodle", n, f"Sample {n}", n), ()) for n in "123"]
    deadlines = {"C": read_deadline("2026-03-02"), "B": read_deadline("2026-03-06")}
    book = read_gradebook(path, students, None, None, course=Course(deadlines=deadlines))
    said = book.statuses.values()
    assert [each.extension and each.extension.day for each in said] == extended
    assert [notice.code for each in said for notice in each.notices] == flagged


@pytest.mark.parametrize("inside", ["/hw.zip", "_hw.zip"])
def test_moodles_default_group_goes_to_those_in_no_group(run, term, inside):
    export = "Identifier,Full name,Group,Grade,Maximum Grade\n" + "".join(
        f"Participant {n},Sample {n},{group},,20\n"
        for n, group in enumerate(("Default group", "Red", "Blue"), 1)
    )
    names = [f"{group}_assignsubmission_file{inside}" for group in ("Default group", "Red_13")]
    said = run(names, export)
    assert term.column("Grade", FILLED) == ["20", "20", ""]
    assert "sample-1-1: no-group" in said
    assert zipfile.ZipFile("results/feedback.zip").namelist() == [
        "Red_13_assignsubmission_file/feedback.html"
    ]


def test_sections_come_from_the_column_that_the_course_names(tmp_path):
    (path := tmp_path / "export.csv").write_text(CANVAS)
    students = [Submitter(n, Person("canvas", n, id=f"100{n}"), ()) for n in "12"]
    book = read_gradebook(path, students, None, None, course=Course(section_column="section"))
    assert book.sections == {"1": "Lab 1", "2": "Lab 2"}
    with pytest.raises(UnusableInput, match="no column 'Room' of sections; name one of 'Student'"):
        read_gradebook(path, students, None, None, course=Course(section_column="Room"))


BY_LEVEL = "Username,Part 1 [Total Pts: 10] |7,Total [Total Pts: 50] |8\nsample1,{},{}\n"
A_DAY_LATE = ["Cards_sample1_attempt_2026-03-07-11-49-00_hw.zip"]


def test_a_level_can_have_a_column_of_its_own(run):
    course, bonus = COURSE + '[gradebook_columns]\nC = "Part 1"\n', "sample1,final,add 2,Bonus\n"
    said = run(A_DAY_LATE, BY_LEVEL.format("", ""), bonus, course)
    assert Path(FILLED).read_text() == BY_LEVEL.format(9, "")
    assert "in no level's column. Enter it by hand for sample1" in said
    said = run(A_DAY_LATE, BY_LEVEL.format("", ""), bonus, course + 'final = "Total"\n')
    assert Path(FILLED).read_text() == BY_LEVEL.format(9, 46)
    assert "by hand" not in said


@pytest.mark.parametrize(
    ("columns", "advice"),
    [
        ({"C": "Part 9"}, r"no column 'Part 9'; under \[gradebook_columns\], give C one of"),
        ({"C": "Part 1", "B": "part 1"}, "Two marks would go in 'Part 1"),
    ],
)
def test_an_unclear_column_for_a_level_is_refused(tmp_path, columns, advice):
    (path := tmp_path / "export.csv").write_text(BY_LEVEL)
    with pytest.raises(UnusableInput, match=advice):
        read_gradebook(path, [], None, None, course=Course(gradebook_columns=columns))
