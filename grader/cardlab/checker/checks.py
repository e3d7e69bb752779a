"""Finds the state of each step, by running its public tests in this process."""

from __future__ import annotations

import io
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any, Callable

import pytest

from cardlab.checker.course import CannotCheck, CourseFolder, Step
from cardlab.checker.failures import describe, failure_of
from cardlab.checker.plugin import PublicTests, key_of_test, run_pytest
from cardlab.checker.reruns import FailedTest, Reruns, sound_functions, with_run_shown
from cardlab.checker.results import DONE, UNCHECKED, WRONG, StepResult
from cardlab.checker.slips import name_slips
from cardlab.checker.work import work_in
from cardlab.runtime.explain import crash_warning
from cardlab.runtime.program import GuardedProgram, StrictProgram
from cardlab.runtime.recording.findings import functions_running
from cardlab.runtime.recording.record import Function
from cardlab.runtime.trouble import Stopped

News = Callable[[StepResult], object]


def check(
    course: CourseFolder,
    steps: Sequence[Step],
    tell: News = lambda result: None,
    *,
    every_run: bool = True,
) -> list[StepResult]:
    """Checks the steps. Calls `tell` before and after each test, to show which step has hung.

    Without `every_run`, only the first failure of each level is recorded, which saves time.
    """
    failed_tests: list[FailedTest] = []
    results = _run_tests(course, steps, tell, failed_tests, every_run)
    for assignment in course.assignments:
        own = [each for each in results if course.level(each.step.level).assignment == assignment]
        if failing := next((each for each in own if each.state == WRONG), None):
            trial = partial(_try_quietly, failing, tell)
            name_slips(course, assignment, own, trial)
            for result in own:
                tell(result)
    for test in failed_tests:
        if test.result.failed is test.failed:  # No slip has been named in its place.
            sound = _sound_functions(course, results, test, tell)
            test.result.failed = with_run_shown(test, sound, course.pictures)
            tell(test.result)
    return results


def _sound_functions(
    course: CourseFolder, results: Sequence[StepResult], test: FailedTest, tell: News
) -> set[Function]:
    """If the error arose in functions whose steps were not asked for, checks those steps too."""
    trouble, asked = test.trouble, [result.step for result in results]
    running = functions_running(trouble, test.program.program.sources) if trouble else []
    others = [
        step
        for level in course.levels
        for step in level.steps
        if (step.file, step.name) in running and step not in asked
    ]
    checked = _try_quietly(test.result, tell, course, others) if others else []
    return sound_functions(course, [*results, *checked])


def _try_quietly(
    failing: StepResult, tell: News, course: CourseFolder, steps: Sequence[Step]
) -> list[StepResult]:
    """Checks steps without reporting them. If the program hangs, the `failing` step is blamed."""
    return _run_tests(course, steps, lambda _: tell(failing))


def _run_tests(
    course: CourseFolder,
    steps: Sequence[Step],
    tell: News,
    recorded: list[FailedTest] | None = None,
    every_run: bool = True,
) -> list[StepResult]:
    """If a list is given, the tests that fail are run again and added to it with their records."""
    results = [StepResult(step) for step in steps]
    with scratch_copy(course) as root:
        tests = PublicTests(course, root)
        progress = _Progress(results, tests, tell, [] if recorded is None else recorded)
        plugins: list[object] = [tests, progress]
        if recorded is not None:
            plugins.append(Reruns(course, results, progress, every_run))
        files = dict.fromkeys(
            f"{course.level(step.level).assignment}/{key.partition('::')[0]}"
            for step in steps
            for key in step.tests
        )
        with redirect_stdout(io.StringIO()) as said, redirect_stderr(said):
            options = "--continue-on-collection-errors"
            status = run_pytest(root, [str(root / f) for f in files], plugins, options)
        if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
            details = said.getvalue().strip()[-600:]
            raise CannotCheck(f"pytest could not run. Show this to your instructor:\n\n{details}")
        _warn_of_crashes(course, root, tests, results, tell)
    return results


