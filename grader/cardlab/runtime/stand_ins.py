"""Harmless replacements for what terminal programs do to their window or their process."""

from __future__ import annotations

import builtins
import os
import re
import sys
import time
from importlib import import_module
from typing import Any, Callable

from .chance import let_time_pass
from .replacing import Replacement
from .trouble import student_frames

_WINDOW_COMMAND = re.compile(r"\b(cls|clear|color|chcp|title|mode|reset|tput)\b|^$")


def replacements() -> list[Replacement]:
    programs = import_module("subprocess")  # only to replace its functions
    stand_ins: list[tuple[object, str, Callable[..., object]]] = [
        (time, "sleep", let_time_pass),
        (os, "system", lambda command: 0),
        (os, "get_terminal_size", lambda fd=1: os.terminal_size((80, 24))),
        (os, "_exit", sys.exit),  # which has a line number to report
        (programs, "call", _run),
        (programs, "run", lambda *a, **k: programs.CompletedProcess(a, _run(*a, **k), "", "")),
    ]
    return [
        *(
            (owner, name, _for_students(new, getattr(owner, name)))
            for owner, name, new in stand_ins
        ),
        (builtins, "exit", sys.exit),
        (builtins, "quit", sys.exit),
        (sys, "argv", ["program.py"]),
    ]


def _for_students(stand_in: Callable[..., object], real: Callable[..., object]) -> object:
    """Jupyter and pytest share the process, and still need the real function."""

    def either(*arguments: Any, **options: Any) -> object:
        chosen = stand_in if any(student_frames(sys._getframe())) else real
        return chosen(*arguments, **options)

    return either


def _run(args: object, *more: object, **options: object) -> int:
    if not _WINDOW_COMMAND.search(str(args)):
        raise PermissionError("starting another program is not allowed during marking")
    return 0
