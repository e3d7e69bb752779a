"""Who is who in a download, and which of their files count."""

import zipfile
from dataclasses import replace
from datetime import datetime, timezone

import pytest
from sample_class import PLATFORMS, Sample, layout, write, zipped

from cardlab.course.facts import Attempt, Facts
from cardlab.course.final import mark
from cardlab.course.model import Course
from cardlab.errors import UnusableInput
from cardlab.platforms.download import Download
from cardlab.platforms.roster import read_roster, with_doubts

DUE = datetime(2025, 12, 5, 23, 59, 59)


@pytest.fixture(params=["download.zip", "download"])
def read(request, tmp_path, kit):
    """{path: bytes} -> (roster, each student's files or their problem, by key)."""

    def read(entries, due=None, **options):
        with Download(write(tmp_path / request.param, entries.items())) as download:
            roster = read_roster(download, kit, **options)
            judged = [with_lateness(student, Course(due=due)) for student in roster.students]
            roster = replace(roster, students=judged)
            return roster, {s.key: files_of(download, s) for s in roster.students}

    return read


def with_lateness(student, course):
    earlier = [Attempt(None, time, late) for time, late in student.other_times]
    facts = Facts([Attempt(None, student.time, student.late)], unseen_attempts=earlier)
    result = mark(facts, replace(course, levels=("C",)))
    return replace(student, late=result.late, notices=(*student.notices, *result.notices))


def files_of(download, student):
    try:
        return download.upload(student).files
    except UnusableInput as error:
        return str(error)


def codes(roster):
    return {s.key: [notice.code for notice in s.notices] for s in roster.students}


@pytest.mark.parametrize(
    "wrapper", ["", "cs_101_2025_fall/gradebook_CS101_Cards_2025-12-06-10-00-00/"]
)
@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.parametrize("platform", PLATFORMS[:-1])
def test_each_platform_is_recognised(read, platform, size, wrapper):
    students = [
        Sample(n, "", {"card.py": b"%d" % n, "my_deck.py": b"d"}) for n in range(1, size + 1)
    ]
    entries = {wrapper + path: data for path, data in layout(students, platform)}
    roster, files = read(entries | {"__MACOSX/._x": b"", ".DS_Store": b""})
    assert roster.platform == platform
    assert list(files.values()) == [sample.uploads for sample in students]
    assert roster.ignored == (["index.html"] if platform == "brightspace" else [])


def test_canvas_names(read):
    roster, files = read(
        {
            "one_sample_LATE_11_901_card-1.py": b"1",
            "one_sample_late_11_902_2025_12_notes.txt": b"n",
            "12_903_hw-2.zip": zipped({"card.py": b"2"}),
            "LATE_13_904_card.py": b"3",
            "plate_14_text.html": b"4",
            "handed in by email.zip": zipped({"card.py": b"5"}),
        }
    )
    assert files == {
        "one-sample-11": {"card.py": b"1", "2025_12_notes.txt": b"n"},
        "12": {"hw.zip/card.py": b"2"},
        "13": {"card.py": b"3"},
        "plate-14": {"text.html": b"4"},
        "handed-in-by-email": {"handed in by email.zip/card.py": b"5"},
    }
    assert {student.id for student in roster.students if student.late} == {"11", "13"}


def test_a_canvas_reupload_replaces_the_file_and_says_so(read):
    roster, files = read({"a_1_99_card.py": b"old", "a_1_100_card-1.py": b"new"})
    assert files == {"a-1": {"card.py": b"new"}}
    assert codes(roster) == {"a-1": ["file-twice"]}


@pytest.mark.parametrize(
    "names",
    [
        ["one_2025_12_05.py", "two_2025_12_06.py"],
        ["hw_2025_12_one.py", "hw_2025_12_two.py"],
        ["cs_101_001_one.py", "cs_101_002_two.py"],
        ["cs_101_7_one.py", "cs_101_8_two.py", "cs_101_9_three.py"],
    ],
)
def test_numbers_in_ordinary_names_do_not_merge_students(read, names):
    roster, files = read({name.replace(".py", ".zip"): zipped({"card.py": b""}) for name in names})
    assert (roster.platform, len(files)) == ("folder", len(names))