@contextmanager
def scratch_copy(course: CourseFolder) -> Iterator[Path]:
    """A scratch copy of what would be handed in, so that the checks see what the marking will."""
    paths = {f"{level.assignment}/{file}" for level in course.levels for file in level.support}
    paths.update(*(work_in(course, name).paths for name in course.assignments))
    scratch = tempfile.TemporaryDirectory(prefix="check-")
    root = Path(scratch.name).resolve()
    try:
        for path in paths & course.files.keys():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(course.files[path])
        yield root
    finally:
        with suppress(OSError):  # on Windows, the student's code may have left a file open
            scratch.cleanup()


def _warn_of_crashes(
    course: CourseFolder, root: Path, tests: PublicTests, results: list[StepResult], tell: News
) -> None:
    """Warns of errors that the checks forgive, as the marking does, but that stop a real run."""
    warned, already_run = set(), set()
    for (level, file), last in {(r.step.level, r.step.file): r for r in results}.items():
        folder = root / course.level(level).assignment
        program = tests.program_of(folder / file)
        assert program
        crashes = list(program.crashes)
        states = {result.state for result in results if result.step.level == level}
        if states == {DONE} and not file.startswith("test_") and folder / file not in already_run:
            already_run.add(folder / file)  # Two levels may share a file, and a run can be long.
            tell(last)
            strict = StrictProgram(program.program, folder)
            strict.guard.endless = program.guard.endless
            try:
                strict.run(file)
            except Exception as error:
                crashes.append(strict.trouble(error))
            except (Stopped, SystemExit):
                pass  # the program asked for input, or ended by itself
        for warning in (crash_warning(crash, program.program) for crash in crashes):
            if warning and warning not in warned:
                warned.add(warning)
                last.warnings.append(warning)
        tell(last)


class _Progress:
    """A pytest plugin that fills in the steps' results."""

    def __init__(
        self,
        results: list[StepResult],
        tests: PublicTests,
        tell: News,
        failed_tests: list[FailedTest],
    ) -> None:
        self._results, self._tests = results, tests
        self.tell, self.failed_tests = tell, failed_tests
        self._result_of = {key: result for result in results for key in result.step.tests}
        self._last_tests: set[pytest.Item] = set()  # the last test of each step
        self._abandoned_levels: set[str] = set()
        self._compared: tuple[str, str] | None = None

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if results := self._results_in(collector):
            self.tell(results[0])

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [item for item in items if key_of_test(item) in self._result_of]
        last = {id(self._result_of[key_of_test(item)]): item for item in items}
        self._last_tests = set(last.values())

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        result = self._result_of[key_of_test(item)]
        if result.state != UNCHECKED or result.step.level in self._abandoned_levels:
            pytest.skip("one failure is enough")
        self._compared = None
        self.tell(result)

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        if op in ("==", "is"):
            self._compared = describe(left), describe(right)

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> None:
        if call.when == "call":
            result = self._result_of[key_of_test(item)]
            lists = {"note": result.notes, "warning": result.warnings, "reminder": result.reminders}
            for label, text in item.user_properties:
                lists.get(label, []).append(str(text))
            if item in self._last_tests and not call.excinfo:
                result.state = DONE
            self.tell(result)

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        error, program = call.excinfo.value, self._tests.program_of(node.path)
        assert isinstance(program, GuardedProgram)
        item = node if isinstance(node, pytest.Item) else None
        affected = [self._result_of[key_of_test(item)]] if item else self._results_in(node)
        for result in affected:
            with program.running():  # describing a value runs the student's __str__
                failure = failure_of(error, result.step, program, item, self._compared)
            result.state, result.failed = failure
            result.trouble = program.trouble(error)
            if item and result.state == WRONG and result.failed:
                self.failed_tests.append(FailedTest(result, result.failed, item, error, program))
            self.tell(result)
            # Skip the level's later steps, which might each wait for the same endless loop.
            if result.trouble.kind == "cpu":
                self._abandoned_levels.add(result.step.level)

    def _results_in(self, collector: pytest.Collector) -> list[StepResult]:
        start = f"{collector.path.name}::"
        return [r for r in self._results if any(key.startswith(start) for key in r.step.tests)]
