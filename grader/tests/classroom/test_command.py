"""`grade class`, from the download to the gradebook.

CARDLAB_CLASS_SIZE=300 grades a class of that size in every layout, in place of five in Canvas's.
"""

import csv
import errno
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from sample_class import PLATFORMS, Sample, export, layout, samples, signed, solution, write

from cardlab.classroom.store import Store
from cardlab.commands.main import main
from cardlab.errors import UnusableInput
from cardlab.intake.read import read_upload
from cardlab.platforms.download import Download
from cardlab.platforms.roster import read_roster
from cardlab.stage.pick import stage

SIZE = int(os.environ.get("CARDLAB_CLASS_SIZE", 5))
GRADED_LAYOUTS = PLATFORMS if "CARDLAB_CLASS_SIZE" in os.environ else ["canvas"]
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")


def number_in(key):
    return int(re.search(r"\d+", key)[0])


def rows_of(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["folder"]: row for row in csv.DictReader(file)}


def score_in(out, key):
    return json.loads((out / "students" / key / "score.json").read_text())


def files_in(out):
    paths = (path for path in out.rglob("*") if path.is_file() and ".cardlab" not in path.parts)
    return {path.relative_to(out): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def staged(kit, tmp_path_factory):
    """Each sample, with the submission that it is by itself (None if it is unusable)."""
    pairs = []
    for sample in samples(kit, SIZE):
        folder = write(tmp_path_factory.mktemp("alone"), sample.uploads.items())
        try:
            pairs.append((sample, stage(read_upload(list(folder.iterdir())), kit)))
        except UnusableInput:
            pairs.append((sample, None))
    return pairs


@pytest.fixture(scope="module")
def alone(staged, grader):
    return [(sample, submission and grader.grade(submission)) for sample, submission in staged]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_layout_gives_the_files_that_a_student_has_alone(staged, kit, platform, tmp_path):
    path = write(tmp_path / "class.zip", layout([sample for sample, _ in staged], platform))
    with Download(path) as download:
        students = {number_in(s.key): s for s in read_roster(download, kit).students}
        assert len(students) == len(staged)
        for sample, expected in staged:
            if expected:
                assert stage(download.upload(students[sample.number]), kit).work == expected.work


@pytest.mark.parametrize("platform", GRADED_LAYOUTS)
def test_every_student_gets_the_score_that_they_get_alone(alone, platform, tmp_path):
    students, out = [sample for sample, _ in alone], tmp_path / "out"
    download = write(tmp_path / "class.zip", layout(students, platform))
    book = tmp_path / "export.csv"
    book.write_text(export(students, platform if platform in PLATFORMS[:4] else "canvas"))
    assert main(["class", str(download), "--out", str(out), "--gradebook", str(book)]) == 0
    rows = {number_in(key): row for key, row in rows_of(out).items()}
    assert sorted(rows) == [sample.number for sample in students]
    filled = (out / "gradebook-filled.csv").read_text().splitlines()[-len(students) :]
    empty = book.read_text().splitlines()[-len(students) :]
    for (sample, expected), before, after in zip(alone, empty, filled, strict=True):
        row = rows[sample.number]
        assert (expected is None) == (sample.kind == "corrupt")
        if expected is None:
            assert (row["total"], row["C"], row["flags"], after) == ("", "", "not-graded", before)
            assert "hw.zip" in row["reason"]
            continue
        assert (expected["score"] == 400) == (sample.kind in ("correct", "mispackaged"))
        score = score_in(out, row["folder"])
        assert score["levels"] == expected["levels"]
        assert (float(row["total"]), row["letter"]) == (expected["score"], expected["letter"] or "")
        assert (row["name"], row["id"]) == (sample.name, sample.id_on(platform))
        (grade,) = set(after.split(",")) - set(before.split(","))
        assert float(grade) == pytest.approx(expected["score"] / 20, abs=0.0051)
        graded = out / "students" / row["folder"] / "files/solitaire/deck.py"
        assert f"_SAMPLE = {sample.number}\n" in graded.read_text()


class Course:
    """A folder of submissions, of which level C is graded."""

    def __init__(self, folder, capsys):
        self.download, self.out, self._capsys = folder / "class", folder / "out", capsys

    def words(self, *options):
        paths = (self.download, "--out", self.out)
        return ["class", *map(str, (*paths, "--level", "C", "--jobs", "1", *options))]

    def grade(self, *options, status=0):
        assert main(self.words(*options)) == status
        return "".join(self._capsys.readouterr())

    def start(self, *options):
        command = [sys.executable, "-m", "cardlab", *self.words(*options)]
        return subprocess.Popen(command, stdout=subprocess.DEVNULL)


@pytest.fixture(scope="module")
def first_run(kit, tmp_path_factory):
    """Three students; the second one's display() prints nothing."""
    course = Course(tmp_path_factory.mktemp("course"), None)
    students = [Sample(number, "", signed(solution(kit), number, kit)) for number in (1, 2, 3)]
    students[1].uploads["solitaire/deck.py"] += b"Deck.display = lambda self: None\n"
    write(course.download, layout(students, "folder"))
    assert main(course.words()) == 0
    return course


@pytest.fixture
def course(first_run, tmp_path, capsys):
    shutil.copytree(first_run.out.parent, tmp_path, dirs_exist_ok=True)
    return Course(tmp_path, capsys)


def test_a_second_run_grades_and_rewrites_nothing(course, quick_grading):
    report = course.out / "students/sample001/score.json"
    before = files_in(course.out), report.stat().st_ino, report.stat().st_mtime_ns
    assert "3 students (Folder): 0 graded, 3 unchanged, 0 not graded." in course.grade()
    assert (files_in(course.out), report.stat().st_ino, report.stat().st_mtime_ns) == before


def test_a_newer_download(course, quick_grading):
    was = rows_of(course.out)["sample002"]["total"]
    shutil.copy(
        course.download / "sample001/solitaire/deck.py", course.download / "sample002/solitaire"
    )
    shutil.rmtree(course.download / "sample003")
    shutil.rmtree(course.download / "sample001")
    (course.download / "sample001.zip").write_bytes(b"damaged")
    said = course.grade()
    assert "1 graded, 0 unchanged, 1 not graded" in said
    assert f"sample002: C {was} to 100, total {was} to 100" in said
    assert "sample001: total 100 to none" in said
    assert [path.name for path in course.out.glob("students/sample001/*")] == ["not-graded.txt"]
    assert "not counted: sample003" in said
    assert list(rows_of(course.out)) == ["sample002", "sample001"]
    assert score_in(course.out, "sample003")["score"] == 100
    assert "Marks that moved" not in course.grade()
    assert "Marks that moved" in (course.out / "index.html").read_text()


def test_adjustments_and_feedback_rewrite_reports_without_grading(course, quick_grading, tmp_path):
    report = course.out / "students/sample001/feedback.html"
    (tmp_path / "a.csv").write_text("student;level;points;reason\nsample001;C;-30,5;Late by a week")
    assert "0 graded" in course.grade("--adjustments", tmp_path / "a.csv")
    (tmp_path / "a.csv").unlink()
    full = report.read_text()
    assert "0 graded" in course.grade("--feedback", "score")
    level = score_in(course.out, "sample001")["levels"]["C"]
    assert (level["score"], level["automatic_score"]) == (69.5, 100)
    assert level["adjustments"] == [{"points": -30.5, "reason": "Late by a week"}]
    assert "Late by a week" in report.read_text() != full
    row = rows_of(course.out)["sample001"]
    assert (row["total"], row["letter"], row["flags"]) == ("69.5", "", "adjusted")


def add_notice(course, code):
    with Store(course.out) as store:
        record = store.recall("scores/sample001")
        record["score"]["notices"].append({"code": code, "message": "", "review": True})
        store.remember("scores/sample001", record)


@pytest.mark.parametrize("doubt", ["wall-clock", "newer-python"])
def test_a_score_that_the_machine_may_have_lowered_is_graded_again(course, quick_grading, doubt):
    add_notice(course, doubt)
    assert "1 graded, 2 unchanged" in course.grade()


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--adjustments", "a.csv"], "'Nobody' is not in this download"),
        (["--gradebook", "a.csv"], "add --gradebook-points"),
        (["--gradebook", "absent.csv"], "cannot be read"),
        (["--gradebook-points", "5"], "add --gradebook FILE"),
        (["--python", "./absent"], "absent"),
        (["--out", "class/results/hw"], "mixed with the submissions"),
        (["--out", "."], "grades.csv would be overwritten"),
    ],
)
def test_a_wrong_call_changes_nothing(
    course, in_this_process, tmp_path, monkeypatch, options, advice
):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("student,level,points,reason\nNobody,C,1,x\n")
    Path("grades.csv").write_text("the instructor's own")
    before = files_in(tmp_path)
    assert advice in course.grade("--seed", "1", *options, status=2)
    assert files_in(tmp_path) == before


