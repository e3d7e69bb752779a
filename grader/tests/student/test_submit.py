"""From the students' zip to a grade."""

import os
import sys
import zipfile

import pytest

from cardlab.commands.main import main
from cardlab.intake.read import read_upload
from cardlab.stage.pick import stage

WORK = [
    "acey_deucey/acey_card.py",
    "acey_deucey/acey_deck.py",
    "acey_deucey/acey_deucey.py",
    "readme.txt",
    "solitaire/card.py",
    "solitaire/deck.py",
    "solitaire/rank.py",
    "solitaire/solitaire.py",
    "solitaire/sorted_card_deck.py",
    "solitaire/suit.py",
    "solitaire/test_sorted_card_deck.py",
]


def submitted(course):
    with zipfile.ZipFile(course.root / "submission.zip") as archive:
        return sorted(archive.namelist())


@pytest.mark.parametrize("version", ["this", "3.9"])
def test_round_trip(version, empty, tmp_path, solution_files, kit, grader):
    python = sys.executable if version == "this" else os.environ.get("CARDLAB_PYTHON39")
    if not python:
        pytest.skip("CARDLAB_PYTHON39 does not name a Python 3.9 that has pytest")
    assert main(["handout", "--out", str(tmp_path / "cards.zip")]) == 0
    zipfile.ZipFile(tmp_path / "cards.zip").extractall(empty.root)
    if version == "3.9":
        assert empty.run("--version", python=python).text.startswith("Python 3.9.")
    assert empty.check(python=python).text.count("]  not started") == 4

    done = empty.write(solution_files).check("submit", python=python)
    assert done.returncode == 0
    assert done.text.count("all checks pass") == 4
    assert submitted(empty) == WORK
    assert all(name in done.text for name in WORK)
    score = grader.grade(stage(read_upload([empty.root / "submission.zip"]), kit))
    assert (score["score"], score["letter"], score["notices"]) == (400, "A", [])
    assert score["student"] == {"name": "Sample Student", "id": "sample001"}


@pytest.mark.parametrize(
    ("readme", "lacking"),
    [("Name:\nID:\n", "no Name and no ID"), ("Name:\nID: sample001\n", "no Name yet")],
)
def test_an_unfilled_readme_stops_it(fresh, readme, lacking):
    done = fresh.write({"readme.txt": readme}).check("submit")
    assert done.returncode == 2
    assert lacking in done.text
    assert not (fresh.root / "submission.zip").exists()


def test_it_packs_what_the_program_needs_and_lists_the_rest(solved):
    solved.edit("solitaire/deck.py", "import random\n", "import random\nimport mine, shared\n")
    solved.edit("solitaire/deck.py", '", ".join', '__import__("un" + "seen").COMMA.join')
    needed = {
        "solitaire/mine.py": "import fixed_deck\nfrom tools.deep import A  # and unseen",
        "solitaire/tools/deep.py": "A = 1",
        "solitaire/unseen.py": "COMMA = ', '",
        "acey_deucey/rules.txt": "Aces are high.",
        "shared.py": "",
    }
    readme = "name:\r\n  Sampl\u00e9 Student\r\nStudent ID = sample7".encode("utf-16")
    solved.write(needed | {"readme.txt": readme})
    done = solved.write({"solitaire/scratch.py": "", "solitaire/me.png": b"\x89PNG\0"}).check(
        "submit"
    )
    assert submitted(solved) == sorted([*WORK, *needed])
    assert "for Sampl\u00e9 Student, ID sample7." in done.text
    assert "text files: solitaire/me.png solitaire/scratch.py The checks" in done.words
    assert "The public checks point to the letter A." in done.words
    assert "Remember: The marking tries your tests on four more faults" in done.words


def test_it_says_what_a_failing_step_does_to_the_letter(solved):
    solved.edit("solitaire/solitaire.py", "is_red(first) == ", "is_red(first) and ")
    solved.edit("solitaire/deck.py", "n < 0 or ", "")
    assert (
        "Level B cannot pass while the step play_turn: rule 5 is not right. The public checks "
        "point to the letter C. Level A gives its letter only once level B passes."
    ) in solved.check("submit").words


@pytest.mark.parametrize(
    "path", ["solitaire/card2.py", "solitaire/card.py.txt", "card.py", "solitaire/mine.py"]
)
def test_work_under_another_name_is_found_and_packed(fresh, solution_files, path):
    work = {path: solution_files["solitaire/card.py"], "readme.txt": solution_files["readme.txt"]}
    done = fresh.write(work).check("submit")
    assert f"{path} looks like your work on solitaire/card.py, which is untouched" in done.words
    assert path in submitted(fresh)
