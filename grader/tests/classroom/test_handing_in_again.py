"""Only the assignment that has changed is marked again, and the score is the same as ever."""

import json
from pathlib import Path

import pytest
from edits import appended, replaced, without
from sample_class import write

from cardlab.classroom.worker import Worker
from cardlab.commands.main import main


@pytest.fixture
def hand_in(in_this_process, kit, remembering_grader, tmp_path, monkeypatch):
    """Gives the score, and the assignments that were marked for it."""
    marked = []

    class Grader:
        def grade(self, submission):
            marked.extend(submission.work)
            return remembering_grader.grade(submission, kit.choose(["C", "acey"]))

    def hand_in(files, *options, out="results"):
        marked.clear()
        write(Path("class.zip"), ((f"ada/{path}", data) for path, data in files.items()))
        assert main(["class", "class.zip", "--out", out, *options]) == 0
        (score,) = Path(out).glob("students/*/score.json")
        return json.loads(score.read_bytes()), sorted(marked)

    monkeypatch.setattr(Worker, "_grader", Grader())
    monkeypatch.chdir(tmp_path)
    return hand_in


BOTH = ["acey_deucey", "solitaire"]


def test_only_what_changed_is_marked(hand_in, solution_files):
    first = replaced(solution_files, "deck.py", "pop(0)", "pop()")
    second = replaced(first, "acey_deucey.py", "return -3", "return -2")
    assert hand_in(first)[1] == BOTH
    score, marked = hand_in(second)
    assert marked == ["acey_deucey"]
    assert score == hand_in(second, out="afresh")[0]
    assert hand_in(without(second, "readme.txt"))[1] == []
    assert hand_in(first, "--seed", "1")[1] == BOTH


def test_a_notice_is_not_lost(hand_in, solution_files):
    crashing = appended(solution_files, "deck.py", "1 / 0\n")
    hand_in(crashing)
    score, _ = hand_in(appended(crashing, "acey_deck.py", "DRAFT = 2\n"))
    assert [notice["code"] for notice in score["notices"]] == ["would-crash"]
