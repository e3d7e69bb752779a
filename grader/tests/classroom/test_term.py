"""A term from its first download to its last, against marks worked out by hand."""

import io
import shutil
import zipfile
from datetime import datetime, timezone
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from sample_class import PLATFORMS, Sample, export, layout, level_c, write

COURSE = """name = "CS 101"
timezone = "America/Chicago"
due = 2026-03-06T23:59:00
levels = ["C"]
[points]
C = 20
[late]
percent_per_day = 10
grace_minutes = 5
max_days = 5
"""
CLASS = [Sample(number, "", {}) for number in (1, 2, 3, 4)]


def download(kit, platform, attempts):
    """Write what the platform gives for these (student, time, flawed), and return the options."""
    shutil.rmtree("download", ignore_errors=True)
    latest = {number: (number, time, flawed) for number, time, flawed in attempts}
    entries, metadata = {}, "---\n"
    book = export(CLASS, platform if platform in PLATFORMS[:4] else "canvas")
    if platform == "moodle":
        book = book.replace("(grade)", "(submission),Feedback comments").replace(",-\r", ",-,\r")
    for number, text, flawed in attempts if platform in PLATFORMS[2:4] else latest.values():
        time = datetime.fromisoformat(f"2026-{text}").replace(tzinfo=ZoneInfo("America/Chicago"))
        for path, data in layout(
            [Sample(number, "", {"hw.zip": level_c(kit, number, flawed)})], platform
        ):
            path = path.replace("2025-12-05-11-49-00", f"{time:%Y-%m-%d-%H-%M-%S}")
            entries[path.replace("Dec 5, 2025 1149 AM", f"{time:%b %d, %Y %I%M %p}")] = data
        utc = f"{time.astimezone(timezone.utc):%Y-%m-%d %H:%M}"
        metadata += data.decode("latin-1")[4:].replace("2025-12-05 11:49", utc)
        row = f"Student {number},Submitted,,20.00,"
        book = book.replace(f"{row}-", f'{row}"{time:%A, %d %B %Y, %I:%M %p}"')
    if platform == "gradescope":
        entries["assignment_77_export/submission_metadata.yml"] = metadata.encode()
    write(Path("download"), entries.items())
    Path("export.csv").write_bytes(book.encode())
    times = "".join(f"Sample Student {n},2026-{time}\n" for n, time, _ in latest.values())
    Path("times.csv").write_text(f"student,submitted\n{times}")
    by_sheet = ["--times", "times.csv"] * (platform in ("canvas", "folder"))
    return ["download", "--gradebook", "export.csv", *by_sheet]


def edit(path, old, new):
    Path(path).write_text(Path(path).read_text().replace(old, new))


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_whole_term(term, kit, platform):
    Path("course.toml").write_text(COURSE)
    Path("extensions.csv").write_text("student,due\nSample Student 4,2026-03-07\n")
    attempts = [(1, "03-06 23:59", True), (2, "03-07 12:00", False)]
    options = ["--course", "course.toml", "--extensions", "extensions.csv"]
    term.run(*download(kit, platform, attempts), *options)
    assert term.column("final") == ["19.4", "18"]

    # The clocks went forward on 8 March, so 3 is in the third day, though only 48 hours late.
    attempts += [(3, "03-09 00:30", False), (4, "03-08 12:00", False)]
    assert "2 graded, 2 unchanged" in term.run(*download(kit, platform, attempts))
    assert term.column("days_late") == ["0", "1", "3", "1"]
    assert term.column("final") == ["19.4", "18", "14", "18"]
    assert term.column("submitted") == [f"2026-{time}" for _, time, _ in attempts]
    assert term.column("late") == ["", "yes", "yes", "yes"]
    assert (term.column("C"), term.column("letter")) == (["97", "100", "100", "100"], ["C"] * 4)

    attempts += [(1, "03-08 09:00", False)]
    said = term.run(*download(kit, platform, attempts))
    assert "C 97 to 100, total 97 to 100, final 19.4 to 16 (another attempt" in said
    assert "late-replaced" in term.column("flags")[0]
    (kept,) = Path("results/earlier").glob("*/*/feedback.html")
    assert "19.4 of 20" in kept.read_text("utf-8")

    edit("course.toml", "03-06T", "03-07T")
    said = term.run("download")
    assert "0 graded" in said
    assert "final 14 to 16 (due changed from 2026-03-06 23:59 to 2026-03-07 23:59)" in said
    assert term.column("final") == ["18", "20", "16", "18"]

    edit("course.toml", "[points]", 'attempt = "best"\n[points]')
    term.run("download")
    assert term.column("final") == ["19.4", "20", "16", "18"]
    rows = Path("results/gradebook-filled.csv").read_text().splitlines()[-4:]
    assert all(
        f",{mark}," in f"{row}," for row, mark in zip(rows, term.column("final"), strict=True)
    )

    written = Path("results/grades.csv").read_bytes()
    shutil.rmtree("download")
    assert "Marks that moved" not in term.run()
    assert Path("results/grades.csv").read_bytes() == written


