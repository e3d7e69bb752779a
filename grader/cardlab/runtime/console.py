"""The keyboard and the screen that student code sees."""

from __future__ import annotations

import builtins
import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Callable

from .replacing import Replacement
from .trouble import Stop, Stopped, Trouble, stopped_in, student_frames

MAX_OUTPUT = 8_000_000  # bytes in one call; a lost game with debug prints needs about 2 million
_MAX_UNANSWERED = 50
_QUESTIONS_RETOLD = 4

real_input = builtins.input

Echo = Callable[[str], object]


class _Screen(io.BufferedIOBase):
    def __init__(self, stop: Stop) -> None:
        self.shown = bytearray()
        self.echo: Echo | None = None
        self._stop = stop

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open: programs wrap sys.stdout.buffer anew to choose an encoding."""

    def write(self, data: Any) -> int:
        self.shown += data
        if self.echo:
            self.echo(bytes(data).decode(errors="replace"))
        if len(self.shown) > MAX_OUTPUT:
            del self.shown[2000:]
            self._stop(stopped_in("output", student_frames(sys._getframe())))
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
    """Records what is printed, and gives input() the answers that were prepared for it."""

    def __init__(self, stop: Stop, echo: Echo | None = None) -> None:
        """`echo` is given everything that is printed, as it is printed."""
        self._stop = stop
        self._screen = _Screen(stop)
        self._screen.echo = echo
        self._ask = self._input  # one object, or each renewal would look like tampering
        self.renew()
        self.begin()

    def renew(self) -> None:
        """Make new streams, since a program may have changed or detached the old ones."""
        self.flush()
        self._streams = self._stream(self._screen), self._stream(_Screen(self._stop))

    def replacements(self) -> list[Replacement]:
        if self._streams[0].buffer is None:
            self.renew()
        return [
            (builtins, "input", self._ask),
            (sys, "stdin", _Keyboard(self._input)),
            (sys, "stdout", self._streams[0]),
            (sys, "stderr", self._streams[1]),
        ]

    def begin(self, answers: Iterable[str] = (), shown_as: str = "") -> None:
        """Clear the screen, and prepare answers. Each is shown as `shown_as.format(answer)`."""
        self.answers = list(answers)
        self.unanswered: Trouble | None = None  # input() was called with no answer left
        self._shown_as = shown_as
        self._questions: list[tuple[str, str]] = []  # Each prompt, and its answer.
        self._refusals = 0
        self.clear()

    def clear(self) -> None:
        self.flush()
        self._screen.shown.clear()
        self._asked_at: list[int] = []

    def screens(self) -> list[str]:
        """What was printed before each answer was taken, and after the last. Flush first."""
        shown = self._screen.shown
        cuts = zip([0, *self._asked_at], [*self._asked_at, len(shown)])
        return [shown[start:end].decode(errors="replace") for start, end in cuts]

    def mark(self) -> tuple[int, int]:
        """The present moment, for `since`."""
        self.flush()
        return len(self._screen.shown), len(self._questions)

    def since(self, mark: tuple[int, int], most: int) -> tuple[str, tuple[tuple[str, str], ...]]:
        """The last `most` bytes printed since the mark, and each prompt with its answer."""
        start = max(mark[0], self.mark()[0] - most)
        return self._screen.shown[start:].decode(errors="replace"), (*self._questions[mark[1] :],)

    def flush(self) -> None:
        try:  # noqa: SIM105 (this runs very often, and suppress() is slow)
            sys.stdout.flush()
        except Exception:
            pass

    @contextmanager
    def aside(self) -> Iterator[None]:
        """What happens within is no part of the call under test: it is not seen or answered."""
        self.flush()
        screen, state = self._screen, dict(vars(self))
        shown, echo = screen.shown, screen.echo
        screen.shown, screen.echo = bytearray(), None
        self.begin()
        try:
            yield
        finally:
            self.flush()
            screen.shown, screen.echo = shown, echo
            vars(self).update(state)

    def _input(self, prompt: object = "", /) -> str:
        if not isinstance(sys.stdin, _Keyboard):  # A test has put its own answers there.
            return real_input(prompt)
        question = str(prompt).strip()[-80:]
        if self.answers:
            answer = self.answers.pop(0)
            print(f"{prompt}{self._shown_as.format(answer)}")
            self.flush()
            self._asked_at.append(len(self._screen.shown))
            self._questions.append((question, answer))
            return answer
        print(prompt)
        retold = self._questions[-_QUESTIONS_RETOLD:]
        story = "".join(f"input({asked!r}) got {answer!r}, then " for asked, answer in retold)
        story += f"input({question!r})"
        self.unanswered = stopped_in("input", student_frames(sys._getframe()), story)
        self._refusals += 1
        if self._refusals > _MAX_UNANSWERED:  # a bare `except:` keeps asking again
            self._stop(self.unanswered)
        raise Stopped(self.unanswered)

    @staticmethod
    def _stream(screen: Any) -> io.TextIOWrapper:
        at_once = screen.echo is not None
        return io.TextIOWrapper(screen, "utf-8", "backslashreplace", "\n", write_through=at_once)
