"""What a kit's questions are about: the calls of levels/quiz.py, or else those of its tests."""

import runpy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from cardlab.errors import UnusableInput
from cardlab.kit.calls import calls_in_tests
from cardlab.kit.model import Kit, Level
from cardlab.runtime.questions.model import Case

_FEWEST_CASES, _CASES_IN_ALL = 6, 18


@dataclass(frozen=True)
class Topic:
    """One function or script that is asked about."""

    assignment: str
    note: str  # What a reader must know of the provided code.
    make_case: Callable[[Random], Case]

    def cases(self, random: Random, topics: int) -> list[Case]:
        """The fewer `topics` there are, the more cases each needs."""
        return [self.make_case(random) for _ in range(max(_FEWEST_CASES, _CASES_IN_ALL // topics))]


def read_topics(kit: Kit, levels: Sequence[Level], for_practice: bool = False) -> list[Topic]:
    """What to ask about. Students receive cases `for_practice`, so none is a hidden test's."""
    path = kit.root / "levels/quiz.py"
    if not path.exists():
        folders = ["public"] if for_practice else ["public", "hidden"]
        return [
            Topic(level.assignment, "", make_case)
            for level in levels
            for make_case in calls_in_tests(
                [file for each in folders for file in sorted(level.folder.glob(f"{each}/*.py"))],
                kit.assignments[level.assignment],
            )
        ]
    try:
        names = runpy.run_path(str(path))
        calls, notes = dict(names["CALLS"]), dict(names.get("NOTES", {}))
        return [
            Topic(each.assignment, str(notes.get(each.assignment, "")), partial(_case, path, make))
            for each in levels
            for make in calls.get(each.name, ())
        ]
    except Exception as error:
        raise _refusal(path, error) from error


def practice_topics(kit: Kit, level: Level) -> list[dict[str, object]]:
    """The cases that students practise on. Their seed is never that of a quiz's sheet."""
    random = Random("practice")
    return [
        {"note": each.note, "cases": each.cases(random, 1)}
        for each in read_topics(kit, [level], for_practice=True)
    ]


def _case(path: Path, make: Callable[[Random], Any], random: Random) -> Case:
    try:
        made = make(random)
        code, typed = (made, ()) if isinstance(made, str) else made
        compile(code, "its call", "exec")
        return Case(code.strip(), [str(each) for each in typed])
    except Exception as error:
        raise _refusal(path, error) from error


def _refusal(path: Path, error: Exception) -> UnusableInput:
    return UnusableInput(
        f"{path} does not work ({type(error).__name__}: {error}). Its CALLS should give each "
        "level's name a list of functions, each of which returns lines of Python; correct it."
    )