@pytest.fixture
def started(term, kit):
    """A Blackboard class of two, of whom the second is one day late."""
    Path("course.toml").write_text(COURSE)
    download(kit, "blackboard", [(1, "03-06 12:00", True), (2, "03-07 12:00", False)])
    term.run("download", "--course", "course.toml")
    return term


def test_a_flag_is_remembered_until_it_is_forgotten_or_the_course_file_changes(started):
    started.run("download", "--due", "2026-03-08", "--seed", "3")
    said = started.run("download")
    assert "--seed 3" in said
    assert "0 graded" in said
    assert started.column("final") == ["19.4", "20"]
    assert "2 graded" in started.run("download", "--forget", "seed", "--forget", "due")
    assert started.column("final") == ["19.4", "18"]
    started.run("--due", "2026-03-08")
    edit("course.toml", "03-06T", "03-05T")
    started.run()
    assert started.column("final") == ["17.46", "16"]
    Path("course.toml").unlink()
    assert "the copy from the last run is used" in started.run()
    assert started.column("final") == ["17.46", "16"]
    assert "give the download" in started.run("--seed", "1", status=2)


def test_strict_is_remembered_and_can_be_switched_off(started):
    assert "2 graded" in started.run("download", "--strict")
    assert "0 graded" in started.run("download")
    assert "2 graded" in started.run("download", "--no-strict")
    assert "--no-strict" in started.run()


def test_extensions_are_kept_and_can_be_forgotten(started):
    Path("results/Extensions.CSV").write_text("Student;Due\nsample002;25/03/2026\n")
    assert "final 18 to 20 (extension changed)" in started.run()
    assert "Extensions" not in started.run("--forget", "extensions")
    started.run()
    assert started.column("final") == ["19.4", "18"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Nobody,2026-03-09", "line 2: 'Nobody' is not in this download"),
        ("sample001,2026-02-30", "line 2: '2026-02-30' is not a date"),
        ("sample001,3/9/2026", "line 2: '3/9/2026' has a day and a month in either order"),
        (
            "sample001,2026-03-09\nSample Student 1,2026-03-10",
            "line 3: Sample Student 1 has another",
        ),
    ],
)
def test_a_wrong_extension_is_refused_before_anything_is_written(term, kit, line, message):
    download(kit, "blackboard", [(1, "03-06 12:00", True)])
    Path("e.csv").write_text(f"student,due\n{line}\n")
    assert message in term.run("download", "--extensions", "e.csv", status=2)
    assert not Path("results").exists()


def test_an_adjustment_needs_a_look_after_a_new_attempt_until_it_is_edited(started, kit):
    Path("results/Adjustments.csv").write_text("student,level,points,reason\nsample001,C,-7,Style")
    download(kit, "blackboard", [(1, "03-06 13:00", False)])
    for _ in range(2):
        assert "sample001: adjustment-old" in started.run("download")
    edit("results/Adjustments.csv", "Style", "Style, still")
    assert "adjustment-old" not in started.run()
    assert started.column("final") == ["18.6"]


def test_the_best_attempt_is_found_in_one_download_and_regraded_when_it_is_gone(term, kit):
    Path("course.toml").write_text('attempt = "best"\n' + COURSE)
    attempts = [(1, "03-06 12:00", True), (1, "03-07 12:00", False)]
    term.run(*download(kit, "brightspace", attempts), "--course", "course.toml")
    assert term.column("final") == ["19.4"]
    term.run(*download(kit, "brightspace", attempts[1:]), "--seed", "1")
    assert (term.column("final"), term.column("submitted")) == (["19.4"], ["2026-03-06 12:00"])


def test_a_level_with_its_own_deadline_is_not_made_late_by_a_later_hand_in(term, kit):
    Path("course.toml").write_text(COURSE + "[deadlines]\nC = 2026-02-20\n")
    term.run(*download(kit, "moodle", [(1, "02-20 12:00", True)]), "--course", "course.toml")
    term.run(*download(kit, "moodle", [(1, "03-06 12:00", False), (2, "02-22 12:00", False)]))
    assert (term.column("C"), term.column("final")) == (["100", "100"], ["19.4", "16"])
    assert (term.column("late"), term.column("days_late")) == (["", "yes"], ["0", "2"])


@pytest.mark.parametrize("due", ["03-06", "04-06"])
def test_late_follows_a_levels_own_deadline(term, kit, due):
    Path("course.toml").write_text(COURSE.replace("03-06", due) + "[deadlines]\nC = 2026-03-20\n")
    Path("e.csv").write_text("student,due\nsample004,2026-03-22\n")
    times = ("03-20 12:00", "03-21 00:02", "03-21 12:00", "03-22 12:00")
    download(kit, "blackboard", [(number, time, False) for number, time in enumerate(times, 1)])
    for number, day in (5, 20), (6, 21):
        Path(f"download/Cards_sample00{number}_attempt_2026-03-{day}-12-00-00_hw.zip").touch()
    term.run("download", "--course=course.toml", "--extensions=e.csv")
    names = ("id", "late", "final")
    assert sorted(zip(*map(term.column, names), strict=True)) == [
        ("sample001", "", "20"),
        ("sample002", "yes", "20"),
        ("sample003", "yes", "18"),
        ("sample004", "", "20"),
        ("sample005", "", ""),
        ("sample006", "yes", ""),
    ]


