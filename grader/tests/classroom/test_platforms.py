"""Downloads and exports with which a mark could reach the wrong student, or nobody."""

import re
import zipfile
from pathlib import Path

import pytest
from sample_class import level_c, solution, write, zipped

CANVAS = "Student,ID,Section,Cards (77)\nPoints Possible,,,20\n" + "".join(
    f'"Student {n}, Sample",{id},A,{{}}\n' for n, id in ((1, 1001), (2, 1002), (3, 1))
)
MOODLE = "Identifier,Full name,Group,Grade,Maximum Grade\n" + "".join(
    f"Participant {10 + n},Sample Student {n},{group},{{}},20\n"
    for n, group in ((1, "Red"), (2, "Red"), (3, "Blue"))
)
BLACKBOARD = "{},Cards [Total Pts: 20] |77\nStudent 1,Sample,sample1,{{}}\n"
ATTEMPT = "Cards_sample1_attempt_2025-12-05-11-49-00_hw.zip"
# By name: each file of the download with whose work it is, the export, and the cells to be filled.
CASES = {
    "Moodle team": ({"Red_13_assignsubmission_file/hw.zip": 1}, MOODLE, (20, 20, "")),
    "Moodle team in German": (
        {"Red_13_assignsubmission_file/hw.zip": 1},
        MOODLE.replace(
            MOODLE.partition("\n")[0], "ID,Vollständiger Name,Gruppe,Bewertung,Bestwertung"
        ),
        (20, 20, ""),
    ),
    "Moodle in Japanese": (
        {"Sample Student 1_11_assignsubmission_file/hw.zip": 1},
        "ID,フルネーム,評点,最大評点\n参加者11,Sample Student 1,{},20\n",
        (20,),
    ),
    "Moodle anonymous": (
        {f"Participant_1{n}_assignsubmission_file/hw.zip": n for n in (1, 2)},
        "Identifier,Status,Grade,Maximum Grade\nParticipant 11,x,{},20\nParticipant 12,x,{},20\n",
        (20, 20),
    ),
    "Canvas title with brackets": (
        {"student1sample_1001_5001_hw.zip": 1},
        CANVAS.replace("Cards", "Cards [Due: 5 Dec]"),
        (20, "", ""),
    ),
    "Canvas group, one by one": (
        {f"student{n}sample_100{n}_5001_hw.zip": 1 for n in (1, 2)},
        CANVAS,
        (20, 20, ""),
    ),
    "Canvas group, as one": ({"team_1_1002_5001_hw.zip": 1}, CANVAS, ("", 20, "")),
    "Canvas group, with its members": (
        {"team_1_1002_5001_hw.zip": 1},
        CANVAS.replace("Section", "Group").replace(",A,", ",Team 1,", 2),
        (20, 20, ""),
    ),
    "Canvas anonymous": (
        {"anon_aB3xQ_5001_hw.zip": 1, "LATE_anon_01001_5002_hw.zip": 2},
        CANVAS.format("N/A", "N/A", "N/A"),
        (),
    ),
    "Canvas cell that is closed": (
        {"student1sample_1001_5001_hw.zip": 1},
        CANVAS.format("N/A", "", ""),
        (),
    ),
    "Canvas with names apart": (
        {"样本_1001_5001_hw.zip": 1},
        "LastName,FirstName,ID,Cards (77)\nPoints Possible,,,20\n本,样 三,1001,{}\n",
        (20,),
    ),
    "Brightspace with usernames": (
        {"5001-77 - sample1 Sample Student - Dec 5, 2025 1149 AM - hw.zip": 1},
        "Username,Cards Points Grade <Numeric MaxPoints:20>\n#sample1,{}\n#sample2,\n",
        (20,),
    ),
    "Blackboard with bare points": (
        {ATTEMPT: 1},
        BLACKBOARD.format("Last Name,First Name,Username"),
        (20,),
    ),
}


@pytest.fixture
def filled(term, kit):
    def filled(files, export, *options):
        write(Path("class.zip"), ((name, level_c(kit, n)) for name, n in files.items()))
        Path("export.csv").write_text(export.format("", "", ""), "utf-8")
        term.said = term.run("class.zip", "--level", "C", "--gradebook", "export.csv", *options)
        return Path("results/gradebook-filled.csv").read_text("utf-8")

    return filled