def test_two_students_with_one_name_stay_two(read):
    roster, files = read(
        {
            "Sämple Student_7_assignsubmission_file_/card.py": b"7",
            "Sämple Student_7_assignsubmission_onlinetext_/onlinetext.html": b"t",
            "Sämple Student_8_assignsubmission_file_card.py": b"8",
            ". Student_9_assignsubmission_file/card.py": b"9",
        }
    )
    assert [student.name for student in roster.students] == [". Student", *["Sämple Student"] * 2]
    assert files == {
        "sample-student-7": {"card.py": b"7", "onlinetext.html": b"t"},
        "sample-student-8": {"card.py": b"8"},
        "student-9": {"card.py": b"9"},
    }


def test_folder_names_that_look_alike_get_their_own_keys(read):
    names = ["a b.py", "A-B.py", "a b.txt/card.py", "!!.py", "NUL.py", "é" * 100 + ".py", "样本.py"]
    _, files = read(dict.fromkeys(names, b"x"))
    assert len({key.casefold() for key in files}) == len(names)
    assert not {"", "nul"} & files.keys()
    assert all(isinstance(found, dict) for found in files.values())


def test_blackboard_takes_the_latest_attempt_whole(read):
    first, second = (f"HW_1_lab_one_attempt_2025-12-0{day}-10-00-00" for day in (5, 6))
    receipt = (
        "Name: Sample (One) Student (lab_one)\r\n\r\nFiles:\r\n"
        f"\tOriginal filename: card (2).py\r\n\tFilename: {second}_card2028229.py\r\n"
    )
    entries = {
        f"{first}_card.py": b"old",
        f"{first}_deck.py": b"old",
        f"{second}_card2028229.py": b"new",
        f"{second}.txt": receipt.encode(),
        "HW_1_lab_two_attempt_2025-12-05-23-59-30.txt": b"",
    }
    roster, files = read(entries, due=DUE)
    assert files["lab-one"] == {"card (2).py": b"new"}
    assert "no file from this student" in files["lab-two"]
    assert [(s.name, s.id, s.late) for s in roster.students] == [
        ("Sample (One) Student", "lab_one", True),
        ("lab_two", "lab_two", False),
    ]
    assert codes(roster)["lab-one"] == ["resubmitted", "partial-attempt", "late-replaced"]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Dec 5, 2025 1149 AM", "Dec 5, 2025 149 PM"),
        ("Dec 5, 2025 1205 AM", "Dec 5, 2025 105 AM"),
        ("Dec 5, 2025 959 PM", "Dec 5, 2025 1001\u202fPM"),
        ("Nov 30, 2025 900 p.m.", "Dec 1, 2025 800 a.m."),
        ("9 December 2025 13_49", "10 December, 2025 0849"),
    ],
)
def test_brightspace_attempts_go_by_time_not_by_spelling(read, earlier, later):
    roster, files = read(
        {
            f"1-7 - Sample - Student - {earlier} - card.py": b"old",
            f"1-7 - Sample - Student - {later}/card.py": b"new",
            f"2-7 - Sample - Student - {earlier} - my - card.py": b"other",
        }
    )
    assert files == {
        "sample-student-1-7": {"card.py": b"new"},
        "sample-student-2-7": {"my - card.py": b"other"},
    }
    assert codes(roster) == {"sample-student-1-7": ["resubmitted"], "sample-student-2-7": []}
    assert roster.students[0].name == "Sample - Student"


def test_attempts_whose_dates_cannot_be_read_are_flagged(read):
    roster, _ = read({f"1-7 - S - {day} déc. 2025 1149 - hw.zip": b"" for day in (9, 10)})
    assert "attempt-order" in codes(roster)["s-1-7"]