def test_a_level_handed_in_at_an_unknown_time_is_not_made_late_by_a_later_hand_in(term, kit):
    Path("course.toml").write_text(COURSE + "[deadlines]\nC = 2026-02-20\n")
    download(kit, "canvas", [(1, "02-20 12:00", True)])
    term.run("download", "--course=course.toml")
    term.run(*download(kit, "canvas", [(1, "03-07 12:00", False)]))
    assert (term.column("final"), term.column("late")) == (["19.4"], [""])
    assert "no-time" in term.column("flags")[0]


def test_an_extension_may_be_for_one_level(term, kit):
    Path("course.toml").write_text(COURSE + "[deadlines]\nC = 2026-02-20\n")
    rows = "sample001,B,2026-03-09\nsample002,,2026-03-09\nsample003,level c,2026-02-21\n"
    Path("e.csv").write_text(f"student,level,due\n{rows}sample003,B,2026-03-09\n")
    download(kit, "blackboard", [(number, "02-22 12:00", False) for number in (1, 2, 3)])
    term.run("download", "--course=course.toml", "--extensions=e.csv")
    assert (term.column("final"), term.column("late")) == (["16", "20", "18"], ["yes", "", "yes"])
    edit("results/extensions.csv", "02-21", "02-22")
    assert "final 18 to 20 (extension changed)" in term.run()
    assert term.column("late") == ["yes", "", ""]
    edit("results/extensions.csv", "level c", "Z")
    assert "line 4: there is no level 'Z'" in term.run(status=2)


def test_without_times_nothing_is_deducted_and_a_renamed_student_is_still_followed(term, kit):
    Path("course.toml").write_text(COURSE)
    write(Path("a.zip"), [("student1sample_1001_5001_hw.zip", level_c(kit, 1, flawed=True))])
    write(Path("b.zip"), [("renamedsample_LATE_1001_5002_hw-1.zip", level_c(kit, 1))])
    assert "gives no time for 1 of 1" in term.run("a.zip", "--course", "course.toml")
    assert "student1sample-1001: C 97 to 100" in term.run("b.zip")
    assert (term.column("late"), term.column("days_late")) == (["yes"], [""])
    assert {"no-time", "late-replaced"} <= set(term.column("flags")[0].split())
    assert term.column("final") == ["20"]


@pytest.mark.parametrize(
    ("platform", "name", "step"),
    [
        ("canvas", "studentsample_1001_100_feedback.zip", "2. On the Canvas"),
        ("moodle", "Sample Student 1_1001_assignsubmission_file/feedback.html", "2. In the Moodle"),
        (
            "brightspace",
            "5001-77 - Sample Student 1 - Mar 06, 2026 1200 PM/feedback.html",
            "Add Feed",
        ),
        ("blackboard", "sample001/feedback.html", "no bulk upload"),
    ],
)
def test_feedback_is_named_as_the_platform_wants_it(term, kit, platform, name, step):
    assert step in term.run(*download(kit, platform, [(1, "03-06 12:00", True)]), "--level", "C")
    with zipfile.ZipFile("results/feedback.zip") as returned:
        assert returned.namelist() == [name]
        page = returned.read(name)
    if platform == "canvas":
        page = zipfile.ZipFile(io.BytesIO(page)).read("feedback.html")
    assert page == next(Path("results/students").glob("*/feedback.html")).read_bytes()


@pytest.mark.parametrize(
    ("platform", "columns", "cells"),
    [
        ("moodle", "Feedback comments", "{}"),
        ("blackboard", "Grading Notes,Notes Format,Feedback to Learner,Feedback Format", ",,{},"),
    ],
)
def test_a_comment_follows_anothers_and_replaces_its_own(term, kit, platform, columns, cells):
    download(kit, platform, [(1, "03-06 12:00", True)])
    header, first, second = export(CLASS[:2], platform).splitlines()
    theirs = cells.format('"See ""me"", please"')
    Path("e.csv").write_text(f"{header},{columns}\n{first},{theirs}\n{second},{theirs}\n")
    term.run("download", "--level", "C", "--gradebook", "e.csv")
    download(kit, platform, [(1, "03-06 12:00", False)])
    term.run("download", "--gradebook", shutil.copy("results/gradebook-filled.csv", "e.csv"))
    title = "Feedback comments" if platform == "moodle" else "Feedback to Learner"
    assert term.column(title, "results/gradebook-filled.csv") == [
        'See "me", please Autograder: C 100; final mark 100 of 100.',
        'See "me", please',
    ]
