"""Runs each failed public test again under the recorder, and shows what the record holds."""

from __future__ import annotations

import re
import traceback
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Callable

import pytest

from cardlab.checker.course import CourseFolder
from cardlab.checker.examples import Judged, example_from_record, with_note_on_chance
from cardlab.checker.results import DONE, UNCHECKED, WRONG, FailedCheck, StepResult
from cardlab.runtime.difference import difference
from cardlab.runtime.explain import explain, explain_wrong_result, heading_and_rest
from cardlab.runtime.pictures import Pictures
from cardlab.runtime.program import GuardedProgram
from cardlab.runtime.recording.findings import (
    Findings,
    findings_of,
    function_to_record,
    is_endless,
    is_whole,
    may_be_recorded,
)
from cardlab.runtime.recording.record import Function, Record
from cardlab.runtime.recording.recorder import Recorder
from cardlab.runtime.recording.trace import last_answer_shown, rows_beside
from cardlab.runtime.trouble import Trouble, text_of_object


@dataclass
class FailedTest:
    result: StepResult
    failed: FailedCheck  # As it was first described. A slip that is found later replaces it.
    item: pytest.Item
    error: BaseException
    program: GuardedProgram
    record: Record | None = None

    @property
    def trouble(self) -> Trouble | None:
        """None if the code gave a result, and the test found it wrong."""
        is_wrong_result = isinstance(self.error, (AssertionError, pytest.fail.Exception))
        return None if is_wrong_result else self.program.trouble(self.error)


class Reruns:
    """A pytest plugin. It acts only when every test has its verdict, so it can change none."""

    def __init__(
        self, course: CourseFolder, results: Sequence[StepResult], progress: Any, every_run: bool
    ) -> None:
        """`progress` is the plugin that fills in the results and lists the failed tests."""
        self._course, self._results, self._progress = course, results, progress
        self._every_run = every_run

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Iterator[None]:
        yield
        session.config.pluginmanager.unregister(self._progress)
        for test in self._progress.failed_tests:
            if not (self._every_run or self._is_first_of_its_level(test.result)):
                continue
            runs_our_code = hasattr(getattr(test.item, "function", None), "uses_stand_ins")
            if may_be_recorded(test.trouble) and not runs_our_code:
                self._progress.tell(test.result)  # If the code hangs now, this step is blamed.
                test.record = self._record(test)

    def _is_first_of_its_level(self, result: StepResult) -> bool:
        wrong = (each for each in self._results if each.state == WRONG)
        return next(each for each in wrong if each.step.level == result.step.level) is result

    def _record(self, test: FailedTest) -> Record | None:
        step, program, trouble = test.result.step, test.program, test.trouble
        folded = self._folded(test)
        only = function_to_record((step.file, step.name), trouble, program.program.sources, folded)
        run_test: Callable[[], None] = test.item.runtest
        endings: list[tuple[Record, BaseException]] = []

        def run_recorded() -> None:
            recorder = Recorder(
                program.program,
                program.console,
                pictures=self._course.pictures,
                only=only,
                folded=folded,
                endless=is_endless(trouble),
            )
            try:
                with recorder:
                    run_test()
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                endings.append((recorder.record(), error))

        vars(test.item)["runtest"] = run_recorded
        test.item.ihook.pytest_runtest_protocol(item=test.item, nextitem=None)
        for record, error in endings:
            is_alike = is_endless(trouble) or _signs(error) == _signs(test.error)
            if is_alike and is_whole(record.cut, trouble) and record.steps:
                return record
        return None

    def _folded(self, test: FailedTest) -> set[Function]:
        """The functions that have steps, of which none has failed this time."""
        levels = self._course.levels_of(self._course.level(test.result.step.level).assignment)
        failing = [r.step for r in self._results if r.state not in (DONE, UNCHECKED)]
        functions = {(s.file, s.name) for level in levels for s in level.steps}
        return functions - {(s.file, s.name) for s in failing}


def sound_functions(course: CourseFolder, results: Sequence[StepResult]) -> set[Function]:
    """Those that have passed every one of their steps."""
    done = [result.step for result in results if result.state == DONE]
    undone = [step for level in course.levels for step in level.steps if step not in done]
    return {(s.file, s.name) for s in done} - {(s.file, s.name) for s in undone}


def with_run_shown(
    test: FailedTest, sound: Collection[Function], pictures: Pictures
) -> FailedCheck:
    """The failure with its trace, any cause that lies on its path, and lines to paste."""
    failed, program, record = test.failed, test.program.program, test.record
    checked, said = (test.result.step.file, test.result.step.name), test.failed.explanation
    findings, example = Findings(), failed.example
    if record:
        rows, last_answer = rows_beside(said.message), last_answer_shown(said.message)
        findings = findings_of(record, program.sources, pictures, rows, last_answer)
        judged = Judged(heading_and_rest(said.message)[0], failed.actual, pictures)
        example = example or example_from_record(record, program, None if test.trouble else judged)
        example = with_note_on_chance(example, record, program)
    if not test.trouble:
        results = failed.expected, failed.actual
        said = explain_wrong_result(said, *results, program, *checked, findings)
    elif "NotImplementedError" not in test.trouble.bases:  # Unfinished code needs no more words.
        said = explain(test.trouble, program, *checked, findings, sound)
    return replace(
        failed,
        explanation=said,
        example=example,
        difference=difference(failed.expected, failed.actual, pictures),
        trace=findings.trace,
        record=record,
    )


def _signs(error: BaseException) -> object:
    """What tells one failure of a test from another."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_name.startswith("test")]
    if isinstance(error, RecursionError):  # Its words depend on where the stack ran out.
        return RecursionError, lines
    return type(error).__name__, lines, re.sub(r"0x[0-9a-fA-F]+", "", text_of_object(error))
