"""How much of a score a student is shown: the one place where --feedback is applied."""

from typing import Any, cast

from cardlab.score.model import LevelScore, Score, TestScore

_CASE = {"message": "", "code": "", "expected": "", "actual": ""}
_HELP = {"hint": "", "location": None, "note": "", "exhibit": ""}
_BLANKED: dict[str, dict[str, Any]] = {"full": {}, "hints": _CASE, "titles": _CASE | _HELP}
_ABOUT_THE_MACHINE = {"reduced-isolation"}  # notices that only the instructor can act on


def revealed(score: Score, feedback: str) -> Score:
    """A copy of `score` without what this choice of settings.FEEDBACK holds back."""
    levels = {name: _level(level, feedback) for name, level in score["levels"].items()}
    notices = [notice for notice in score["notices"] if notice["code"] not in _ABOUT_THE_MACHINE]
    return {**score, "levels": levels, "notices": notices}


def _level(level: LevelScore, feedback: str) -> LevelScore:
    if feedback == "score":
        return {**level, "tests": [], "fix_first": None}
    tests = [cast(TestScore, {**test, **_BLANKED[feedback]}) for test in level["tests"]]
    return {**level, "tests": tests}
