"""A results folder as version 0.1 wrote it still opens whole.

released/results.tar.xz holds a Canvas download of three sample students, and what that version made
of it with `--level C --seed 7 --adjustments FILE`. The third student's zip is damaged.
"""

import csv
import json
import tarfile
from pathlib import Path

import pytest
from sample_class import level_c, write

from cardlab.commands.main import main


def rows():
    with Path("results/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(autouse=True)
def released(tmp_path, monkeypatch):
    with tarfile.open(Path(__file__).parents[1] / "released/results.tar.xz") as tar:
        write(tmp_path, ((each.name, tar.extractfile(each).read()) for each in tar if each.isreg()))
    monkeypatch.chdir(tmp_path)


def test_the_marks_adjustments_and_reasons_survive(capsys):
    before, adjustments = rows(), Path("results/adjustments.csv").read_bytes()
    assert [row["total"] for row in before] == ["97.5", "98", ""]

    assert main(["class", "download.zip", "--out", "results"]) == 0

    assert not Path("results/earlier").exists()
    assert "Marks that moved" not in capsys.readouterr().out
    assert [{name: row[name] for name in before[0]} for row in rows()] == before
    assert Path("results/adjustments.csv").read_bytes() == adjustments
    folder = Path("results/students", before[0]["folder"])
    score = json.loads((folder / "score.json").read_bytes())
    assert (score["seed"], score["levels"]["C"]["automatic_score"]) == (7, 100)
    assert "Late, by a day" in (folder / "feedback.html").read_text("utf-8")
    assert (folder / "files/solitaire/deck.py").exists()


def test_its_attempts_are_followed_when_a_renamed_student_hands_in_again(term, kit):
    report = Path("results/students/student2sample-1002/feedback.html").read_bytes()
    Path("results/adjustments.csv").write_text("student,level,points,reason\n1002,C,-1,Style\n")
    said = term.run(write(Path("new.zip"), [("renamedsample_1002_900_hw.zip", level_c(kit, 2))]))
    assert "student2sample-1002: adjustment-old" in said
    assert "student2sample-1002: C 98 to 99" in said
    assert [page.read_bytes() for page in Path("results/earlier").rglob("*.html")] == [report]
