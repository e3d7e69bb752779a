"""When a step fails, looks for a slip that the marking would mend, and names it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Callable

from cardlab.checker.course import CourseFolder, Step
from cardlab.checker.results import DONE, NOT_STARTED, WRONG, FailedCheck, StepResult
from cardlab.checker.work import work_in
from cardlab.runtime import outline
from cardlab.runtime.mending.mend import (
    Failure,
    Mend,
    Mends,
    Suspect,
    applied,
    mistakes_in,
    together,
)
from cardlab.runtime.mending.suspects import explain_mend, find_suspects
from cardlab.runtime.mending.trying import Verdict, find_mends, shown

_MOST_ROUNDS = 8
_OF_THE_COPY = "This check was run on a copy of your program with its slips of typing corrected."

Check = Callable[[CourseFolder, Sequence[Step]], list[StepResult]]


def name_slips(
    course: CourseFolder, assignment: str, results: Sequence[StepResult], check: Check
) -> None:
    """Changes `results` if a mend helps.

    The step that has the slip fails and names it. Every other step gets the result that it has
    in the mended program.
    """
    program = work_in(course, assignment).program
    in_doubt = [result for result in results if result.state not in (DONE, NOT_STARTED)]
    wrong = [replace(result) for result in in_doubt if result.state == WRONG]
    if not wrong:
        return

    @cache
    def propose(mends: Mends) -> list[Suspect]:
        return find_suspects(replace(program, sources=applied(program.sources, mends)))

    @cache
    def results_with(mends: Mends) -> list[StepResult]:
        mended = applied(program.sources, mends)
        files = {f"{assignment}/{file}": text.encode() for file, text in mended.items()}
        return check(CourseFolder({**course.files, **files}), [result.step for result in in_doubt])

    def judge(mends: Mends) -> Verdict:
        trial = results_with(mends) if mends else in_doubt
        failures = [_failure(each) for each in trial if each.state == WRONG]
        # A step may have a second mistake, so getting past a missing name counts for a little.
        missing = sum(bool(each.trouble and each.trouble.name) for each in trial)
        return Verdict(sum(each.state == DONE for each in trial) - missing / 100, failures)

    mends = find_mends(propose, judge, _MOST_ROUNDS)
    if not mends:
        limits = (each.limit for each in shown(propose(()), judge(()).failures) if each.limit)
        next(each for each in in_doubt if each.state == WRONG).notes.extend(limits)
        return
    for result, mended in zip(in_doubt, results_with(mends)):
        if mended.state == WRONG and mended.failed != result.failed:
            mended.notes.append(_OF_THE_COPY)
        # The copy's warnings would repeat the program's own, or name lines that have moved.
        vars(result).update(vars(mended), warnings=result.warnings)
    first = mistakes_in(mends)[0]  # the student is shown one mistake at a time
    mend = together(first, program.sources, applied(program.sources, mends))
    failing = [result.step for result in wrong]
    at_fault = _steps_with(mend, applied(program.sources, [mend]), results, failing) or [
        result for result in in_doubt if result.step == wrong[0].step
    ]
    if mend.kind == "left-out":
        failed = next(filter(None, (each.failed for each in wrong)))
    else:
        failed = FailedCheck(explain_mend(mend, program, is_sure=at_fault[0].state == DONE))
    at_fault[0].state, at_fault[0].failed, at_fault[0].comes_first = WRONG, failed, True
    at_fault[0].notes = []


def _failure(result: StepResult) -> Failure:
    said = result.failed.explanation.message if result.failed else ""
    failure = Failure(result.step.file, (result.step.name,), said)
    return failure.with_trouble(result.trouble) if result.trouble else failure


def _steps_with(
    mend: Mend, sources: dict[str, str], results: Sequence[StepResult], failing: Sequence[Step]
) -> list[StepResult]:
    """The steps of the function that is mended. Those that were failing come first."""
    change = mend.changes[0]
    function = outline.definition_at(sources[change.file], change.line)
    where = change.file, function.name if function else ""
    steps = [result for result in results if (result.step.file, result.step.name) == where]
    return sorted(steps, key=lambda result: result.step not in failing)
