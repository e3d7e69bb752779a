"""`grade quiz`, from a graded class to final marks."""

import json
import re
from pathlib import Path

import pytest
from sample_class import signed, solution, zipped

from cardlab.classroom import quiz, run
from cardlab.commands.main import main

COURSE = 'levels = ["acey"]\n[points]\nacey = 20\n[quiz]\npoints = 5\n'


def hand_in(kit, name, number, before=b""):
    files = {path: data for path, data in solution(kit).items() if path.startswith("acey")}
    files["acey_deucey/acey_deucey.py"] = before + files["acey_deucey/acey_deucey.py"]
    Path("download").mkdir(exist_ok=True)
    Path(f"download/{name}.zip").write_bytes(zipped(files | signed({}, number, kit)))


@pytest.fixture
def grade(in_this_process, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(quiz, "Pool", run.Pool)
    monkeypatch.chdir(tmp_path)

    def grade(*words, status=0):
        assert main(words) == status
        return "".join(capsys.readouterr())

    return grade


def key():
    return json.loads(Path("results/quiz/key.json").read_bytes())


def finals():
    rows = Path("results/grades.csv").read_text("utf-8-sig").splitlines()[1:]
    return [row.rpartition(",")[2] for row in rows]


def mark(page, keys):
    page.goto(Path("results/quiz/for_markers.html").resolve().as_uri())
    page.keyboard.type(keys)
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(Path("results/quiz", download.value.suggested_filename))


def test_a_sitting_and_a_second_one_for_the_absent(kit, grade, page):
    hand_in(kit, "ann", 1)
    hand_in(kit, "bob", 2)
    Path("course.toml").write_text(COURSE)
    assert "First run `grade class`" in grade("quiz", "results", status=2)
    assert "`grade quiz`" in grade(
        "class", "download", "--out", "results", "--course", "course.toml"
    )
    assert "2, of which 0 marked" in grade("quiz", "results")
    first, sheet = key(), Path("results/quiz/ann.html").read_text("utf-8")
    assert first["version"] == 1 and list(first["students"]) == ["ann", "bob"]
    assert {"kind", "file", "line", "question", "answer"} <= first["students"]["ann"][0].keys()
    assert first["students"]["ann"] != first["students"]["bob"]
    assert finals() == ["", ""]

    # The papers have been sat, but not marked, when a new hand-in moves every line.
    hand_in(kit, "ann", 1, before=b"\n\n\n")
    grade("class", "download", "--out", "results")
    assert "The sheets of ann are about an earlier hand-in" in grade("quiz", "results")
    assert (key(), Path("results/quiz/ann.html").read_text("utf-8")) == (first, sheet)

    mark(page, "rwwwwkkraja")  # The marker corrects Ann's fourth answer, and slips once.
    shown = page.locator(".answer code").all_inner_texts()
    assert shown == [each["answer"] for sheet in first["students"].values() for each in sheet]
    said = grade("quiz", "results")
    assert "Absent (1):\n  bob" in said and "ann: 2 of 5" in said
    assert finals() == ["22", ""]
    talks = re.search(r"(?s)Worth a talk.*?</ul>", Path("results/index.html").read_text("utf-8"))
    assert "staff/ann.html" in talks[0] and "staff/bob.html" not in talks[0]

    grade("quiz", "results", "--seed", "1")
    assert key()["students"]["bob"] != first["students"]["bob"]
    mark(page, "arrrrw")
    grade("quiz", "results")
    assert finals() == ["22", "24"]
    grade("quiz", "results", "--seed", "0")
    assert key() == first and finals() == ["22", "24"]

    Path("results/quiz/marks.json").write_text('{"version": 1, "sheets": {"a": {"marks": "x"}}}')
    assert "marks.json is damaged" in grade("quiz", "results", status=2)


def test_a_folder_named_quiz_is_still_graded(kit, grade):
    Path("quiz").mkdir()
    Path("quiz/card.py").write_text(kit.assignments["solitaire"].solution["card.py"])
    assert "score.json" in grade("quiz", "--level", "C", "--out", "out")


def test_each_member_of_a_group_has_their_own_sheet(kit, grade):
    hand_in(kit, "work", 1)
    Path("download/submission_1").mkdir()
    Path("download/work.zip").rename("download/submission_1/work.zip")
    members = "".join(f"  - :name: Sample\n    :sid: {each}\n" for each in "ab")
    Path("download/submission_metadata.yml").write_text(f"submission_1:\n  :submitters:\n{members}")
    grade("class", "download", "--out", "results", "--level", "acey")
    grade("quiz", "results")
    one, other = key()["students"].values()
    assert len(one) == len(other) == 5 and one != other
