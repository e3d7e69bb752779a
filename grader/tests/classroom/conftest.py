import csv
from contextlib import ExitStack
from pathlib import Path

import pytest

from cardlab.classroom import run
from cardlab.classroom.worker import Worker
from cardlab.commands.main import main


class InThisProcess(ExitStack):
    def __init__(self, worker, _size):
        super().__init__()
        self._worker = self.enter_context(worker)

    def map(self, function, jobs):
        return ((job, function(self._worker, job)) for job in jobs)


@pytest.fixture(scope="session")
def known_scores():
    return {}


@pytest.fixture
def in_this_process(monkeypatch):
    monkeypatch.setattr(run, "Pool", InThisProcess)


@pytest.fixture
def quick_grading(in_this_process, monkeypatch, kit, grader, known_scores):
    """Level C is graded in this process, and each program only once in a session."""

    class Grader:
        def grade(self, submission):
            work = repr(submission.work)
            if work not in known_scores:
                known_scores[work] = grader.grade(submission, kit.choose(["C"]))
            record = {"name": submission.name, "digest": submission.digest}
            return known_scores[work] | {"submission": record}

    monkeypatch.setattr(Worker, "_grader", Grader())


@pytest.fixture
def term(quick_grading, tmp_path, monkeypatch, capsys):
    """`grade class` in a folder of its own."""

    class Term:
        def run(self, *words, status=0):
            assert main(["class", "--out", "results", *map(str, words)]) == status
            return "".join(capsys.readouterr())

        def column(self, name, file="results/grades.csv"):
            with Path(file).open(encoding="utf-8-sig", newline="") as lines:
                return [row[name] for row in csv.DictReader(lines)]

    monkeypatch.chdir(tmp_path)
    return Term()
