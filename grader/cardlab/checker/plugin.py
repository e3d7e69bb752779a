"""What pytest needs to run the public tests, for check.py and for a plain `python -m pytest`."""

from __future__ import annotations

import ast
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable

import pytest

from cardlab.checker.course import CourseFolder, read_course
from cardlab.checker.failures import describe
from cardlab.checker.fixtures import Keyboard, Screen
from cardlab.checker.work import work_in
from cardlab.runtime import chance
from cardlab.runtime.compiling import parse
from cardlab.runtime.console import Console
from cardlab.runtime.loop_guard import guard_loops
from cardlab.runtime.program import GuardedProgram
from cardlab.runtime.pytest_internals import OwnTestFile, TestFile, explain_asserts
from cardlab.runtime.replacing import replaced
from cardlab.runtime.trouble import Stopped

_SPARE_PLUGINS = (
    "cacheprovider doctest faulthandler logging pastebin threadexception unraisableexception"
)
_MAX_SHOWN = 2000


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(PublicTests(read_course(config.rootpath), config.rootpath))


def run_pytest(root: Path, files: list[str], plugins: list[object], *options: str) -> int:
    """Runs pytest quietly, without this computer's plugins, conftest.py files or settings."""
    settings = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    quiet = ["--tb=no", "--capture=no", *(f"-pno:{name}" for name in _SPARE_PLUGINS.split())]
    # Without --confcutdir, pytest lists each folder above the root, which may be huge or closed.
    alone = ["--noconftest", f"--rootdir={root}", f"--confcutdir={root}", "-c", os.devnull]
    with replaced([(os, "environ", settings | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})]):
        return pytest.main([*quiet, *alone, *options, *files], plugins=plugins)


def key_of_test(item: pytest.Item) -> str:
    """The name of a test in the form that Step.tests uses."""
    return f"{item.path.name}::{re.split(r'::|[][]', item.nodeid)[1]}"


@contextmanager
def _running(program: GuardedProgram, test_captures_output: bool = False) -> Iterator[None]:
    stdout = sys.stdout
    # The folder comes last, so that a file of the student's never hides the library.
    path = (sys, "path", [*sys.path, str(program.folder)])
    with replaced([path, *chance.replacements()]), program.running():
        # The clock gains a second whenever it is read, for programs that take their seed from it.
        chance.seed(0, tick=1)
        program.console.begin()
        if test_captures_output:
            sys.stdout = stdout
        yield
        stdout.write(Screen(program.console).text()[-_MAX_SHOWN:])  # for pytest's own report


@contextmanager
def _failing_if_unanswered(console: Console) -> Iterator[None]:
    """Asking for input that nobody will give fails a test, even if the code catches the error."""
    try:
        yield
    finally:
        if console.unanswered:
            raise Stopped(console.unanswered)


class TestedProgram(GuardedProgram):
    """A program in whose test files a failed assert shows its values, as it does in pytest."""

    def tree_of(self, file: str) -> ast.Module:
        if not file.startswith("test_"):
            return super().tree_of(file)
        tree = guard_loops(parse(file, self.program.sources[file]))
        explain_asserts(tree, self.program.sources[file], file)
        return tree


class _PlainFolders:
    """An __init__.py beside the tests does not make their folder a package."""

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        return collection_path.name == "__init__.py" or None

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Collector:
        return pytest.Dir.from_parent(parent, path=path)


@dataclass(eq=False)
class OwnTests(_PlainFolders):
    """A pytest plugin that records which of the student's own tests pass and which fail."""

    passed: list[str] = field(default_factory=list)
    failed: dict[str, BaseException] = field(default_factory=dict)

    def pytest_pycollect_makemodule(self, module_path: Path, parent: Any) -> pytest.Module:
        return OwnTestFile.from_parent(parent, path=module_path)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" and report.passed:
            self.passed.append(report.head_line or "")

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> list[str]:
        """A failed assert shows its values as a student would recognise them."""
        lines = [f"{describe(left)} {op} {describe(right)}"]
        is_plain = [isinstance(side, (list, tuple, str)) for side in (left, right)]
        if op == "==" and any(is_plain) and type(left) is not type(right):
            kinds = type(left).__name__, type(right).__name__
            lines.append("The two sides are of different types: {} and {}.".format(*kinds))
        return lines

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        self.failed.setdefault(node.name, call.excinfo.value)


