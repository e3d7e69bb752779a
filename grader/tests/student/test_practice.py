"""`check.py practice`, on a student's own folder."""

import io

import pytest
from sample_class import solution, write

from cardlab.checker.course import read_course
from cardlab.checker.practice import exercises
from cardlab.checker.terminal import practice
from cardlab.checker.terminal.command import main
from cardlab.kit.load import content_files


@pytest.fixture
def folder(kit, tmp_path):
    starter = kit.root / "starter"
    write(
        tmp_path / "work",
        [(p.relative_to(starter).as_posix(), p.read_bytes()) for p in content_files(starter)],
    )
    return tmp_path / "work"


def test_each_answer_is_judged_and_shown_only_afterwards(kit, folder, monkeypatch, capsys):
    for path, data in solution(kit).items():
        (folder / path).write_bytes(data)
    course = read_course(folder)
    chosen = exercises(course, course.levels, seed=3)
    assert len({each.question.kind for each in chosen}) >= 3
    monkeypatch.setattr(practice.random, "getrandbits", lambda bits: 3)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{chosen[0].question.answer}\nno idea\n\n\n\n"))
    assert main(str(folder), ["practice"]) == 0
    first, second, *_, last = capsys.readouterr().out.split("or press Enter to see it: ")
    assert "what each line did" not in first and second.startswith("Right.")
    assert (
        last.startswith(f"The answer is {chosen[-1].question.answer}.") and "1 of 5 right" in last
    )


@pytest.mark.parametrize(("level", "said"), [("B", "too little to ask"), ("C", "Try level B")])
def test_it_says_why_there_is_nothing_to_ask(folder, capsys, level, said):
    assert main(str(folder), [level, "practice"]) == 2
    assert said in capsys.readouterr().out