def test_gradescope_groups_history_and_gaps(read):
    metadata = """---
submission_1:
  :submitters:
  - :name: Sample One
    :sid: '0071'
  - :name: Sample Two
    :sid:
    :email: two@example.edu
  :results:
    output: 'a line

'
    tests:
    - name: !ruby/object:Thing x
  :created_at: 2025-12-05 19:00:00.5 -08:00
  :history:
  - :results:
      score: 1
    :created_at: 2025-12-05 20:00:00.000000000 Z
submission_2:
  :submitters:
  - :name: Sample Three
"""
    entries = {"submission_1/card.py": b"1", "submission_3/card.py": b"3"}
    due = DUE.replace(tzinfo=timezone.utc)
    roster, files = read(entries | {"submission_metadata.yml": metadata.encode()}, due=due)
    assert files["sample-one-0071"] == files["sample-two-two-example-edu"] == {"card.py": b"1"}
    assert "no file" in files["sample-three-submission-2"]
    assert files["submission-3"] == {"card.py": b"3"}
    one, two = (replace(s, readme_name="Sample One", readme_id="71") for s in roster.students[:2])
    assert (one.id, one.late) == ("0071", True)
    assert [[n.code for n in s.notices] for s in with_doubts([one, two])] == [["late-replaced"]] * 2


@pytest.mark.parametrize(
    ("readme", "shown", "flagged"),
    [
        ("Zoë O'Sample", "Zoë O'Sample", False),
        ("Zo O'Sample", "osamplezoe", False),
        ("样本", "osamplezoe", False),
        ("", "osamplezoe", False),
        ("Another Student", "osamplezoe", True),
    ],
)
def test_the_platforms_identity_wins(read, readme, shown, flagged):
    roster, _ = read({"osamplezoe_11_90_card.py": b""})
    (student,) = with_doubts([replace(roster.students[0], readme_name=readme, readme_id="s9")])
    assert (student.name, student.id) == (shown, "11")
    assert [notice.code for notice in student.notices] == ["other-name"] * flagged


def test_one_id_in_two_readmes_flags_both(read):
    roster, _ = read({"a/card.py": b"", "b/card.py": b"", "c/card.py": b"", "d/card.py": b""})
    ids = ["S1", "s1", "", ""]
    students = [replace(s, readme_id=id) for s, id in zip(roster.students, ids, strict=True)]
    assert [len(student.notices) for student in with_doubts(students)] == [1, 1, 0, 0]


@pytest.mark.parametrize("inside", ["card.py", "solitaire/card.py", "hw.zip"])
def test_a_class_of_one_keeps_its_students_name(read, inside):
    assert list(read({f"class/sample1/{inside}": b"", "class/sample1/readme.txt": b""})[1]) == [
        "sample1"
    ]


@pytest.mark.parametrize(
    ("entries", "options", "advice"),
    [
        (["solitaire/card.py", "acey_deucey/acey_card.py", "readme.txt"], {}, "one submission"),
        (["grades.csv"], {}, "holds no submissions"),
        (["a/card.py"], {"platform": "moodle"}, "not laid out as moodle's"),
        (["submission_metadata.yml"], {}, "is damaged"),
    ],
)
def test_what_is_not_a_class_is_refused(read, entries, options, advice):
    with pytest.raises(UnusableInput, match=advice):
        read(dict.fromkeys(entries, b"["), **options)


def test_a_damaged_or_oversized_entry_costs_only_its_student(tmp_path, kit):
    path = tmp_path / "class.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("damaged/card.py", b"sound bytes")
        archive.writestr("fine/../../card.py", b"1")
        archive.writestr("film/card.py", b"2")
        archive.writestr("film/demo.mp4", bytes(3_000_000), zipfile.ZIP_DEFLATED)
        archive.writestr("huge/hw.zip", b"PK\x03\x04")
        archive.getinfo("huge/hw.zip").file_size = 3 * 10**9
    path.write_bytes(path.read_bytes().replace(b"sound", b"wrong"))
    with Download(path) as download:
        files = {s.key: files_of(download, s) for s in read_roster(download, kit).students}
    assert "cannot be read from the download" in files["damaged"]
    assert "more than 2,000 MB" in files["huge"]
    assert (files["fine"], files["film"]) == ({"card.py": b"1"}, {"card.py": b"2"})


def test_a_students_link_is_not_followed(tmp_path, kit):
    write(tmp_path / "class", [("a/deck.py", b"a"), ("b/card.py", b"b")])
    (tmp_path / "class/a/card.py").symlink_to(tmp_path / "class/b/card.py")
    with Download(tmp_path / "class") as download:
        upload = download.upload(read_roster(download, kit).students[0])
    assert upload.files == {"deck.py": b"a"}
    assert [notice.code for notice in upload.notices] == ["link-skipped"]