@pytest.mark.parametrize("case", CASES)
def test_each_mark_reaches_its_own_row_and_nobody_is_suspected(filled, term, case):
    files, export, cells = CASES[case]
    expected = export.format(*cells)
    if case == "Canvas group, with its members":  # An import would make a new column of Group.
        expected = re.sub(",(Group|Team 1|A|(?=,,20))(?=,)", "", expected)
    assert filled(files, export) == expected
    assert "Who needs a look" not in term.said
    assert ("Not every member" in term.said) == (case == "Canvas group, as one")


def test_a_moodle_teams_number_fills_nothing_where_its_members_are_not_named(filled):
    for export in (MOODLE.replace("Red", "Green"), MOODLE.replace("Group", "Other")):
        export = export.replace("Sample Student 3", "Model Other")
        assert filled({"Red_13_assignsubmission_file/hw.zip": 1}, export) == export.format(
            "", "", ""
        )


def test_a_team_gets_one_page_and_none_if_it_would_show_one_members_penalty(filled, term):
    filled(*CASES["Moodle team"][:2])
    with zipfile.ZipFile("results/feedback.zip") as returned:
        assert b"Feedback for Red" in returned.read("Red_13_assignsubmission_file/feedback.html")
    Path("a.csv").write_text("student,level,points,reason\n11,C,-5,Absent\n")
    assert "to sample-student-1-11, sample-student-2-12." in term.run("--adjustments", "a.csv")
    assert not Path("results/feedback.zip").exists()


def test_moodles_status_is_heeded(filled, term):
    rows = ["Draft (not submitted),{},20,Yes", "Submitted - 2 days late,{},20,Yes", "x,{},20,No"]
    export = "Identifier,Status,Grade,Maximum Grade,Grade can be changed\n" + "".join(
        f"Participant {n},{row}\n" for n, row in enumerate(rows, 1)
    )
    files = {f"Sample Student {n}_{n}_assignsubmission_file/hw.zip": n for n in (1, 2, 3)}
    assert filled(files, export) == export.format(20, 20, "")
    assert "sample-student-1-1: draft" in term.said
    assert "does not allow it (1)" in term.said
    assert term.column("late") == ["", "yes", ""]


def test_the_key_column_can_be_named(filled):
    export = BLACKBOARD.format("Nom,Prénom,Nom d'utilisateur")
    assert filled({ATTEMPT: 1}, export, "--gradebook-key", "nom d'utilisateur") == export.format(20)


def test_canvas_loose_files_belong_together_however_often_they_were_uploaded(term, kit):
    card, deck = (solution(kit)[f"solitaire/{name}.py"] for name in ("card", "deck"))
    again = "card-0f8fad5b-d9cb-469f-a165-70867728950e.py"
    names = {"anon_aB3xQ_5001_card-7.py": card, "anon_aB3xQ_5002_deck.py": deck}
    names |= {f"LATE_anon_Zz9yy_5003_{again}": card, "LATE_anon_Zz9yy_5004_deck.py": deck}
    said = term.run(write(Path("class.zip"), names.items()), "--level", "C")
    assert (term.column("C"), term.column("late")) == (["100", "100"], ["", "yes"])
    assert "Send feedback.html from their folder" in said


def test_one_unpacked_folder_is_one_student_and_the_starter_needs_a_look(term, starter_files):
    extras = dict.fromkeys(("check.py", "a/b.py", "c/d.py", "e.pdf", "f.png", "g.py"), b"")
    write(Path("class/sample1"), (starter_files | extras).items())
    assert "sample1: not-started" in term.run("class", "--level", "C")
    assert term.column("folder") == ["sample1"]


@pytest.mark.parametrize(("count", "graded"), [(2000, "100"), (2001, "")])
def test_a_class_has_the_limits_of_one_submission(term, kit, count, graded):
    files = {
        name: data for name, data in solution(kit).items() if name[10:] in ("card.py", "deck.py")
    }
    files |= {f"notes/{n}.bin": b"\0" for n in range(count - 2)}
    term.run(write(Path("class.zip"), [("sample1.zip", zipped(files))]), "--level", "C")
    assert term.column("C") == [graded]


def test_a_name_cannot_steer_a_terminal_and_a_loop_of_links_is_a_sentence(term):
    term.run(write(Path("class.zip"), [("sample1.zip", zipped({"\x1b[2J.txt": b""}))]))
    assert r"\x1b[2J" in Path("results/students/sample1/not-graded.txt").read_text()
    Path("loop").symlink_to("loop")
    assert "check the path" in term.run("class.zip", "--out", "loop", status=2)
