"""Runs a test file with pytest: one of the student's own, or one of an ordinary hidden suite."""

import sys
from collections import defaultdict
from collections.abc import Generator, Iterator
from functools import cache
from importlib import import_module
from itertools import count
from pathlib import Path
from types import FunctionType
from typing import Any, cast
from unittest import SkipTest

import pytest

from ...runtime.pytest_internals import OwnTestFile
from .pytest_internals import OpenSession


@cache
def warm_up() -> "OwnTestRunner":
    return OwnTestRunner()


def _cannot_be_set_up(*_: object) -> None:
    raise AssertionError


def _code_of(thing: object) -> object:
    return thing.__code__ if type(thing) is FunctionType else None


def _is_plain(item: pytest.Item) -> bool:
    """Whether the test is a bare function, so that pytest holds nothing else from its import."""
    return (
        type(item) is pytest.Function
        and isinstance(item.parent, OwnTestFile)
        and item.obj is not _cannot_be_set_up
        and not (item.fixturenames or item.name != item.originalname or any(item.iter_markers()))
    )


def _run_plain(item: pytest.Item) -> bool:
    """There is nothing to set up or tear down, which is most of pytest's work on a test."""
    try:
        item.runtest()
    except (pytest.skip.Exception, pytest.xfail.Exception, SkipTest):
        return False
    return True


class OwnTestRunner:
    def __init__(self) -> None:
        self.items: list[pytest.Item] = []
        self._are_plain = False
        self._defined: list[tuple[str, object]] = []  # by the file, when it was last collected
        self._raised: BaseException | None = None
        plugins = ("unittest", "subtests", "capture", "tmpdir")
        self._pytest = OpenSession(Path(sys.base_prefix), [self], keep=plugins)
        vars(self._pytest.config.option).update(trace=False, usepdb=False)  # unittest asks

    def collect(self, file: str) -> list[str]:
        """The names of the tests in a newly imported `file`."""
        self._pytest.tear_down()
        module = vars(import_module(Path(file).stem))  # so that a syntax error is raised as itself
        defined = [(name, _code_of(thing)) for name, thing in module.items()]
        if self.items and defined == self._defined and self._are_plain:
            for item in self.items:  # Collecting is slow, and would find the same tests.
                cast(pytest.Function, item).obj = module[item.name]
        else:
            session = self._pytest.session
            collector = OwnTestFile.from_parent(session, path=session.path / file)
            self.items, self._defined = list(session.genitems(collector)), defined
            self._are_plain = all(map(_is_plain, self.items))
        # Cases are numbered, as the ids that a student gives them may change from run to run.
        names = [item.nodeid.partition("::")[2].partition("[")[0] for item in self.items]
        numbers: dict[str, Iterator[int]] = defaultdict(count)
        return [f"{name}[{next(numbers[name])}]" for name in names]

    def run(self, index: int, is_last: bool = False) -> bool:
        """True if the test passes, False if it is skipped. A failure is raised again."""
        if self._are_plain:
            return _run_plain(self.items[index])
        self._raised = None
        following = self.items[index + 1] if index + 1 < len(self.items) and not is_last else None
        reports = self._pytest.run(self.items[index], following)
        if self._raised:
            raise self._raised
        return all(report.passed for report in reports)

    @pytest.hookimpl(wrapper=True)
    def pytest_pycollect_makeitem(
        self, collector: pytest.Collector, name: str
    ) -> Generator[None, Any, Any]:
        """A test with a mistyped parametrize fails alone, where pytest would drop its file."""
        try:
            return (yield)
        except (Exception, pytest.fail.Exception):
            return pytest.Function.from_parent(collector, name=name, callobj=_cannot_be_set_up)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        if report.failed and not self._raised:
            self._raised = call.excinfo.value if call.excinfo else AssertionError()
        return report
