"""One set of modules to run, in a child that is replaced whenever it ends or is left dirty."""

import json
import random
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cardlab.errors import GraderFault
from cardlab.runtime.trouble import Trouble
from cardlab.sandbox import channel
from cardlab.sandbox.channel import Reply
from cardlab.sandbox.child import requests, typed
from cardlab.sandbox.launcher import Child, Launcher

CPU_SECONDS = 0.5  # for one call, unless the test asks for more
WALL_SECONDS = 30.0  # behind the child's own limits, for code that has switched them off
_PATIENCE = 3  # times as long, for slow but correct code, until something has run away
_OVERTIME = 0.5  # of the limit: code that ends within it fails, but is known not to be endless
_MAX_SKIPPED_STATEMENTS = 10
_DUMP_LINES = 60
_request_ids = random.Random()  # They only match each reply with its request, and are no secret.


@dataclass(frozen=True)
class Contents:
    """`sources` are the student's. `kit`, `variants` and `probes` are ours, from a Compiler."""

    sources: Mapping[str, str] = field(default_factory=dict)
    kit: Mapping[str, bytes] = field(default_factory=dict)
    helpers: Mapping[str, str] = field(default_factory=dict)  # theirs, to add names to kit files
    provided: Sequence[str] = ()  # kit files that need no new import while they are untouched
    variants: Sequence[Mapping[str, bytes]] = ()  # each test picks one
    aliases: Mapping[str, str] = field(default_factory=dict)
    data: Mapping[str, bytes] = field(default_factory=dict)
    probes: bytes = b""
    grafts: Sequence[tuple[str, str, bytes]] = ()  # a file, a function, and ours to take it from
    keeps_types: bool = False  # A tuple that is sent or returned stays a tuple, and so on.
    scripts: Sequence[str] = ()  # Files that run whole when they are imported.
    suite: Mapping[str, str] = field(default_factory=dict)  # The files of an ordinary hidden suite.


class Action(NamedTuple):
    # "run" lines of code, "compile" a file, take its "fingerprints", list the "suspects" for
    # mending, "collect" a test file, or run one "test". To show a failure, "prepare to record",
    # then "record" lines of code in place of running them, and ask for the "findings".
    # For the quiz, find "questions", and "confirm" one.
    op: str
    code: str = ""
    data: Any = None
    inputs: Sequence[str] = ()
    cpu: float = CPU_SECONDS


class Step(NamedTuple):
    """An action, in the form in which it travels."""

    op: str
    code: str | bytes
    data: str | None
    inputs: tuple[str, ...]
    cpu: float


@dataclass
class Runaways:
    """What a submission has been seen to do, so that nobody waits for it twice."""

    functions: list[tuple[str, str]] = field(default_factory=list)  # file, function
    statements: list[tuple[str, int]] = field(default_factory=list)  # file, top-level line
    files: set[str] = field(default_factory=set)  # under test at the time
    wall_clock: bool = False
    near_limit: bool = False

    def limits(self, usual: float, file: str) -> tuple[float, float, float]:
        """The seconds for a step, its overtime, and those for a function that has run away before.

        Each runaway shortens the wait for the next, but not to what ordinary code needs.
        """
        patient = not (self.files or self.statements)
        cpu = usual * _PATIENCE if patient else usual
        return (
            usual / 4 if file in self.files or len(self.functions) >= 3 else cpu,
            cpu * _OVERTIME if patient else 0,
            max(0.01, (usual - CPU_SECONDS) / 6),
        )


