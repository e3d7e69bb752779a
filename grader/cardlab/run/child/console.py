"""The keyboard and the screen that student code sees."""

import builtins
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from . import plain

MAX_OUTPUT = 8_000_000  # bytes in one call; a lost game with debug prints needs about 2 million
_MAX_UNANSWERED = 50

Stop = Callable[[str, list[plain.Frame]], NoReturn]


class NoMoreInput(BaseException):
    """Not an Exception, so that a loop which asks again after any error still ends."""


class _Screen(io.BufferedIOBase):
    def __init__(self, stop: Stop) -> None:
        self.shown = bytearray()
        self._stop = stop

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open: programs wrap sys.stdout.buffer anew to choose an encoding."""

    def write(self, data: Any) -> int:
        self.shown += data
        if len(self.shown) > MAX_OUTPUT:
            del self.shown[2000:]
            self._stop("output", plain.stack(plain.student_frames(sys._getframe())))
        return len(data)


class _Keyboard(io.TextIOBase):
    def __init__(self, ask: Callable[[], str]) -> None:
        self._ask = ask

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self._ask() + "\n"

    def read(self, size: int | None = -1) -> str:
        return self.readline()

    def reconfigure(self, **options: object) -> None:
        """Accepted, as on a real terminal."""


class Console:
    def __init__(self, stop: Stop) -> None:
        self.unanswered: list[plain.Frame] = []  # where input() was called with no answer left
        self._stop = stop
        self._screen = _Screen(stop)
        self._answers: list[str] = []
        self._asked_at: list[int] = []
        self._refusals = 0
        builtins.input = self._input
        self.renew()

    def renew(self) -> None:
        self._flush()
        sys.stdout = sys.__stdout__ = self._stream(self._screen)  # type: ignore[misc]
        sys.stderr = self._stream(_Screen(self._stop))
        sys.stdin = _Keyboard(self._input)

    def begin(self, answers: list[str]) -> None:
        self._screen.shown.clear()
        self._answers, self._asked_at, self._refusals, self.unanswered = answers, [], 0, []

    def report(self, flush: bool = True) -> dict[str, list[str]]:
        """What was printed before each answer was taken, and after the last."""
        if flush:
            self._flush()
        shown = self._screen.shown
        cuts = zip([0, *self._asked_at], [*self._asked_at, len(shown)], strict=True)
        return {"screens": [shown[start:end].decode(errors="replace") for start, end in cuts]}

    @contextmanager
    def aside(self) -> Iterator[None]:
        """What happens within is no part of the call under test: it is not seen or answered."""
        self._flush()
        before = self._screen.shown, self._answers, self._refusals, self.unanswered
        self._screen.shown, self._answers = bytearray(), []
        try:
            yield
        finally:
            self._flush()
            self._screen.shown, self._answers, self._refusals, self.unanswered = before

    def _input(self, prompt: object = "", /) -> str:
        print(prompt)  # a terminal would echo the answer and its line end
        self._flush()
        if self._answers:
            self._asked_at.append(len(self._screen.shown))
            return self._answers.pop(0)
        self.unanswered = plain.stack(plain.student_frames(sys._getframe()))
        self._refusals += 1
        if self._refusals > _MAX_UNANSWERED:
            self._stop("input", self.unanswered)
        raise NoMoreInput

    @staticmethod
    def _stream(screen: Any) -> io.TextIOWrapper:
        return io.TextIOWrapper(screen, "utf-8", "backslashreplace", newline="\n")

    @staticmethod
    def _flush() -> None:
        try:  # noqa: SIM105 (this runs very often, and suppress() is slow)
            sys.stdout.flush()
        except Exception:
            pass
