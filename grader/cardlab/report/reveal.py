"""How much of a score a student is shown: the one place where --feedback is applied."""

from typing import Any, cast

from cardlab.score.model import KitRecord, LevelScore, Score, TestScore
from cardlab.score.totals import barring_tests, ladder_of, waived_tests

_CASE = {"message": "", "code": "", "expected": "", "actual": "", "difference": "", "trace": None}
_HELP = {"cause": "", "hint": "", "location": None, "note": "", "exhibit": ""}
_BLANKED: dict[str, dict[str, Any]] = {"full": {}, "hints": _CASE, "titles": _CASE | _HELP}
_ABOUT_THE_MACHINE = {"reduced-isolation"}  # notices that only the instructor can act on


def revealed(score: Score, feedback: str) -> Score:
    """A copy of `score` without what this choice of settings.FEEDBACK holds back."""
    levels = {name: _level(level, feedback) for name, level in score["levels"].items()}
    notices = [notice for notice in score["notices"] if notice["code"] not in _ABOUT_THE_MACHINE]
    kit: KitRecord = {**score["kit"], "ladder": ladder_of(score)}
    return {**score, "levels": levels, "notices": notices, "kit": kit}


def _level(level: LevelScore, feedback: str) -> LevelScore:
    if feedback == "score":
        return {**level, "tests": [], "fix_first": None, "mends": []}
    # A waived test is no longer the student's to fix, and its adjustment names it.
    waived = waived_tests(level)
    counted = [test for test in level["tests"] if test["id"] not in waived]
    unfinished = (test["id"] for test in counted if test["outcome"] != "passed")
    fix_first = next(unfinished, None) if level["fix_first"] in waived else level["fix_first"]
    tests = [cast(TestScore, {**test, **_BLANKED[feedback]}) for test in counted]
    barring = {test["id"] for test in barring_tests(level)}
    for test in tests:
        if test["outcome"] != "passed":
            test["required"] = test["id"] in barring
    mends = level.get("mends", [])
    if feedback == "titles":  # It shows none of the student's own lines.
        mends = [{**mend, "changes": []} for mend in mends]
    return {**level, "tests": tests, "fix_first": fix_first, "mends": mends}
