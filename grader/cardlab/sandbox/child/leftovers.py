"""Notices what one test left behind, so that the next gets a new process."""

import _thread
import builtins
import logging
import operator
import os
import random
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from types import ModuleType
from typing import Any

WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
FILE_CHANGES = frozenset(
    f"os.{name}"
    for name in ("chmod", "chown", "link", "mkdir", "remove", "rename", "rmdir", "symlink")
) | {"os.truncate", "os.utime"}
_LASTING = FILE_CHANGES | {"os.chdir", "sys.addaudithook", "sys.settrace"}
# Parts of sys that may change: each test gets new streams, and pytest records the last error.
_RENEWED = dict.fromkeys(("stdin", "stdout", "stderr", "__stdout__"))
_RENEWED |= dict.fromkeys(("last_type", "last_value", "last_traceback", "last_exc"))
_END = object()


class Snapshot:
    """The attributes of some modules, classes or objects."""

    def __init__(self, *owners: object) -> None:
        self._owners = owners
        self._before = list(self._now())

    def still_holds(self) -> bool:
        return all(map(operator.is_, self._now(), self._before))

    def _now(self) -> Iterable[object]:
        return chain(*map(_contents, self._owners), [_END])


class Leftovers:
    def __init__(self) -> None:
        self._changed = False
        self._modules: dict[ModuleType, Snapshot] = {}
        self._process: object = None

    def begin(self) -> None:
        for module in (builtins, os, random, sys, time):
            self.track(module)
        self._process = _process_state()

        def audit(event: str, args: Any) -> None:  # As a method, it would take twice as long.
            if event in _LASTING or (event == "open" and args[2] & WRITE_FLAGS):
                self._changed = True

        sys.addaudithook(audit)

    def track(self, module: ModuleType) -> None:
        """Remember a library module's contents, before student code can change them."""
        if module not in self._modules:
            self._modules[module] = Snapshot(module)

    def note_a_change(self) -> None:
        self._changed = True

    @contextmanager
    def overlooking(self) -> Iterator[None]:
        """For the grader's own tracing, which leaves nothing behind."""
        changed = self._changed
        try:
            yield
        finally:
            self._changed = changed

    def found(self) -> bool:
        untouched = all(snapshot.still_holds() for snapshot in self._modules.values())
        return self._changed or _process_state() != self._process or not untouched


def _process_state() -> object:
    environment = [(key, os.environ[key]) for key in os.environ if key != "PYTEST_CURRENT_TEST"]
    return _thread._count(), sys.getrecursionlimit(), environment, _logging_set_up()


def _logging_set_up() -> object:
    """A handler that was left behind would write to an earlier test's screen."""
    loggers = [logging.root, *logging.root.manager.loggerDict.values()]
    used = [
        log for log in loggers if isinstance(log, logging.Logger) and (log.level or log.handlers)
    ]
    return logging.root.manager.disable, [(log, log.level, *log.handlers) for log in used]


def _contents(owner: object) -> Iterable[object]:
    if owner is sys:
        return (vars(sys) | _RENEWED).values()
    if "__path__" in vars(owner):  # a package gains its submodules as they are imported
        return [item for item in vars(owner).values() if type(item) is not ModuleType]
    return vars(owner).values()
