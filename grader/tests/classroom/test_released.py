"""A results folder as version 0.1 wrote it still opens whole.

released/results.tar.xz holds a Canvas download of three sample students, and what that version made
of it with `--level C --seed 7 --adjustments FILE`. The third student's zip is damaged.
"""

import csv
import json
import tarfile
from pathlib import Path

from sample_class import write

from cardlab.commands.main import main


def rows():
    with Path("results/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_marks_adjustments_and_reasons_survive(tmp_path, monkeypatch, capsys):
    with tarfile.open(Path(__file__).parents[1] / "released/results.tar.xz") as tar:
        write(tmp_path, ((each.name, tar.extractfile(each).read()) for each in tar if each.isreg()))
    monkeypatch.chdir(tmp_path)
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
