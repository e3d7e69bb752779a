"""Runs the public tests of some steps in a process of its own, so that check.py can stop it.

Its arguments are a file to report to, one line of JSON at a time, and the steps as LEVEL/NUMBER.
"""

import json
import sys
from pathlib import Path

import pytest

from .explain import describe, explain
from .guard import EndlessLoop
from .plugin import IMPORTER, LEVELS, QUICK, key_of, original


class Recorder:
    def __init__(self, log, wanted):
        self._log = log
        self._steps = {
            f"{level.name}/{number}": (level, step)
            for level in LEVELS
            for number, step in enumerate(level.steps)
            if f"{level.name}/{number}" in wanted
        }
        self._owner = {key: name for name, (_, step) in self._steps.items() for key in step.tests}
        self._given_up = set()
        self._comparison = None

    def files(self):
        """From the course's folder, whose own name might confuse pytest."""
        folders = {key: self._steps[name][0].assignment for key, name in self._owner.items()}
        return list(dict.fromkeys(f"{folder}/{_file(key)}" for key, folder in folders.items()))

    def pytest_collectstart(self, collector):
        for name in self._steps_in(collector)[:1]:
            self._write(name, starting=True)

    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if key_of(item) in self._owner]

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item):
        name = self._owner[key_of(item)]
        if name in self._given_up:
            pytest.skip("one failure is enough")
        self._comparison = None
        self._write(name, starting=True)

    def pytest_runtest_makereport(self, item, call):
        if call.when == "call":
            said = [(label, str(value)) for label, value in item.user_properties]
            self._write(self._owner[key_of(item)], said=said, ran=key_of(item))

    def pytest_assertrepr_compare(self, op, left, right):
        if op in ("==", "is"):
            self._comparison = describe(left), describe(right)

    def pytest_exception_interact(self, node, call):
        error = original(call.excinfo.value)
        item = node if isinstance(node, pytest.Item) else None
        for name in [self._owner[key_of(item)]] if item else self._steps_in(node):
            level, step = self._steps[name]
            state, lines = explain(error, level, step, item, self._comparison, IMPORTER.failures)
            self._write(name, state=state, lines=lines)
            self._given_up.add(name)
            if isinstance(error, EndlessLoop):  # the level's later steps might all run into it
                self._given_up.update(n for n in self._steps if self._steps[n][0] is level)

    def _steps_in(self, collector):
        names = (name for key, name in self._owner.items() if _file(key) == collector.path.name)
        return list(dict.fromkeys(names))

    def _write(self, step, **news):
        print(json.dumps({"step": step, **news}), file=self._log, flush=True)


def _file(key):
    return key.partition("::")[0]


if __name__ == "__main__":
    with Path(sys.argv[1]).open("a", encoding="ascii") as log:
        recorder = Recorder(log, sys.argv[2:])
        status = pytest.main([*QUICK, *recorder.files()], plugins=[recorder])
        if status in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
            print(json.dumps({"finished": True}), file=log)
