"""The screen and the keyboard, as a public test sees them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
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

    def parts(self) -> list[str]:
        """What was printed before each answer was taken, and after the last."""
        self._console.flush()
        return [_CODES.sub("", text) for text in self._console.screens()]

    def clear(self) -> None:
        self._console.clear()

    def first_missing(self, *lines: str) -> str | None:
        """The first of `lines` that was not printed whole and in this order, or None."""
        found, _ = self.follow(lines)
        return lines[found] if found < len(lines) else None

    def follow(self, lines: Sequence[str]) -> tuple[int, int]:
        """How many of `lines` were printed in this order, and how many lines that took."""
        found = position = 0
        for number, line in enumerate(self.text().splitlines(), start=1):
            if found < len(lines) and _plain(line) == _plain(lines[found]):
                found, position = found + 1, number
        return found, position

    def lines(self) -> list[str]:
        return self.text().splitlines()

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


@lru_cache(maxsize=256)  # A lost game prints the same few lines again and again.
def _plain(line: str) -> str:
    """A line without its capitals, spaces and final full stop, which the marking ignores."""
    return "".join(line.lower().split()).removesuffix(".")
