"""The screen and the keyboard, as a test sees them."""

import re

_CODES = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|c)")


def _plain(line):
    """A line without what costs nothing: letter case, spacing and a final full stop."""
    return "".join(line.lower().split()).removesuffix(".")


class Screen:
    def __init__(self, capsys):
        self._capsys = capsys
        self._text = ""

    def text(self):
        """Everything printed so far, without colour codes."""
        self._text += _CODES.sub("", self._capsys.readouterr().out)
        return self._text

    def clear(self):
        self.text()
        self._text = ""

    def first_missing(self, *lines):
        """None if the lines were printed whole and in this order. Else the first that was not."""
        printed = map(_plain, self.text().splitlines())
        return next((line for line in lines if _plain(line) not in printed), None)

    def shows(self, *lines):
        return self.first_missing(*lines) is None

    def count(self, line):
        return list(map(_plain, self.text().splitlines())).count(_plain(line))


class Keyboard:
    """Answers input() in the player's place."""

    def __init__(self, screen, guard):
        self._screen, self._guard = screen, guard
        self.type()

    def type(self, *answers):
        self._screen.clear()
        self._typed = ", ".join(map(repr, answers)) or "nothing"
        self.unused = list(answers)
        self.seen = []  # for each answer, all that the player had seen before giving it

    def answer(self, prompt=""):
        print(prompt)
        if not self.unused:
            self._guard.refuse(
                f"The player typed {self._typed}. After that the game should have ended, "
                f"but it asked: {str(prompt).strip()!r}"
            )
        self.seen.append(self._screen.text())
        return self.unused.pop(0)
