"""Gives each outcome its points and its hint."""

from collections.abc import Sequence
from typing import cast

from cardlab import __version__
from cardlab.kit.model import LEVEL_POINTS, Criterion, Kit, Level
from cardlab.marking.model import ChargedMend, Outcome, Results
from cardlab.runtime.recording.trace import Trace
from cardlab.score.model import (
    SCHEMA,
    LevelScore,
    LineChange,
    MendScore,
    Score,
    TestScore,
    TraceRow,
    TraceScore,
)
from cardlab.score.problems import first_test
from cardlab.score.totals import exact_sum, with_totals
from cardlab.stage.model import Submission

_MOST_CHANGES = 20  # listed for one mend; a change of indentation may touch every line
_ABOUT_VALUES = {"ArithmeticError", "LookupError", "ValueError", "StopIteration"}


def score_of(
    submission: Submission, results: Results, kit: Kit, levels: Sequence[Level], seed: int
) -> Score:
    unsummed: Score = {
        "schema": SCHEMA,
        "student": {"name": submission.student_name, "id": submission.student_id},
        "letter": None,
        "score": 0,
        "max_score": 0,
        "levels": {level.name: _level(level, results, submission) for level in levels},
        "notices": [
            {"code": notice.code, "message": notice.message, "review": notice.review}
            for notice in submission.notices + results.notices
        ],
        "submission": {"name": submission.name, "digest": submission.digest},
        "kit": {
            "version": __version__,
            "digest": kit.digest,
            "ladder": [level.name for level in kit.levels if level.letter],
        },
        "seed": seed,
        "python": results.python,
        "isolation": list(results.isolation),
    }
    return with_totals(unsummed, {})


def _level(level: Level, results: Results, submission: Submission) -> LevelScore:
    outcomes = results.outcomes.get(level.name)
    tests = [_test(test, outcomes[test.id]) for test in level.criteria] if outcomes else []
    if level.suite:
        tests = [{**test, "excerpt": True} for test in tests]
    scored: LevelScore = {
        "title": level.title,
        "status": "graded" if outcomes else "missing",
        "score": 0,
        "automatic_score": 0,
        "adjustments": [],
        "max_score": LEVEL_POINTS,
        "pass_mark": exact_sum([level.pass_mark]),
        "passed": False,
        "fix_first": first_test(tests, {test.id: test.judges for test in level.criteria}),
        "tests": tests,
        "mends": [_mend(each) for each in results.mends.get(level.name, ())],
    }
    work = submission.work.get(level.assignment)
    if outcomes and work and (missing := [f for f in level.files if f not in work.sources]):
        scored["missing_files"] = missing
    return scored


def _mend(charged: ChargedMend) -> MendScore:
    mend = charged.mend
    changes: list[LineChange] = [
        {"file": c.file, "line": c.line, "before": c.before[:300], "after": c.after[:300]}
        for c in mend.changes[:_MOST_CHANGES]
        if mend.kind != "left-out"
    ]
    cost = exact_sum([charged.cost])
    return {"about": mend.about, "cost": cost, "changes": changes, "tests": list(charged.tests)}


def _trace(trace: Trace) -> TraceScore:
    return {"title": trace.title, "rows": [cast(TraceRow, row._asdict()) for row in trace.rows]}


def _needs_its_hint(outcome: Outcome) -> bool:
    """Whether to show the rubric's hint. It misleads beside a failure that any case would meet."""
    if outcome.status != "failed":
        return outcome.status != "passed"
    if outcome.trouble and outcome.trouble.frames and _ABOUT_VALUES & set(outcome.trouble.bases):
        return True
    return not (outcome.crashed or outcome.cause)


def _test(criterion: Criterion, outcome: Outcome) -> TestScore:
    passed, points, place = outcome.status == "passed", exact_sum([criterion.points]), outcome.place
    return {
        "id": criterion.id,
        "title": outcome.title,
        "outcome": outcome.status,
        "score": points if passed else 0,
        "max_score": points,
        "required": criterion.required,
        "file": criterion.file,
        "message": outcome.message,
        "cause": outcome.cause,
        "hint": criterion.hint if _needs_its_hint(outcome) else "",
        "code": outcome.code,
        "expected": outcome.expected,
        "actual": outcome.actual,
        "location": {"file": place.file, "line": place.line, "text": place.text} if place else None,
        "difference": outcome.difference,
        "trace": _trace(outcome.trace) if outcome.trace else None,
        "note": outcome.note,
        "exhibit": outcome.exhibit,
    }
