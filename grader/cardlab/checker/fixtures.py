"""The screen and the keyboard, as a public test sees them."""

from __future__ import annotations

import re
from itertools import accumulate

from cardlab.runtime.console import Console

_CODES = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|c)")


class Screen:
    def __init__(self, console: Console) -> None:
        self._console = console

    def text(self) -> str:
        """Everything printed so far, without colour codes."""
        self._console.flush()
        return _CODES.sub("", "".join(self._console.screens()))

    def clear(self) -> None:
        self._console.clear()

    def first_missing(self, *lines: str) -> str | None:
        """The first of `lines` that was not printed whole and in this order, or None."""
        printed = map(_plain, self.text().splitlines())
        return next((line for line in lines if _plain(line) not in printed), None)

    def shows(self, *lines: str) -> bool:
        return self.first_missing(*lines) is None

    def count(self, line: str) -> int:
        return list(map(_plain, self.text().splitlines())).count(_plain(line))


class Keyboard:
    """Answers input() in the player's place."""

    def __init__(self, console: Console) -> None:
        self._console = console

    def type(self, *answers: str) -> None:
        self._console.begin(answers)

    @property
    def unused(self) -> list[str]:
        return self._console.answers

    @property
    def seen(self) -> list[str]:
        """For each answer, all that the player had seen before giving it."""
        return [_CODES.sub("", text) for text in accumulate(self._console.screens()[:-1])]


def _plain(line: str) -> str:
    """A line without its capitals, spaces and final full stop, which the marking ignores."""
    return "".join(line.lower().split()).removesuffix(".")