def test_require_isolation_does_not_accept_a_score_given_without_it(course, monkeypatch):
    monkeypatch.setenv("CARDLAB_DISABLE", "seccomp")
    add_notice(course, "reduced-isolation")
    assert "cannot be fully confined" in course.grade("--require-isolation", status=2)


def test_a_second_run_at_once_is_refused(course, quick_grading):
    with Store(course.out):
        assert "Another run is writing" in course.grade(status=2)


def test_a_full_disk_stops_the_run_and_loses_nothing(course, quick_grading, monkeypatch):
    whole = files_in(course.out)
    shutil.rmtree(course.out)
    write_bytes = Path.write_bytes

    def until_full(path, data):
        if "sample002" in path.parts:
            write_bytes(path, data[:10])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", until_full)
        assert "No space left" in course.grade(status=2)
    assert files_in(course.out).items() < whole.items()
    assert "1 graded, 2 unchanged" in course.grade()
    assert files_in(course.out) == whole


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def children(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for path in lists for child in path.read_text().split()]


def worker_of(process):
    (pid,) = (
        pid
        for pid in children(process.pid)
        if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    )
    return pid


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@needs_proc
def test_a_killed_regrade_carries_on_and_still_says_whose_marks_moved(course, kit, tmp_path):
    own = tmp_path / "kit"
    for folder in ("levels", "solutions", "starter"):
        shutil.copytree(kit.root / folder, own / folder)
    tests = score_in(course.out, "sample002")["levels"]["C"]["tests"]
    rubric = (own / "levels/c/rubric.toml").read_text()
    for outcome, more in (("failed", -1), ("passed", 1)):
        test = next(test for test in tests if test["outcome"] == outcome)
        entry = rf"(?s)(\[tests\.{test['id']}\].*?points = )[\d.]+"
        rubric = re.sub(entry, rf"\g<1>{test['max_score'] + more}", rubric, count=1)
    (own / "levels/c/rubric.toml").write_text(rubric)
    was = score_in(course.out, "sample002")["score"]
    unbroken = shutil.copytree(course.out, tmp_path / "unbroken")
    course.grade("--kit", own, "--out", unbroken)

    report = Path("students/sample002/score.json")
    regraded = (unbroken / report).read_bytes()

    def has_moved():
        try:
            return (course.out / report).read_bytes() == regraded
        except FileNotFoundError:
            return False

    with course.start("--kit", own) as process:
        wait_for(has_moved)
        started = [worker_of(process), *children(process.pid)]
        process.kill()
    assert process.returncode == -signal.SIGKILL
    wait_for(lambda: not any(map(is_running, started)))
    said = course.grade("--kit", own)
    assert "1 graded, 2 unchanged" in said
    assert f"Marks that moved (1):\n  sample002: C {was} to {was + 1}," in said
    assert files_in(course.out) == files_in(unbroken)


@needs_proc
def test_a_dead_worker_costs_one_student_until_the_next_run(course):
    whole = rows_of(course.out)
    shutil.rmtree(course.out)
    with course.start() as process:
        wait_for((course.out / "students/sample001/score.json").exists)
        os.kill(worker_of(process), signal.SIGKILL)
    assert process.returncode == 1
    (lost,) = (row for row in rows_of(course.out).values() if row != whole[row["folder"]])
    assert lost["total"] == ""
    assert "died" in lost["reason"]
    assert "1 graded, 2 unchanged" in course.grade()
    assert rows_of(course.out) == whole
    assert not list(course.out.glob("students/*/not-graded.txt"))
