"""The hidden suites: collected once by pytest, run for each student, read from its JSON report."""

import inspect
import io
import sys
import traceback
from collections.abc import Generator, Sequence, Set
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest
from pytest_jsonreport import plugin as json_report

from cardlab.errors import GraderFault, UnusableInput
from cardlab.kit.model import Kit, Level
from cardlab.marking.driver import CheckFailed, StudentCode
from cardlab.marking.model import Outcome
from cardlab.marking.ordinary import OrdinaryTest, run_test, tried_on_solution
from cardlab.marking.sandboxes import Sandboxes
from cardlab.marking.showing import title_of
from cardlab.runtime.trouble import Trouble
from cardlab.sandbox.child.pytest_internals import OpenSession, call_without_setup, fixtures_named

_UNREAD = ("collectors", "keywords", "log", "streams", "traceback")  # parts of the JSON report
_UNEXPLAINED = "Your code did not do what this test's title says."
_IF_ORDINARY = 'If its tests import the student\'s files, put suite = "ordinary" in the rubric.'


class _Report(json_report.JSONReport):  # type: ignore[misc]
    def take(self, item: pytest.Item) -> dict[str, Any]:
        """A test's entry. It is removed, so that no student's result can stand in for another's."""
        return dict(self._json_tests.pop(item.nodeid, {}))

    def pytest_json_runtest_stage(self, report: pytest.TestReport) -> dict[str, str]:
        return {"outcome": report.outcome}  # the rest is slow to make, and may quote the test


class Suites:
    def __init__(self, kit: Kit) -> None:
        self._student: StudentCode | None = None
        self._raised: BaseException | None = None
        self._broken: list[str] = []
        self._report = _Report()
        with redirect_stdout(io.StringIO()):
            plugins = [self, json_report, self._report]
            self._pytest = OpenSession(kit.root, plugins, keep=("terminal",))
            config = self._pytest.config
            config.option.json_report_omit = _UNREAD
            config.pluginmanager.unregister(name="terminalreporter")
            items = self._collect(kit)
        self._items = {each.name: _matched(each, items) for each in kit.levels if not each.suite}
        self._ordinary: dict[str, dict[str, OrdinaryTest]] = {}

    def load_ordinary(self, level: Level, solution: Sandboxes) -> None:
        """An ordinary suite is collected in a child, so this waits until there can be one."""
        self._ordinary[level.name] = tried_on_solution(level, solution)
        _check_names(level, self._ordinary[level.name].keys())

    def run(self, level: Level, test: str, student: StudentCode) -> tuple[Outcome, Trouble | None]:
        if level.suite:
            return run_test(self._ordinary[level.name][test], level, student)
        item = self._items[level.name][test]
        self._student, self._raised = student, None
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        passed, raised = self._report.take(item).get("outcome") == "passed", self._raised
        if passed and not raised:
            outcome = Outcome("passed")
        elif isinstance(raised, CheckFailed):
            outcome = raised.outcome
        elif isinstance(raised, AssertionError | pytest.fail.Exception):
            outcome = Outcome("failed", message=_UNEXPLAINED)  # its text may quote the test
        elif isinstance(raised, UnusableInput):  # It names a file of the kit, such as its data.
            raise GraderFault(str(raised))
        else:
            raise GraderFault(f"The hidden test {item.nodeid} {_mishap(raised)}.")
        outcome = replace(outcome, title=_title(item), note=student.note, exhibit=student.exhibit)
        return outcome, raised.trouble if isinstance(raised, CheckFailed) else None

    def close(self) -> None:
        self._pytest.close()

    @pytest.fixture(name="student")
    def _student_fixture(self) -> StudentCode | None:
        return self._student

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Function) -> bool | None:
        """Most tests need only `student`, and so have nothing to set up or tear down."""
        needs_more = item.fixturenames != ["student"] or fixtures_named("student", item) > 1
        if needs_more or any(item.iter_markers()):
            return None
        call_without_setup(item, student=self._student)
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Function) -> None:
        # This saves pytest most of its work on a test. A suite may have its own `student`, though.
        if fixtures_named("student", item) == 1:
            item.funcargs["student"] = self._student

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        yield
        assert self._student
        self._student.catch_up()

    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        if call.excinfo and not self._raised:
            self._raised = call.excinfo.value

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self._broken.append(f"{report.nodeid}: {report.longreprtext.splitlines()[-1]}")

    def pytest_exception_interact(self, call: pytest.CallInfo[None]) -> None:
        if call.when == "collect" and call.excinfo:
            self._raised = self._raised or call.excinfo.value

    def _collect(self, kit: Kit) -> Sequence[pytest.Item]:
        sealed = [level for level in kit.levels if not level.suite]
        files = [file for level in sealed for file in level.folder.glob("hidden/test_*.py")]
        before, levels = set(sys.modules), kit.root / "levels"
        # A hidden test may use the public tests' helpers, so that both say the same words.
        folders = [str(levels / "common"), *(str(level.folder / "public") for level in kit.levels)]
        sys.path[:0] = folders
        try:
            items = self._pytest.session.perform_collect(sorted(map(str, files))) if files else []
        finally:
            sys.path[:] = [folder for folder in sys.path if folder not in folders]
            for name in sys.modules.keys() - before:  # another kit may use the same names
                file = getattr(sys.modules[name], "__file__", None) or ""
                if name.partition(".")[0] == "levels" or file.startswith(tuple(folders)):
                    del sys.modules[name]
        if isinstance(self._raised, UnusableInput):
            raise self._raised
        if self._broken:
            is_ordinary = isinstance(self._raised, Exception) and "No module" in self._broken[0]
            raise UnusableInput(
                f"A hidden suite cannot be loaded; correct {self._broken[0]}"
                + (f". {_IF_ORDINARY}" if is_ordinary else "")
            )
        return [item for item in items if isinstance(item, pytest.Item)]


def _matched(level: Level, items: Sequence[pytest.Item]) -> dict[str, pytest.Item]:
    """A level's tests by their names in its rubric, which must list exactly those."""
    hidden = level.folder / "hidden"
    own = [item for item in items if item.path.parent == hidden]
    tests = {item.name.removeprefix("test_"): item for item in own}
    if own and not any("student" in getattr(item, "fixturenames", ()) for item in own):
        raise UnusableInput(f"No test in {hidden} takes `student`. {_IF_ORDINARY}")
    if len(tests) < len(own):
        raise UnusableInput(f"Two tests in {hidden} share a name; rename one.")
    _check_names(level, tests.keys())
    return tests


def _check_names(level: Level, tests: Set[str]) -> None:
    listed, rubric = {criterion.id for criterion in level.criteria}, level.folder / "rubric.toml"
    if unlisted := tests - listed:
        name = min(unlisted)
        key = name if name.isidentifier() else f'"{name}"'
        raise UnusableInput(f"{rubric} has no [tests.{key}]; give that hidden test its points.")
    if unwritten := listed - set(tests):
        name = min(unwritten)
        raise UnusableInput(f"{rubric} lists [tests.{name}]; write test_{name}, or remove it.")


def _title(item: pytest.Item) -> str:
    docstring = inspect.getdoc(getattr(item, "function", None)) or ""
    parameters = getattr(getattr(item, "callspec", None), "params", {})
    return title_of(docstring, item.name, parameters)


def _mishap(raised: BaseException | None) -> str:
    if not raised:
        return "gave no result"
    line = [*traceback.walk_tb(raised.__traceback__)][-1]
    where = f"line {line[1]} of {Path(line[0].f_code.co_filename).name}"
    return f"raised {type(raised).__name__} at {where}: {raised}"
