"""A pytest session that stays open, because starting one takes longer than marking a level.

pytest has no public way to do that. This is the grader's only module that uses its private parts.
"""

import io
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast

import pytest
from _pytest.assertion import util
from _pytest.capture import CaptureIO
from _pytest.config import _prepareconfig, default_plugins, essential_plugins
from _pytest.runner import call_and_report, runtestprotocol

_NEEDED = (*essential_plugins, "python", "skipping", "monkeypatch", "recwarn")


def fixtures_named(name: str, item: pytest.Function) -> int:
    """How many of the test's fixtures have this name, counting those that are overridden."""
    return len(item._fixtureinfo.name2fixturedefs.get(name, ()))


def call_without_setup(item: pytest.Function, **fixtures: object) -> None:
    item.funcargs = fixtures
    call_and_report(item, "call")


def on_failed_comparison(note: Callable[[str, object, object], None]) -> None:
    """`note` is given the operator and both sides, whenever a rewritten assert fails."""
    util._reprcompare = note


def limit_capsys(most: int, stop: Callable[[], object]) -> None:
    """`stop` is called once capsys holds more than `most` bytes."""

    def write(self: CaptureIO, text: str) -> int:
        if cast(io.BytesIO, self.buffer).tell() > most:
            stop()
        return io.TextIOWrapper.write(self, text)

    CaptureIO.write = write  # type: ignore[method-assign,assignment]


class _BareReports:
    """Leaves tracebacks, keywords and line numbers out of reports, as they are slow to make."""

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        item.keywords = {}
        vars(item)["location"] = (item.path.name, None, item.name)
        vars(item).update(dict.fromkeys(("repr_failure", "_repr_failure_py"), lambda *a, **k: ""))


class OpenSession:
    """No configuration file, environment variable or installed plugin affects it."""

    def __init__(self, root: Path, plugins: Sequence[object], keep: Sequence[str]) -> None:
        """`keep` names the built-in plugins that are wanted, besides the essential ones."""
        unwanted = [name for name in default_plugins if name not in (*_NEEDED, *keep)]
        options = [f"--rootdir={root}", "-c", os.devnull, "--noconftest", "--import-mode=importlib"]
        options += ["--disable-plugin-autoload", *(f"-pno:{name}" for name in unwanted), str(root)]
        options.append(f"--confcutdir={root}")  # The folders above may be closed to this user.
        if "capture" in keep:
            options.append("--capture=no")
        hidden = {key: os.environ.pop(key) for key in list(os.environ) if key.startswith("PYTEST_")}
        try:
            self.config = _prepareconfig(options, [_BareReports(), *plugins])
        finally:
            os.environ.update(hidden)
        self.session = pytest.Session.from_config(self.config)
        # With no conftest.py, all files have the same hooks, so pytest need not look them up.
        vars(self.session)["gethookproxy"] = lambda path: self.config.hook
        self.config._do_configure()
        self.config.hook.pytest_sessionstart(session=self.session)

    def run(self, item: pytest.Item, following: pytest.Item | None) -> list[pytest.TestReport]:
        self.tear_down(keep_for=item)  # the test before this one may have been left out
        return runtestprotocol(item, log=False, nextitem=following)

    def tear_down(self, keep_for: pytest.Item | None = None) -> None:
        """End the fixtures that are still set up, but for those that this test shares."""
        self.session._setupstate.teardown_exact(keep_for)

    def close(self) -> None:
        self.config._ensure_unconfigure()
