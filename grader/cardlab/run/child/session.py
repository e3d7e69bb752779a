"""A pytest session that stays open, so that its start is paid for once. Both sides use it."""

import os
from collections.abc import Sequence
from pathlib import Path

import pytest
from _pytest.config import _prepareconfig, default_plugins, essential_plugins

_NEEDED = (*essential_plugins, "python", "skipping", "monkeypatch", "recwarn")


class _BareReports:
    """Nobody reads their tracebacks or keywords, which take longer to make than most tests."""

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        item.keywords = {}
        vars(item).update(dict.fromkeys(("repr_failure", "_repr_failure_py"), lambda *a, **k: ""))


def open_session(root: Path, plugins: Sequence[object], keep: Sequence[str]) -> pytest.Session:
    """A session that no configuration file, environment variable or installed plugin affects."""
    unwanted = [name for name in default_plugins if name not in (*_NEEDED, *keep)]
    options = [f"--rootdir={root}", "-c", os.devnull, "--noconftest", "--import-mode=importlib"]
    options += ["--disable-plugin-autoload", *(f"-pno:{name}" for name in unwanted), str(root)]
    if "capture" in keep:
        options.append("--capture=no")
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("PYTEST_")}
    try:
        config = _prepareconfig(options, [_BareReports(), *plugins])
    finally:
        os.environ.update(hidden)
    session = pytest.Session.from_config(config)
    config._do_configure()
    config.hook.pytest_sessionstart(session=session)
    return session