class Sandbox:
    marks_parts = False  # Whether each reply says which of the student's functions have run.

    def __init__(self, launcher: Launcher, contents: Contents, runaways: Runaways) -> None:
        self.contents = contents
        self.observed: dict[str, Any] = {}  # what tests have asked to observe only once
        self.crashes: dict[Trouble, None] = {}  # see Reply.crashes
        self._launcher, self._runaways = launcher, runaways
        self._child: Child | None = None
        self._file = ""
        self._fresh: tuple[int, int | None] | None = None  # the seed, and the variant
        self._history: list[Step] = []  # this test's steps, to repeat in a new child
        self._up_to_date = False

    def begin(self, file: str, seed: int, variant: int | None = None) -> None:
        """Start a test of `file`: the next call finds no module imported and no variable set."""
        self._file, self._fresh = file, (seed, variant)
        self._history, self._up_to_date = [], False

    def ask(self, *steps: Action) -> Reply:
        """The reply to the last step, or to the first that has trouble."""
        return self._ask(tuple(map(self._as_sent, steps)))

    def start(self) -> dict[str, Any]:
        """Start a child. It answers before any student code has run, so it can be believed."""
        contents = self.contents
        try:
            child = self._child = self._launcher.start(contents.data)
            start = vars(contents) | {
                "scratch": str(child.scratch),
                "runaways": self._runaways.functions,
                "skipped": self._runaways.statements,
                "marks_parts": self.marks_parts,
            }
            return dict(json.loads(_exchange(child, start, 4 * WALL_SECONDS)))
        except (OSError, ValueError) as error:
            reason = self._launcher.last_words()
            raise GraderFault(f"The process for student code did not start: {reason}") from error

    def close(self) -> None:
        if self._child:
            self._launcher.end(self._child)
        self._child, self._up_to_date = None, False

    def _ask(self, steps: Sequence[Step]) -> Reply:
        reply = self._ask_after_history(steps)
        while reply.ended and self._skip_stray_statement(reply):
            reply = self._ask_after_history(steps)
        self._note(steps, reply)
        return reply

    def _note(self, steps: Sequence[Step], reply: Reply) -> None:
        if reply.trouble and (reply.ended or _ate_memory(reply.trouble)):
            self._remember(reply.trouble)
        self._history += steps[: reply.step or 0] if reply.trouble else steps

    def _ask_after_history(self, steps: Sequence[Step]) -> Reply:
        if self._up_to_date:
            return self._send(steps)
        used = self._child is not None
        reply = self._send(self._history or steps, self._fresh)
        if used and reply.trouble and reply.trouble.kind in ("stale", "exit", "junk"):
            self.close()  # an earlier test may be to blame
            reply = self._send(self._history or steps, self._fresh)
        if self._history and not reply.ended:
            reply = self._send(steps)
        self._up_to_date = not reply.ended
        return reply

    def _send(self, steps: Sequence[Step], fresh: tuple[int, int | None] | None = None) -> Reply:
        if not self._child:
            self.start()
        child, runaways = self._child, self._runaways
        assert child
        request_id = f"{_request_ids.getrandbits(64):x}"
        timed = [(*step[:-1], runaways.limits(step.cpu, self._file)) for step in steps]
        request = request_id, runaways.functions, fresh, timed
        line = _exchange(child, request, WALL_SECONDS / (10 if runaways.wall_clock else 1))
        if child.killed_for or not line:
            reply = channel.ended_by(child.killed_for or "exit")
        elif channel.is_stack_dump(line):
            reply = channel.decode_stack_dump(line)
        else:
            reply = channel.decode(line, request_id)
        if reply.ended:
            self.close()
        return self._received(reply)

    def _received(self, reply: Reply) -> Reply:
        self._runaways.near_limit |= reply.slow
        self.crashes |= dict.fromkeys(reply.crashes)
        return self._with_own_frames(reply)

    def _as_sent(self, step: Action) -> Step:
        code = requests.precompiled(step.code) if self._launcher.is_our_python else step.code
        keeps_types = step.op in ("run", "record") and self.contents.keeps_types
        given = typed.pack(step.data, None) if keeps_types else step.data
        data = None if given is None else json.dumps(given)
        return Step(step.op, code, data, tuple(step.inputs), step.cpu)

    def _with_own_frames(self, reply: Reply) -> Reply:
        if not reply.trouble:
            return reply
        frames = tuple(frame for frame in reply.trouble.frames if frame[0] in self.contents.sources)
        return replace(reply, trouble=replace(reply.trouble, frames=frames))

    def _skip_stray_statement(self, reply: Reply) -> bool:
        """If top-level code ended the child, leave that statement out from now on."""
        frames = reply.trouble.frames if reply.trouble else ()
        stray = [(file, line) for file, line, function in frames if function == "<module>"]
        if not stray or len(self._runaways.statements) >= _MAX_SKIPPED_STATEMENTS:
            return False
        self._runaways.statements.append(stray[-1])
        return True

    def _remember(self, trouble: Trouble) -> None:
        runaways = self._runaways
        runaways.wall_clock |= trouble.kind == "wall-clock"
        if trouble.kind in channel.RUNAWAYS or _ate_memory(trouble):
            runaways.files.add(self._file)
        if (trouble.kind in ("cpu", "wall-clock") or _ate_memory(trouble)) and trouble.frames:
            file, _, function = trouble.frames[-1]
            if (file, function) not in runaways.functions:
                runaways.functions.append((file, function))


def _ate_memory(trouble: Trouble) -> bool:
    return "MemoryError" in trouble.bases


def _exchange(child: Child, request: object, wall_seconds: float) -> bytes:
    """The child's answer, or a whole stack dump; empty if the child has gone."""
    child.deadline = time.monotonic() + wall_seconds
    try:
        requests.write(child.requests, request)
        line = child.replies.readline(channel.MAX_REPLY)
        if channel.is_stack_dump(line):  # it is written again and again, or the process ends
            line += b"".join(child.replies.readline(1000) for _ in range(_DUMP_LINES))
        return line
    except OSError:
        return b""
    finally:
        child.deadline = None
