"""Runs a student's program, their own tests, or a game for them to watch."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from cardlab.checker.course import MACHINERY, CannotCheck, CourseFolder
from cardlab.checker.plugin import OwnTests, TestedProgram, run_pytest
from cardlab.checker.results import FailedCheck
from cardlab.checker.work import given_paths, work_in
from cardlab.runtime import loop_guard
from cardlab.runtime.explain import explain
from cardlab.runtime.program import GuardedProgram, Program
from cardlab.runtime.replacing import replaced
from cardlab.workbench.bridge.replaying import ReplayedProgram, repeatable
from cardlab.workbench.bridge.showing import Json, Tell, failure_json

# A student's own simulation may take longer than a check does, and the page has a Stop button.
_SECONDS_TO_RUN = 20.0
_STRAYED = (
    "The game cannot go on here. After each answer, the workbench runs your program again from its "
    "start, and this time it printed something else. That happens when it depends on id(), or on "
    "another value that changes from run to run. Check is not affected."
)


def run(
    course: CourseFolder, tell: Tell, path: str, answers: list[str], seed: int, seen: str = ""
) -> Json:
    assignment, file = _split(course, path)
    failure = None
    with _folder_of(course, assignment) as folder:
        program = ReplayedProgram(_whole_program(course, assignment), folder, answers, seen, tell)
        with repeatable(seed), replaced([(loop_guard, "LIMIT", _SECONDS_TO_RUN)]):
            try:
                program.run(file)
            except SystemExit as ending:
                if isinstance(ending.code, str):
                    program.echo(f"{ending.code}\n")
            except BaseException as error:
                if program.asking is None:
                    failure = _failure(course, assignment, program, error)
    if program.strayed:
        raise CannotCheck(_STRAYED)
    return {"asking": program.asking, "seen": program.digest, "failure": failure}


def run_tests(course: CourseFolder, tell: Tell, path: str, seed: int = 0) -> list[Json]:
    assignment, file = _split(course, path)
    if path in given_paths(course):
        raise CannotCheck("These are the course's own tests. Press Check to run them.")
    outcome = OwnTests()
    with _folder_of(course, assignment) as folder:
        program = TestedProgram(_whole_program(course, assignment), folder)
        with repeatable(seed), program.running():
            run_pytest(folder, [file], [outcome])
            failures = {
                name: _failure(course, assignment, program, error)
                for name, error in outcome.failed.items()
            }
    results = dict.fromkeys(outcome.passed) | failures
    return [{"name": name, "failure": failure} for name, failure in results.items()]


def watcher(course: CourseFolder, tell: Tell, level: str) -> Json:
    """What the level's watch.py offers."""
    assignment, script = course.level(level).assignment, _watch_script(course, level)
    files = [path.removeprefix(f"{assignment}/") for path in course.files_in(assignment)]
    return {
        "about": script.ABOUT,
        "question": script.QUESTION,
        "predictions": script.PREDICTIONS,
        "choices": script.choices(files),
    }


def watch(course: CourseFolder, tell: Tell, level: str, choice: str, seed: int = 0) -> Json:
    assignment, script = course.level(level).assignment, _watch_script(course, level)
    frames: list[str] = []
    outcome, ending, failure = "", "", None
    with _folder_of(course, assignment) as folder:
        program = GuardedProgram(_whole_program(course, assignment), folder)
        with repeatable(seed), program.running():
            try:
                outcome, ending = script.play(choice, frames.append)
            except BaseException as error:
                failure = _failure(course, assignment, program, error)
    game = {"frames": frames, "outcome": outcome, "ending": ending, "failure": failure}
    return {**game, "style": script.STYLE}


def _watch_script(course: CourseFolder, level: str) -> Any:
    script = SimpleNamespace()
    exec(course.text(f"{MACHINERY}/watch/{level}.py"), vars(script))
    return script


def _split(course: CourseFolder, path: str) -> tuple[str, str]:
    assignment, _, file = path.partition("/")
    if assignment not in course.assignments:
        raise CannotCheck(f"Only a file in {' or '.join(course.assignments)} can be run.")
    return assignment, file


def _whole_program(course: CourseFolder, assignment: str) -> Program:
    """The program, with the files that the checks leave out because nothing imports them."""
    program = work_in(course, assignment).program
    own = set(course.files_in(assignment)) - given_paths(course)
    scratch = {path.partition("/")[2]: course.text(path) for path in own if path.endswith(".py")}
    return replace(program, sources={**scratch, **program.sources})


@contextmanager
def _folder_of(course: CourseFolder, assignment: str) -> Iterator[Path]:
    """A new copy of the assignment's folder, so that no run finds what an earlier one wrote."""
    with tempfile.TemporaryDirectory() as root:
        for path in course.files_in(assignment):
            Path(root, path).parent.mkdir(parents=True, exist_ok=True)
            Path(root, path).write_bytes(course.files[path])
        yield Path(root, assignment)


def _failure(
    course: CourseFolder, assignment: str, program: GuardedProgram, error: BaseException
) -> Json:
    explanation = explain(program.trouble(error), program.program)
    return failure_json(course, assignment, FailedCheck(explanation))
