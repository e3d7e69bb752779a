"""Notices what one test left behind, so that the next gets a new process."""

import _thread
import builtins
import operator
import os
import random
import sys
import time
from types import ModuleType
from typing import Any

WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
FILE_CHANGES = frozenset(
    f"os.{name}"
    for name in ("chmod", "chown", "link", "mkdir", "remove", "rename", "rmdir", "symlink")
) | {"os.truncate", "os.utime"}
_LASTING = FILE_CHANGES | {"os.chdir", "os.putenv", "sys.addaudithook", "sys.settrace"}
_RENEWED = ("stdin", "stdout", "stderr", "__stdout__", "last_type", "last_value", "last_traceback")


class Leftovers:
    def __init__(self) -> None:
        self._changed = False
        self._modules: dict[ModuleType, list[object]] = {}
        self._process: object = None

    def begin(self) -> None:
        for module in (builtins, os, random, sys, time):
            self.track(module)
        self._process = _process_state()
        sys.addaudithook(self._audit)

    def track(self, module: ModuleType) -> None:
        """Remember a library module's contents, before student code can change them."""
        if module not in self._modules:
            self._modules[module] = _contents(module)

    def found(self) -> bool:
        if self._changed or _process_state() != self._process:
            return True
        for module, before in self._modules.items():
            now = _contents(module)
            if len(now) != len(before) or not all(map(operator.is_, now, before)):
                return True
        return False

    def _audit(self, event: str, args: Any) -> None:
        if event in _LASTING or event == "open" and args[2] & WRITE_FLAGS:
            self._changed = True


def _process_state() -> object:
    return _thread._count(), sys.getrecursionlimit()


def _contents(module: ModuleType) -> list[object]:
    if module is sys:
        return [item for name, item in vars(sys).items() if name not in (*_RENEWED, "last_exc")]
    if "__path__" in vars(module):  # a package gains its submodules as they are imported
        return [item for item in vars(module).values() if type(item) is not ModuleType]
    return list(vars(module).values())
