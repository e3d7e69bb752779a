"""Remembers what one student's code replied, so that a changed copy runs only what has changed.

A mend, or a trial of a helper, changes a few lines. A test that did not reach those lines would get
the same replies again, so it gets them from here, and nobody waits twice for a runaway.

Student code can lie about what it reached. So a memory is never shared between students, and a
reply that was given beside our code is recalled only beside the same code.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import le
from typing import Any, NamedTuple

from cardlab.sandbox import channel
from cardlab.sandbox.channel import Reply
from cardlab.sandbox.launcher import Launcher
from cardlab.sandbox.sandbox import Action, Contents, Runaways, Sandbox, Step

_MAX_BYTES = 24_000_000  # of replies; any further ones are not remembered


class _Limits(NamedTuple):
    seconds: list[float]
    hurried: set[tuple[str, str]]  # The functions that get less time, since they ran away before.

    def are_within(self, other: "_Limits") -> bool:
        return all(map(le, self.seconds, other.seconds)) and self.hurried >= other.hurried


@dataclass(frozen=True)
class _Answer:
    heard: tuple[bytes, str]  # It is decoded each time, as a test may change a value that it gets.
    sources: dict[str, str]
    reached: frozenset[str]  # The parts of `sources` that the test had run by then.
    skipped: tuple[tuple[str, int], ...]  # The top-level statements that were left out by then.
    stopped_by: _Limits | None


@dataclass
class _Question:
    """One request in a test, with its answers from several copies, and the requests after it."""

    answers: list[_Answer] = field(default_factory=list)
    following: defaultdict[object, "_Question"] = field(
        default_factory=lambda: defaultdict(_Question)
    )


class Memory:
    """The replies of one student's code for one assignment. Close it, to end its child."""

    def __init__(self, launcher: Launcher) -> None:
        self.reader = Sandbox(launcher, Contents(), Runaways())  # It reads code, and runs none.
        self.own_tests: dict[str, Any] = {}  # See Sandboxes.own_tests.
        self._beginnings: list[tuple[Contents, _Question]] = []
        self._fingerprints: dict[tuple[str, str], dict[str, str]] = {}
        self._room = _MAX_BYTES

    def close(self) -> None:
        self.reader.close()

    def beginning(self, contents: Contents) -> _Question:
        """Where tests begin, for all contents that differ only in the student's own text."""
        sources, helpers = dict.fromkeys(contents.sources, ""), dict.fromkeys(contents.helpers, "")
        rest = replace(contents, sources=sources, helpers=helpers)
        for other, question in self._beginnings:
            if other == rest:
                return question
        self._beginnings.append((rest, _Question()))
        return self._beginnings[-1][1]

    def keep(self, question: _Question, answer: _Answer) -> None:
        if (size := len(answer.heard[0])) <= self._room:
            self._room -= size
            question.answers.append(answer)

    def answers(self, question: _Question, sources: dict[str, str]) -> Iterator[_Answer]:
        """The remembered answers that these sources would give too."""
        for answer in question.answers:
            files = (file for file in sources if file in answer.reached)
            if all(self._is_alike(answer, file, sources[file]) for file in files):
                yield answer

    def _is_alike(self, answer: _Answer, file: str, source: str) -> bool:
        if source == answer.sources[file]:
            return True
        old, new = self._parts(file, answer.sources[file]), self._parts(file, source)
        return bool(old) and all(old.get(part) == new.get(part) for part in answer.reached)

    def _parts(self, file: str, source: str) -> dict[str, str]:
        """A digest of each part of the file, or nothing if it does not compile."""
        if (file, source) not in self._fingerprints:
            self.reader.begin("", seed=0)
            reply = self.reader.ask(Action("fingerprints", data=[file, source]))
            self._fingerprints[file, source] = reply.value or {}
        return self._fingerprints[file, source]


class RecallingSandbox(Sandbox):
    """Starts no child until it is asked something that the memory cannot answer."""

    marks_parts = True

    def __init__(
        self, launcher: Launcher, contents: Contents, runaways: Runaways, memory: Memory
    ) -> None:
        super().__init__(launcher, contents, runaways)
        self._memory, self._beginning = memory, memory.beginning(contents)
        self._sources = {**contents.sources, **contents.helpers}
        self._question: _Question | None = None  # None if the rest of the test cannot be recalled.
        self._reached: set[str] = set()
        self._recalled: list[tuple[Sequence[Step], Reply]] = []  # The child has not taken these.

    def begin(self, file: str, seed: int, variant: int | None = None) -> None:
        super().begin(file, seed, variant)
        self._question = self._beginning.following[seed, variant]
        self._reached, self._recalled = set(), []

    def _ask(self, steps: Sequence[Step]) -> Reply:
        if self._question:
            self._question = self._question.following[steps, tuple(self._runaways.statements)]
        seconds = [s for step in steps for s in self._runaways.limits(step.cpu, self._file)]
        limits = _Limits(seconds, set(self._runaways.functions))
        reply = self._recall(steps, limits) or self._really_ask(steps, limits)
        if reply.ended:
            self._question = None
        return reply

    def _recall(self, steps: Sequence[Step], limits: _Limits) -> Reply | None:
        if not self._question:
            return None
        for answer in self._memory.answers(self._question, self._sources):
            if answer.stopped_by and not limits.are_within(answer.stopped_by):
                continue
            self._runaways.statements[:] = answer.skipped
            self._reached |= answer.reached
            reply = self._received(channel.decode(*answer.heard))
            self._recalled.append((steps, reply))
            if reply.ended:  # The next child begins from the history, as after any such reply.
                self._up_to_date = False
                while self._recalled:
                    self._note(*self._recalled.pop(0))
            return reply
        return None

    def _really_ask(self, steps: Sequence[Step], limits: _Limits) -> Reply:
        while self._recalled:
            if super()._ask(self._recalled.pop(0)[0]).ended:
                self._question = None
        reply, skipped = super()._ask(steps), tuple(self._runaways.statements)
        if reply.trouble or reply.crashes or skipped:
            self._reached |= {f"{file} lines" for file in self._sources}
        if self._question:
            reached, stopped_by = frozenset(self._reached), limits if reply.ended else None
            answer = _Answer(reply.heard, self._sources, reached, skipped, stopped_by)
            self._memory.keep(self._question, answer)
        return reply

    def _received(self, reply: Reply) -> Reply:
        if reply.reached is None:  # The child crashed or was killed.
            self._question = None
        self._reached.update(reply.reached or ())
        return super()._received(reply)
