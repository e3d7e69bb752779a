"""The sums in a score: level marks, passes, the total and the letter."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import takewhile

from cardlab.score.model import Adjustment, LevelScore, Score, TestScore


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
    climbed = list(takewhile(lambda name: name in passed, score["kit"]["ladder"]))
    return {
        **score,
        "letter": climbed[-1] if climbed else None,
        "score": exact_sum(level["score"] for level in levels.values()),
        "max_score": exact_sum(level["max_score"] for level in levels.values()),
        "levels": levels,
    }


def ladder_of(score: Score) -> list[str]:
    """The letters that can be reached. The ladder ends below the first level that is not set."""
    return list(takewhile(lambda name: name in score["levels"], score["kit"]["ladder"]))


def is_left_out(level: LevelScore) -> bool:
    """Whether the level's files are absent, or are still the stubs."""
    return all(test["outcome"] == "not_started" for test in level["tests"])


def waived_tests(level: LevelScore) -> set[str]:
    return {each["waives"] for each in level["adjustments"] if "waives" in each}


def barring_tests(level: LevelScore) -> list[TestScore]:
    """The required tests that keep the level from passing.

    A test that never saw the work, as when a file is misnamed, bars nothing once the instructor has
    marked that work: by adjusting a level that was left out, or by raising one to full marks.
    """
    was_raised = level["score"] > level["automatic_score"]
    marked_by_hand = was_raised and (is_left_out(level) or level["score"] == level["max_score"])
    barring = []
    for test in level["tests"]:
        if test["required"] and test["outcome"] != "passed":
            absent = test["file"] in level.get("missing_files", ())
            saw_no_work = absent or test["outcome"] == "not_started"
            if test["id"] not in waived_tests(level) and not (marked_by_hand and saw_no_work):
                barring.append(test)
    return barring


def _level_totals(level: LevelScore, adjustments: list[Adjustment]) -> LevelScore:
    costs = (-mend["cost"] for mend in level.get("mends", ()))
    automatic = exact_sum([*(test["score"] for test in level["tests"]), *costs])
    adjustments = list(_with_waived_points(adjustments, level))
    adjusted = exact_sum([automatic, *(adjustment["points"] for adjustment in adjustments)])
    points = min(max(adjusted, 0), level["max_score"])
    level = {**level, "score": points, "automatic_score": automatic, "adjustments": adjustments}
    has_a_mark = level["status"] == "graded" or points > 0
    passed = has_a_mark and points >= level["pass_mark"] and not barring_tests(level)
    return {**level, "passed": passed}


def _with_waived_points(adjustments: list[Adjustment], level: LevelScore) -> Iterator[Adjustment]:
    """A waiver gives back what its test lost, either by failing or by needing a mend."""
    tests = {test["id"]: test for test in level["tests"]}
    waived: set[str] = set()
    for adjustment in adjustments:
        if not (test := tests.get(adjustment.get("waives", ""))):
            yield adjustment
            continue
        cost_before = _cost_of_mends(level, waived)
        waived.add(test["id"])
        refund = exact_sum([cost_before, -_cost_of_mends(level, waived)])
        points = exact_sum([test["max_score"], -test["score"], refund])
        waiver: Adjustment = {**adjustment, "points": points, "title": test["title"]}
        yield {**waiver, "refund": refund} if refund else waiver


def _cost_of_mends(level: LevelScore, waived: Container[str]) -> float:
    """What the level's mends cost. None costs more than it wins in tests that still count."""
    costs = []
    for mend in level.get("mends", ()):
        won = [test for test in level["tests"] if test["id"] in mend.get("tests", ())]
        counting = exact_sum(test["max_score"] for test in won if test["id"] not in waived)
        is_waived = any(test["id"] in waived for test in won)
        costs.append(min(mend["cost"], counting) if is_waived else mend["cost"])
    return exact_sum(costs)
