"""Harmless replacements for what terminal programs do to their window or their process."""

import builtins
import os
import re
import subprocess
import sys
from typing import Any, NoReturn

_WINDOW_COMMAND = re.compile(r"\b(cls|clear|color|chcp|title|mode|reset|tput)\b|^$")


def install() -> None:
    os.system = lambda command: 0
    os.get_terminal_size = lambda fd=1: os.terminal_size((80, 24))
    os._exit = _exit
    vars(builtins).update(exit=sys.exit, quit=sys.exit)  # which `python -S` leaves out
    subprocess.call = lambda args, **options: _run(args).returncode
    subprocess.run = _run


def _exit(status: int) -> NoReturn:
    raise SystemExit(status)  # which has a line number to report


def _run(args: Any, *more: Any, **options: Any) -> Any:
    if not _WINDOW_COMMAND.search(str(args)):
        raise PermissionError("starting another program is not allowed during marking")
    return subprocess.CompletedProcess(args, 0, "", "")
