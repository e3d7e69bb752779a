"""Prints wrapped lines, with colour only if the terminal can show it."""

from __future__ import annotations

import os
import re
import sys
import textwrap
from functools import cache

BOLD, GREEN, YELLOW = "1", "32", "33"
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(*lines: str, indent: str = "", style: str = "") -> None:
    for line in lines:
        # A student's own text may hold codes that would steer the terminal.
        line = _CONTROL.sub(lambda code: repr(code[0])[1:-1], line)
        fits = len(line) < 80 or "  " in line or "\n" in line
        for part in [line] if fits else textwrap.wrap(line, 79 - len(indent)):
            text = f"{indent}{part}".rstrip()
            print(f"\x1b[{style}m{text}\x1b[0m" if style and _has_colour() else text, flush=True)


@cache
def _has_colour() -> bool:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # Running any command, even none, turns colour codes on in the older console of Windows.
    return os.name != "nt" or os.system("") == 0
