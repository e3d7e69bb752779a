"""The checks, as check.py runs them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardlab.checker.advice import notes_on_files, warnings_on_code
from cardlab.checker.checks import check
from cardlab.checker.course import CourseFolder, LevelManifest
from cardlab.checker.results import (
    DONE,
    NOT_STARTED,
    UNCHECKED,
    WAITING,
    WRONG,
    FailedCheck,
    StepResult,
    forecast,
    next_result,
    place_of_step,
    task_of,
)
from cardlab.runtime.explain import Explanation
from cardlab.workbench.bridge.pacing import at_this_computers_pace
from cardlab.workbench.bridge.protocol import Json, Tell
from cardlab.workbench.bridge.showing import failure_json

_STATES = {
    DONE: "done",
    WRONG: "wrong",
    WAITING: "waiting",
    NOT_STARTED: "not-started",
    UNCHECKED: "unchecked",
}


def check_levels(course: CourseFolder, tell: Tell, levels: list[str]) -> Json:
    reply = {}
    for level in map(course.level, levels):
        results = _results(course, [level], tell)
        following = next_result(course, results)
        if any(result.comes_first for result in results):
            # The records are of a mended copy, whose lines are not those in the editor.
            for result in results:
                result.failed = result.failed and replace(result.failed, record=None)
        reply[level.name] = {
            "next": results.index(following) if following else None,
            "steps": [_step_json(course, result) for result in results],
            "warnings": _warnings(course, [level], results),
        }
    return reply


def warnings_on_files(course: CourseFolder, tell: Tell) -> list[str]:
    """The warnings that need no checks to be run, and so can be shown before handing in."""
    return _warnings(course, course.levels, [])


def review(course: CourseFolder, tell: Tell) -> Json:
    """The summary that is shown on handing in. The checks run on just the files in the zip."""
    results = _results(course, course.levels, tell)
    progress = []
    for level in course.levels:
        done = sum(result.state == DONE for result in results if result.step.level == level.name)
        progress.append(f"{level.name}: {level.title}, {done} of {len(level.steps)} steps done")
    return {
        "levels": progress,
        "outlook": " ".join(forecast(course, results)),
        "warnings": _warnings(course, course.levels, results),
    }


def _results(course: CourseFolder, levels: Sequence[LevelManifest], tell: Tell) -> list[StepResult]:
    steps = [step for level in levels for step in level.steps]
    with at_this_computers_pace():
        return check(course, steps, lambda result: tell(result.step.title))


def _warnings(
    course: CourseFolder, levels: Sequence[LevelManifest], results: list[StepResult]
) -> list[str]:
    found = [warning for result in results for warning in result.warnings]
    return [*notes_on_files(course, levels), *found, *warnings_on_code(course, levels)]


def _step_json(course: CourseFolder, result: StepResult) -> Json:
    step = result.step
    about = {NOT_STARTED: task_of(course, step), UNCHECKED: "See to the earlier problem first."}
    failed = result.failed or FailedCheck(Explanation(about.get(result.state, "")))
    # A wrong answer has no line to blame, so the page points to the step's function.
    place = failed.explanation.place or place_of_step(course, step)
    failed = replace(failed, explanation=replace(failed.explanation, place=place))
    return {
        **failure_json(course, course.level(step.level).assignment, failed),
        "state": _STATES[result.state],
        "words": "not checked" if result.state == UNCHECKED else result.state,
        "notes": result.notes + (result.reminders if result.state == DONE else []),
    }
