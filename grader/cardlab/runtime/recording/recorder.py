"""Watches the student's code run, through sys.settrace, and writes down each step."""

from __future__ import annotations

import re
import sys
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from inspect import CO_OPTIMIZED, CO_VARARGS, CO_VARKEYWORDS
from opcode import opname
from types import CodeType, FrameType
from typing import Any

from ..compiling import SCRIPT
from ..console import Console
from ..pictures import Pictures
from ..program import Program
from ..trouble import STUDENT_MARK, Stopped, Trouble
from .layout import Layout, Statement, layout_of
from .record import Call, Function, Origin, Record, Step
from .snapshots import Snapshots, error_text, is_data

MAX_STEPS = 1000
_STEPS_AFTER_LOOPS = 100  # Beyond the limit, for the lines that run once a long loop has ended.
_LOOKS_PER_STEP = 40  # Large values use up the limit sooner, because they take longer to copy.
_LINES_OF_AN_ENDLESS_RUN = 2000
_MAX_NESTING = 30
_MAX_VARIABLES = 40
_MAX_PRINTED = 2000
_MAX_ORIGINS = 300
_ASIDE = re.compile(r"\0[^\0]*\0")  # A remark that a test has put among the student's output.
_NO_PICTURES = Pictures()


@dataclass
class _Running:
    """A call that has begun and has not yet ended."""

    position: int
    layout: Layout
    names: tuple[str, ...]  # Those that its code uses.
    variables: Mapping[str, int] = field(default_factory=dict)
    statement: Statement | None = None  # The one that is running.
    seen: set[int] = field(default_factory=set)  # The first lines of those that have run.
    error: str = ""  # What the running statement has raised.
    last_error: str = ""