class PublicTests(_PlainFolders):
    """A pytest plugin that runs each test on the student's program, and gives it fixtures."""

    def __init__(self, course: CourseFolder, root: Path) -> None:
        self._course, self._root = course, root
        self._programs: dict[str, GuardedProgram] = {}

    def program_of(self, path: Path) -> GuardedProgram | None:
        """The program of the assignment in whose folder this test file lies."""
        name = path.parent.name
        if name not in self._programs and name in self._course.assignments:
            program = work_in(self._course, name).program
            self._programs[name] = TestedProgram(program, self._root / name)
        return self._programs.get(name)

    def pytest_pycollect_makemodule(self, module_path: Path, parent: Any) -> pytest.Module | None:
        if not (program := self.program_of(module_path)):
            return None
        kind = OwnTestFile if module_path.name in program.files else TestFile
        module = kind.from_parent(parent, path=module_path)
        vars(module)["collect"] = _running(program)(module.collect)
        return module

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        steps = [step for level in self._course.levels for step in level.steps]
        order = {key: n for n, key in enumerate(key for step in steps for key in step.tests)}
        items.sort(key=lambda item: order.get(key_of_test(item), len(order)))
        for item in items:
            if program := self.program_of(item.path):
                vars(item)["runtest"] = _failing_if_unanswered(program.console)(item.runtest)

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Iterator[None]:
        program = self.program_of(item.path)
        captures = not {"capsys", "capfd"}.isdisjoint(getattr(item, "fixturenames", ()))
        with _running(program, captures) if program else nullcontext():
            yield

    pytest_runtest_setup = pytest_runtest_teardown = pytest_runtest_call

    def pytest_unconfigure(self) -> None:
        """Forgets the public tests, so that a later run imports them with the newest code."""
        for level in self._course.levels:
            for file in level.support:
                sys.modules.pop(file.removesuffix(".py"), None)

    @pytest.fixture
    def program(self, request: pytest.FixtureRequest) -> GuardedProgram | None:
        return self.program_of(request.path)

    @pytest.fixture
    def screen(self, program: GuardedProgram) -> Screen:
        """What the code under test has printed."""
        return Screen(program.console)

    @pytest.fixture
    def keyboard(self, program: GuardedProgram) -> Keyboard:
        """After keyboard.type("10", "q"), input() returns "10" and then "q"."""
        return Keyboard(program.console)

    @pytest.fixture
    def source_of(self, program: GuardedProgram) -> Callable[[str], str]:
        """A function that returns the text of one of the student's files."""
        return program.program.sources.__getitem__

    @pytest.fixture
    def handed_out(self) -> dict[str, str]:
        """The text of each file that students write, as they received it, by name."""
        return {file: text for level in self._course.levels for file, text in level.stubs.items()}

    @pytest.fixture
    def run_own_tests(self, program: GuardedProgram) -> Callable[[str], OwnTests]:
        """A function that runs one of the student's test files afresh, up to its first failure."""

        def run(file: str) -> OwnTests:
            outcome = OwnTests()
            sys.modules.pop(file.removesuffix(".py"), None)
            with program.console.aside():
                status = run_pytest(program.folder, [file], [outcome], "-x", "--assert=plain")
            if status == pytest.ExitCode.INTERRUPTED and not outcome.failed:
                raise KeyboardInterrupt
            if status in (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR):
                outcome.failed.setdefault(file, AssertionError(f"pytest could not run {file}."))
            return outcome

        return run
