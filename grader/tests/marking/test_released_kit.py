"""A kit that version 0.1 copied out still works. released/kit.tar.xz lacks only its examples/."""

import subprocess
import sys
import tarfile
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from edits import FULL, failed, marks
from sample_class import write

from cardlab.commands.main import main
from cardlab.grading import Grader
from cardlab.kit.load import load_kit
from cardlab.run.channel import Reply, Trouble
from cardlab.run.driver import show
from cardlab.run.own_tests import Trial
from cardlab.run.runner import Runner
from cardlab.settings import Settings
from cardlab.verify.checks import solution
from cardlab.verify.faults import read_faults


@pytest.fixture
def old_kit(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "released/kit.tar.xz") as tar:
        files = ((each.name, tar.extractfile(each).read()) for each in tar if each.isreg())
        write(tmp_path / "kit", files)
    return load_kit(tmp_path / "kit")


def test_it_grades(old_kit):
    (fault,) = (each for each in read_faults(old_kit) if each.name == "rule_5_only_red")
    with Grader(old_kit, Settings()) as grader:
        assert marks(grader.grade(solution(old_kit))) == FULL
        score = grader.grade(solution(old_kit, fault), old_kit.choose(["B"]))
    assert failed(score, "B") >= {"rule[5]"} and not score["levels"]["B"]["passed"]


def test_it_builds_a_handout_whose_checks_work(old_kit, tmp_path):
    assert main(["handout", "--kit", str(old_kit.root), "--out", str(tmp_path / "out.zip")]) == 0
    with zipfile.ZipFile(tmp_path / "out.zip") as handout:
        handout.extractall(tmp_path / "work")

    def check():
        command = [sys.executable, tmp_path / "work/check.py"]
        return subprocess.run(command, capture_output=True, text=True).stdout

    assert check().count("]  not started") == 4
    for name, assignment in old_kit.assignments.items():
        for file, text in assignment.solution.items():
            (tmp_path / "work" / name / file).write_text(text)
    assert check().count("]  all checks pass") == 4


def test_its_hidden_tests_can_still_show_a_value():
    assert show([{"object": "a thing"}, "text"]) == "[a thing, 'text']"


def test_its_hidden_tests_can_still_name_what_the_fixture_gives():
    assert Reply(trouble=Trouble("exception", type="IndexError")).trouble.type == "IndexError"
    assert Trial(1, (), frozenset({"fault"}), None).caught == {"fault"}


def test_a_script_can_still_get_outcomes_without_a_score(old_kit):
    with closing(Runner(old_kit, Settings())) as runner:
        results = runner.run(solution(old_kit), old_kit.choose(["B"]), 0)
    assert {outcome.status for outcome in results.outcomes["B"].values()} == {"passed"}
