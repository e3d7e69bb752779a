"""The sums in a score: level marks, passes, the total and the letter."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import takewhile

from cardlab.score.model import Adjustment, LevelScore, Score


def exact_sum(values: Iterable[float | Decimal]) -> float:
    """The sum as a person would write it: 0.1 + 0.2 is 0.3, and 100.0 is 100."""
    total = sum((Decimal(str(value)) for value in values), Decimal())
    return int(total) if total == int(total) else float(total)


def with_totals(score: Score, adjustments: Mapping[str, Sequence[Adjustment]]) -> Score:
    """`score` with these adjustments (by level) in place of any it had, and every sum redone."""
    levels = {
        name: _level_totals(level, list(adjustments.get(name, ())))
        for name, level in score["levels"].items()
    }
    passed = {name for name, level in levels.items() if level["passed"]}
    climbed = list(takewhile(passed.__contains__, score["kit"]["ladder"]))
    return {
        **score,
        "letter": climbed[-1] if climbed else None,
        "score": exact_sum(level["score"] for level in levels.values()),
        "max_score": exact_sum(level["max_score"] for level in levels.values()),
        "levels": levels,
    }


def _level_totals(level: LevelScore, adjustments: list[Adjustment]) -> LevelScore:
    costs = (-mend["cost"] for mend in level.get("mends", ()))
    automatic = exact_sum([*(test["score"] for test in level["tests"]), *costs])
    adjustments = [_with_waived_points(adjustment, level) for adjustment in adjustments]
    waived = {adjustment.get("waives") for adjustment in adjustments}
    counted = [test for test in level["tests"] if test["id"] not in waived]
    adjusted = exact_sum([automatic, *(adjustment["points"] for adjustment in adjustments)])
    points = min(max(adjusted, 0), level["max_score"])
    barred = any(test["required"] and test["outcome"] != "passed" for test in counted)
    return {
        **level,
        "score": points,
        "automatic_score": automatic,
        "adjustments": adjustments,
        "passed": level["status"] == "graded" and points >= level["pass_mark"] and not barred,
    }


def _with_waived_points(adjustment: Adjustment, level: LevelScore) -> Adjustment:
    """A waiver gives back what its test lost, which is nothing once a new attempt passes it."""
    for test in level["tests"]:
        if test["id"] == adjustment.get("waives"):
            lost = exact_sum([test["max_score"], -test["score"]])
            return {**adjustment, "points": lost, "title": test["title"]}
    return adjustment