class Recorder:
    """`with Recorder(...) as recorder:` records the student's code that runs within the block.

    Only the program's `sources` are recorded, and not while they are being imported. Past `limit`
    steps, a call's lines are recorded only the first time that they run.
    """

    def __init__(
        self,
        program: Program,
        console: Console,
        *,
        pictures: Pictures = _NO_PICTURES,
        limit: int = MAX_STEPS,
        only: Function | None = None,
        folded: Collection[Function] = (),
        endless: bool = False,
    ) -> None:
        """With `only`, the record is of the last call that the block itself makes of that function.

        An empty file or name in `only` matches any. The `folded` functions are recorded without
        their lines. A run that is known to be `endless` is stopped soon after the limit.
        """
        self._program, self._console, self._limit = program, console, limit
        self._only, self._folded, self._endless = only, folded, endless
        own, given = _modules(program.sources), _modules(program.given)
        self._snapshots = Snapshots({*own, "__main__"}, given, pictures)
        self._steps: list[Step] = []
        self._calls: list[Call] = []
        self._origins: list[Origin] = []
        self._stack: list[_Running] = []
        self._unrecorded: FrameType | None = None  # Nothing is recorded until this call has ended.
        self._making: tuple[str, str, tuple[int, ...]] | None = None  # The start of an Origin.
        self._skipped = 0
        self._is_full = self._is_cut = False
        self._console_mark = console.mark()

    def __enter__(self) -> Recorder:
        self._earlier_tracer = sys.gettrace()
        sys.settrace(self._on_call)
        return self

    def __exit__(self, *error: object) -> None:
        sys.settrace(self._earlier_tracer)

    @property
    def is_full(self) -> bool:
        """Whether the limit has been reached, so that lines may be missing from the record."""
        return self._is_full

    def record(self) -> Record:
        return Record(
            tuple(self._steps),
            tuple(self._calls),
            tuple(self._snapshots.values),
            tuple(self._origins),
            cut=self._is_cut or bool(self._stack),
        )

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self._unrecorded or self._is_cut or STUDENT_MARK not in frame.f_globals:
            return None
        try:
            return self._begin(frame)
        except Exception:  # A fault of the recorder, such as a lack of memory, must change nothing.
            self._is_cut = True
            return None

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self._is_cut:
            return None
        try:
            if event == "line":
                self._next_line(frame, self._stack[-1])
            elif event == "return":
                self._end(frame, self._stack[-1], argument)
            elif event == "exception" and argument[0] not in (StopIteration, GeneratorExit):
                self._stack[-1].error = self._stack[-1].last_error = error_text(argument[1])
        except Exception:
            self._is_cut = True
        if self._endless and (self._is_cut or self._skipped > _LINES_OF_AN_ENDLESS_RUN):
            self._is_cut = True
            raise Stopped(Trouble("cpu"))
        return self._on_event

    def _begin(self, frame: FrameType) -> Any:
        if self._is_full and self._stack:
            return self._pass_over(frame)
        code, file = frame.f_code, frame.f_globals[STUDENT_MARK]
        if code.co_filename not in (file, frame.f_globals.get("__file__")):
            return None  # A dataclass or exec() has made this code.
        is_main = code.co_name == "<module>" and frame.f_globals.get("__name__") == "__main__"
        is_script = is_main or code.co_name == SCRIPT
        if not (is_script or code.co_flags & CO_OPTIMIZED):  # An import, or the body of a class.
            return self._pass_over(frame)
        if code.co_name.startswith("<") and not is_script:
            return None  # A comprehension or a lambda is a part of the line that holds it.
        if file not in self._program.sources:
            return self._pass_over(frame, making=code.co_name)
        if self._stack and _is_a_stand_ins_doing(frame, self._stack[-1]):
            return self._pass_over(frame)
        layout = layout_of(self._program.sources[file])
        name, line = ("<module>", 1) if is_script else layout.functions[code.co_firstlineno]
        is_chosen = self._only is not None and not self._stack
        if self._only and is_chosen:
            if self._only[0] not in ("", file) or self._only[1] not in ("", name):
                return self._pass_over(frame, "__init__" if code.co_name == "__init__" else "")
            self._steps, self._calls, self._skipped, self._is_full = [], [], 0, False
            self._console_mark = self._console.mark()
        if len(self._stack) >= _MAX_NESTING or self._is_full:
            self._is_cut = True
            return None
        caller = self._stack[-1] if self._stack else None
        is_folded = (file, name) in self._folded and not is_chosen
        waiting = caller.statement.first if caller and caller.statement else 0
        position = caller.position if caller else None
        self._calls.append(Call(file, name, _parameters(code), position, waiting, is_folded))
        self._stack.append(_Running(len(self._calls) - 1, layout, code.co_names))
        self._add("call", frame, line)
        if is_folded:
            self._unrecorded, frame.f_trace_lines = frame, False
        return self._on_event

    def _pass_over(self, frame: FrameType, making: str = "") -> Any:
        """Leaves a call out of the record. If a test is `making` a value with it, notes how."""
        self._unrecorded, frame.f_trace_lines = frame, False
        if making and self._only and not self._stack and len(self._origins) < _MAX_ORIGINS:
            given = [frame.f_locals[name] for name in _parameters(frame.f_code)]
            arguments = given[1:] if making == "__init__" else given
            module = frame.f_globals["__name__"]
            self._making = module, making, tuple(map(self._snapshots.take, arguments))
        return self._on_event_passed_over

    def _on_event_passed_over(self, frame: FrameType, event: str, result: Any) -> Any:
        if event == "return":
            making, self._making, self._unrecorded = self._making, None, None
            if making:
                if making[1] == "__init__":
                    result = frame.f_locals.get("self")
                with suppress(Exception):
                    self._origins.append(Origin(*making, self._snapshots.take(result)))
        return self._on_event_passed_over

    def _next_line(self, frame: FrameType, running: _Running) -> None:
        finished, statement = running.statement, running.layout.statement_at(frame.f_lineno)
        if self._is_full and statement.first in running.seen:
            self._skipped += 1
            running.error = ""
        elif finished and finished != statement:
            self._finish_line(frame, running, finished, _way(finished, statement))
        elif finished and self._endless:  # A loop on one line makes no steps, and must end too.
            self._skipped += 1
        running.statement = statement
        running.seen.add(statement.first)

    def _end(self, frame: FrameType, running: _Running, result: object) -> None:
        # Python reports an error that ends a call as if the call had returned None.
        instruction = opname[frame.f_code.co_code[frame.f_lasti]]
        has_failed = running.last_error and not instruction.startswith(("RETURN", "YIELD"))
        statement = running.statement or running.layout.statement_at(frame.f_lineno)
        if running.statement:
            way = False if statement.keyword else None
            if statement.keyword and statement.body.start <= statement.last:
                way = True if statement.returns_at_once and result is not None else None
            self._finish_line(frame, running, statement, None if has_failed else way)
        if has_failed:
            self._add("raise", frame, statement.first, error=running.last_error)
        else:
            self._add("return", frame, statement.first, result=self._snapshots.take(result))
        self._stack.pop()
        self._unrecorded = None

    def _finish_line(
        self, frame: FrameType, running: _Running, statement: Statement, way: bool | None
    ) -> None:
        error, running.error = running.error, ""
        self._add("line", frame, statement.first, condition=None if error else way, error=error)

    def _add(self, kind: str, frame: FrameType, line: int, **details: Any) -> None:
        running = self._stack[-1]
        before = running.variables
        if kind in ("call", "line"):
            running.variables = self._variables(frame)
        changed = tuple(name for name, now in running.variables.items() if before.get(name) != now)
        printed, asked = self._console.since(self._console_mark, _MAX_PRINTED)
        details.update(printed=_ASIDE.sub("", printed), asked=asked, skipped=self._skipped)
        self._steps.append(
            Step(kind, running.position, line, running.variables, changed, **details)
        )
        self._console_mark, self._skipped = self._console.mark(), 0
        spent = max(len(self._steps), self._snapshots.looks // _LOOKS_PER_STEP)
        self._is_full = spent >= self._limit
        self._is_cut = spent >= self._limit + _STEPS_AFTER_LOOPS + self._limit // 2

    def _variables(self, frame: FrameType) -> dict[str, int]:
        shared = frame.f_globals
        named = [name for name in frame.f_code.co_names if name in shared and name[:2] != "__"]
        found = {} if frame.f_code.co_name in ("<module>", SCRIPT) else dict(frame.f_locals)
        for name in named:
            if is_data(shared[name]):
                found.setdefault(name, shared[name])
        # pytest's rewritten asserts keep values under names that Python would not allow.
        names = [name for name in found if name.isidentifier() and name != "__class__"]
        return {name: self._snapshots.take(found[name]) for name in names[:_MAX_VARIABLES]}


def _is_a_stand_ins_doing(frame: FrameType, waiting: _Running) -> bool:
    """A test's stand-in may pass on the student's call, but may also make calls of its own."""
    is_direct = frame.f_back is not None and STUDENT_MARK in frame.f_back.f_globals
    return not is_direct and frame.f_code.co_name not in waiting.names


def _way(finished: Statement, following: Statement) -> bool | None:
    """Whether the finished statement chose its body, as far as the next line to run can tell."""
    if not finished.keyword:
        return None
    if finished.body.start > finished.last:
        return following.first in finished.body
    return False if finished.returns_at_once else None


def _parameters(code: CodeType) -> tuple[str, ...]:
    starred = bool(code.co_flags & CO_VARARGS) + bool(code.co_flags & CO_VARKEYWORDS)
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]


def _modules(files: Collection[str]) -> set[str]:
    return {file.removesuffix(".py").replace("/", ".") for file in files}
