"""Runs a student's program, their own tests, or a game for them to watch, and records it."""

from __future__ import annotations

import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Callable

import pytest

from cardlab.checker.course import MACHINERY, CannotCheck, CourseFolder
from cardlab.checker.plugin import OwnTests, TestedProgram, run_pytest
from cardlab.checker.results import FailedCheck
from cardlab.checker.work import given_paths, work_in
from cardlab.runtime import loop_guard
from cardlab.runtime.explain import explain
from cardlab.runtime.program import GuardedProgram, Program
from cardlab.runtime.recording.record import Function
from cardlab.runtime.recording.recorder import Recorder
from cardlab.runtime.replacing import replaced
from cardlab.workbench.bridge.protocol import Json, Tell, course_pictures
from cardlab.workbench.bridge.replaying import ReplayedProgram, repeatable
from cardlab.workbench.bridge.showing import failure_json
from cardlab.workbench.bridge.stepping import recording_json

# A student's own simulation may take longer than a check does, and the page has a Stop button.
_SECONDS_TO_RUN = 20.0
_STEPS_TO_RECORD = 3000
_NO_FAILURE: Json = {"failure": None, "endless": False}
_STRAYED = (
    "The game cannot go on here. After each answer, the workbench runs your program again from its "
    "start, and this time it printed something else. That happens when it depends on id(), or on "
    "another value that changes from run to run. Check is not affected."
)


@dataclass
class _Recording:
    """Asks for a run to be recorded, and receives the recording."""

    finished: Collection[Function]  # The functions whose checks pass.
    endless: bool
    test: str
    made: Json | None = None


def run(
    course: CourseFolder,
    tell: Tell,
    path: str,
    answers: list[str],
    seed: int,
    seen: str = "",
    recording: _Recording | None = None,
) -> Json:
    assignment, file = _split(course, path)
    ending = _NO_FAILURE
    with _folder_of(course, assignment) as folder:
        sources = _whole_program(course, assignment, file)
        program = ReplayedProgram(sources, folder, answers, seen, tell)
        recorded = _recorded(course, assignment, program, recording, unfolded=file)
        with repeatable(seed), replaced([(loop_guard, "LIMIT", _SECONDS_TO_RUN)]), recorded:
            try:
                program.run(file)
            except SystemExit as stop:
                if isinstance(stop.code, str):
                    program.echo(f"{stop.code}\n")
            except BaseException as error:
                if program.asking is None:
                    ending = _ending(course, assignment, program, error)
    if program.strayed and not (recording and recording.endless):
        raise CannotCheck(_STRAYED)
    return {"asking": program.asking, "seen": program.digest, **ending}


def run_tests(
    course: CourseFolder, tell: Tell, path: str, seed: int = 0, recording: _Recording | None = None
) -> list[Json]:
    assignment, file = _split(course, path)
    if path in given_paths(course):
        raise CannotCheck("These are the course's own tests. Press Check to run them.")

    class RecordsOneTest:
        @pytest.hookimpl(hookwrapper=True)
        def pytest_runtest_call(self, item: pytest.Item) -> Iterator[None]:
            is_chosen = recording and recording.test in (item.name, item.location[2])
            with _recorded(course, assignment, program, recording if is_chosen else None):
                yield

    outcome = OwnTests()
    with _folder_of(course, assignment) as folder:
        program = TestedProgram(_whole_program(course, assignment), folder)
        with repeatable(seed), program.running():
            # Otherwise pytest would import the file itself, without the loop guard or the recorder.
            run_pytest(folder, [file], [outcome, RecordsOneTest()], "--assert=plain")
            failures = {
                name: _ending(course, assignment, program, error)
                for name, error in outcome.failed.items()
            }
    results = dict.fromkeys(outcome.passed, _NO_FAILURE) | failures
    return [{"name": name, **ending} for name, ending in results.items()]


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


def watch(
    course: CourseFolder,
    tell: Tell,
    level: str,
    choice: str,
    seed: int = 0,
    recording: _Recording | None = None,
) -> Json:
    """Plays one of watch.py's games. Only its last call of the student's code can be recorded."""
    assignment, script = course.level(level).assignment, _watch_script(course, level)
    frames: list[str] = []
    game = {"frames": frames, "outcome": "", "ending": "", "style": script.STYLE, **_NO_FAILURE}
    with _folder_of(course, assignment) as folder:
        program = GuardedProgram(_whole_program(course, assignment), folder)
        # An empty file and name match any function, so the last call of all is recorded.
        recorded = _recorded(course, assignment, program, recording, only=("", ""))
        with repeatable(seed), program.running(), recorded:
            try:
                game["outcome"], game["ending"] = script.play(choice, frames.append)
            except BaseException as error:
                game |= _ending(course, assignment, program, error)
    return game


def record(
    course: CourseFolder,
    tell: Tell,
    call: str,
    request: Json,
    finished: list[list[str]],
    endless: bool,
    test: str = "",
) -> Json | None:
    """Makes one of the calls above again, and returns the recording in place of its reply."""
    calls: dict[str, Callable[..., object]] = {"run": run, "run_tests": run_tests, "watch": watch}
    recording = _Recording([(file, name) for file, name in finished], endless, test)
    calls[call](course, lambda text: None, **request, recording=recording)
    return recording.made


@contextmanager
def _recorded(
    course: CourseFolder,
    assignment: str,
    program: GuardedProgram,
    recording: _Recording | None,
    unfolded: str = "",
    only: Function | None = None,
) -> Iterator[None]:
    """Finished functions are recorded without their lines, except in the file `unfolded`."""
    if not recording:
        yield
        return
    pictures = course_pictures()
    recorder = Recorder(
        program.program,
        program.console,
        pictures=pictures,
        limit=_STEPS_TO_RECORD,
        only=only,
        folded={(file, name) for file, name in recording.finished if file != unfolded},
        endless=recording.endless,
    )
    with recorder:
        yield
    recording.made = recording_json(course, assignment, recorder.record(), pictures)


def _watch_script(course: CourseFolder, level: str) -> Any:
    script = SimpleNamespace()
    exec(course.text(f"{MACHINERY}/watch/{level}.py"), vars(script))
    return script


def _split(course: CourseFolder, path: str) -> tuple[str, str]:
    assignment, _, file = path.partition("/")
    if assignment not in course.assignments:
        raise CannotCheck(f"Only a file in {' or '.join(course.assignments)} can be run.")
    return assignment, file


def _whole_program(course: CourseFolder, assignment: str, script: str = "") -> Program:
    """The program, with the `script` and the other files that nothing in it imports."""
    program = work_in(course, assignment).program
    own = set(course.files_in(assignment)) - given_paths(course) | {f"{assignment}/{script}"}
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


def _ending(
    course: CourseFolder, assignment: str, program: GuardedProgram, error: BaseException
) -> Json:
    trouble = program.trouble(error)
    failure = failure_json(course, assignment, FailedCheck(explain(trouble, program.program)))
    return {"failure": failure, "endless": trouble.kind in ("cpu", "output")}
