"""What conftest.py adds to pytest: safe importing, the guard, and fixtures for the public tests."""

import io
import random
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from .console import Keyboard, Screen
from .course import load_levels, read_text
from .guard import Guard, Stopped
from .importing import Importer

LEVELS = load_levels()
GUARD = Guard()
IMPORTER = Importer(LEVELS, GUARD)
# Parts of pytest that only cost time when nobody reads its report.
_UNUSED = "cacheprovider doctest faulthandler pastebin threadexception unraisableexception"
QUICK = ["--tb=no", *(f"-pno:{name}" for name in _UNUSED.split())]
_MAX_SHOWN = 2000


def key_of(item):
    """A test as Step.tests names it."""
    return f"{item.path.name}::{re.split(r'::|[][]', item.nodeid)[1]}"


def pytest_configure(config):
    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    GUARD.install(patch)
    patch.setattr(sys, "meta_path", [IMPORTER, *sys.meta_path])
    config.pluginmanager.register(_Guarded())


def pytest_collection_modifyitems(items):
    keys = [key for level in LEVELS for step in level.steps for key in step.tests]
    order = {key: position for position, key in enumerate(keys)}
    items.sort(key=lambda item: order.get(key_of(item), len(order)))


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(call):
    report = (yield).get_result()
    if report.failed:  # a lost game, or an endless one, must not bury the failure
        report.sections = [(title, text[-_MAX_SHOWN:]) for title, text in report.sections]


class _Guarded:
    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector):
        with IMPORTER.inside(collector.path.parent):
            if isinstance(collector, pytest.Module):
                collector.collect = GUARD.watching()(collector.collect)
            yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item):
        random.seed(0)  # so that a failure looks the same each time
        item.setup = GUARD.watching()(item.setup)
        item.runtest = GUARD.watching()(item.runtest)
        with IMPORTER.inside(item.path.parent):
            yield


@pytest.fixture
def screen(capsys):
    """What the code under test has printed."""
    return Screen(capsys)


@pytest.fixture
def keyboard(screen, monkeypatch):
    """After keyboard.type("10", "q"), input() returns "10" and then "q"."""
    typist = Keyboard(screen, GUARD)
    monkeypatch.setattr("builtins.input", typist.answer)
    monkeypatch.setattr(sys.stdin, "readline", lambda: typist.answer() + "\n")
    return typist


@pytest.fixture
def source_of():
    """A function that returns the text of one of the student's files."""
    return lambda file: read_text(Path(file))


@pytest.fixture
def handed_out():
    """The text of each file that students write, as they received it, by name."""
    return {file: text for level in LEVELS for file, text in level.stubs.items()}


class _OwnTests(_Guarded):
    def __init__(self):
        self.passed, self.failed = [], {}

    def pytest_runtest_logreport(self, report):
        if report.when == "call" and report.passed:
            self.passed.append(report.head_line)

    def pytest_exception_interact(self, node, call):
        self.failed.setdefault(node.name, original(call.excinfo.value))


def original(error):
    """pytest wraps an error that it meets while it imports a test file."""
    return error.__cause__ or error if isinstance(error, pytest.Collector.CollectError) else error


@pytest.fixture
def run_own_tests(monkeypatch):
    """A function that runs one of the student's test files afresh, as far as its first failure.

    Its result has `passed`, a list of names, and `failed`, a dictionary from name to error.
    """
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)

    def run(file):
        path, outcome = Path(file).resolve(), _OwnTests()
        monkeypatch.delitem(sys.modules, path.stem, raising=False)
        options = ["-x", "--assert=plain", f"--confcutdir={path.parent}", *QUICK]
        with redirect_stdout(io.StringIO()):
            status = pytest.main([file, *options], plugins=[outcome])
        if status == pytest.ExitCode.INTERRUPTED and not outcome.failed:
            raise KeyboardInterrupt
        if status in (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR):
            outcome.failed.setdefault(file, Stopped(f"pytest could not run {file}."))
        return outcome

    return run
