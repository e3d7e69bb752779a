"""Runs a program again from its start, so that it does exactly what it did before.

A page cannot pause Python at an input(). So the program is run anew after each answer.
"""

from __future__ import annotations

import builtins
import hashlib
import random
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from cardlab.runtime import chance
from cardlab.runtime.program import Program, StrictProgram
from cardlab.runtime.replacing import replaced
from cardlab.runtime.trouble import STUDENT_MARK, Trouble
from cardlab.workbench.bridge.protocol import Tell

_ADDRESS = re.compile(r" at 0x[0-9a-f]+")


@contextmanager
def repeatable(seed: int) -> Iterator[None]:
    """Within this, the seed decides the random numbers, the clock and the order of sets."""
    numbers = random.Random(seed)
    # Each object is kept here, so that no later one is given its address.
    hashes: dict[int, tuple[int, object]] = {}
    build_class = builtins.__build_class__

    class Repeatable:
        """Python hashes a plain object by its address, which differs from run to run."""

        __slots__ = ()

        def __hash__(self) -> int:
            inherited = super().__hash__()
            if inherited != object.__hash__(self):
                return inherited
            if id(self) not in hashes:
                hashes[id(self)] = numbers.getrandbits(30), self
            return hashes[id(self)][0]

    def build_repeatable_class(body: Any, name: str, /, *bases: Any, **options: Any) -> Any:
        if STUDENT_MARK in body.__globals__ and bases in ((), (object,)):
            bases = (Repeatable,)
        return build_class(body, name, *bases, **options)

    with replaced([*chance.replacements(), (builtins, "__build_class__", build_repeatable_class)]):
        chance.seed(seed)
        yield


class ReplayedProgram(StrictProgram):
    """Takes the answers that were typed so far, and shows only what is printed after them."""

    def __init__(
        self, program: Program, folder: Path, answers: list[str], seen: str, tell: Tell
    ) -> None:
        """`seen` is the digest that the run before this one ended with."""
        super().__init__(program, folder, self.echo)
        self._answers, self._seen, self._tell = list(answers), seen, tell
        self._screen = hashlib.sha256()
        self.asking: str | None = None  # The prompt of the first input() that had no answer.

    @property
    def digest(self) -> str:
        """A hash of everything that the program has printed and asked."""
        return self._screen.hexdigest()

    @property
    def strayed(self) -> bool:
        """Whether the run failed to repeat what the student saw before their last answer."""
        return bool(self._answers)

    @contextmanager
    def running(self) -> Iterator[None]:
        keyboard = SimpleNamespace(readline=lambda: f"{self._input()}\n", isatty=lambda: False)
        terminal = [(builtins, "input", self._input), (sys, "stdin", keyboard)]
        with super().running(), replaced([*terminal, (sys, "stderr", sys.stdout)]):
            yield

    def echo(self, text: str) -> None:
        if self.asking is None:
            self._note(text)
            if not self._answers:
                self._tell(text)

    def _note(self, text: str) -> None:
        # The default text of an object holds its address, which may differ harmlessly.
        self._screen.update(_ADDRESS.sub("", text).encode(errors="replace"))

    def _input(self, prompt: object = "") -> str:
        sys.stdout.flush()
        if self.asking is None:
            self._note(str(prompt))
        is_astray = len(self._answers) == 1 and self.digest != self._seen
        if not self._answers or is_astray:
            if self.asking is None:
                self.asking = str(prompt)
            self.guard.stop(Trouble("input"))
        print(f"{prompt}{self._answers[0]}")  # For the recorder. The page has shown it already.
        return self._answers.pop(0)
