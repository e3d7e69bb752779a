"""Records one case, with or without a change to the student's code."""

from __future__ import annotations

import inspect
import random
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from types import CodeType, FrameType
from typing import Any

from .. import outline
from ..compiling import parse, whole
from ..console import Console
from ..loop_guard import GUARD_NAME, LoopGuard, guard_loops
from ..pictures import Pictures
from ..program import Program
from ..recording.record import Record
from ..recording.recorder import Recorder
from ..replacing import Replacement, replaced
from ..trouble import STUDENT_MARK, Stopped
from .model import Case, Change

_MOST_RECORDED = 120
_FAILURES = (Exception, SystemExit, Stopped)
# What these built-in functions give is not in the code: it is chance, the clock or a file.
_OUTSIDE = ("urandom", "open", "listdir", "stat")
_OUTSIDE_IF_DIRECT = ("id", "hash", "time", "time_ns", "now", "today", "monotonic", "perf_counter")


def record_case(
    case: Case, change: Change | None, program: Program, console: Console, pictures: Pictures
) -> Record | None:
    """None if the call cannot be made, does not end, or depends on more than its arguments."""
    sources = change.applied(program.sources) if change else program.sources
    recorder = Recorder(program, console, pictures=pictures, limit=_MOST_RECORDED, endless=True)
    outside: list[str] = []
    try:
        console.begin(case.typed)
        call, scope = _prepared(case, sources)
        changed = [_changed_code(change, sources)] if change and change.file != case.code else []
        with replaced(changed), _watching(outside), recorder:
            exec(call, scope)
    except _FAILURES as error:
        if isinstance(error, (Stopped, RecursionError, MemoryError)):
            return None
    finally:
        console.begin()
    record = recorder.record()
    if record.cut or recorder.is_full or outside:
        return None
    # No line is missing. These counts are only of a statement that Python reported twice.
    steps = (step._replace(skipped=0) if step.skipped else step for step in record.steps)
    return replace(record, steps=tuple(steps))


def _prepared(case: Case, sources: Mapping[str, str]) -> tuple[CodeType, dict[str, Any]]:
    scope: dict[str, Any] = {"__name__": "__main__"}
    if case.code in sources:
        scope.update({STUDENT_MARK: case.code, GUARD_NAME: LoopGuard().tick})
        return whole(case.code, guard_loops(parse(case.code, sources[case.code]))), scope
    setup, _, call = case.code.rpartition("\n")
    exec(setup, scope)
    return compile(call, "<question>", "exec"), scope


def _changed_code(change: Change, sources: Mapping[str, str]) -> Replacement:
    """New code for the function that holds the changed line. Nothing is imported again."""
    source = sources[change.file]
    around = [d for d in outline.definitions(source) if d.first <= change.line <= d.last]
    modules = (getattr(module, "__dict__", {}) for module in reversed([*sys.modules.values()]))
    names = next(each for each in modules if each.get(STUDENT_MARK) == change.file)
    names.setdefault(GUARD_NAME, LoopGuard().tick)
    function, inmost = names[around[0].name], around[-1]
    if around[0].kind == "class":
        function = vars(function)[inmost.name.partition(".")[2]]
    function = inspect.unwrap(getattr(function, "fget", getattr(function, "__func__", function)))
    old = function.__code__
    # Parsing is slow, so the lines of everything else are left blank.
    kept = {around[0].first, *range(old.co_firstlineno, inmost.last + 1)}
    lines = [text if n in kept else "" for n, text in enumerate(source.split("\n"), 1)]
    tree = parse(change.file, "\n".join(lines))
    for code in _inner(whole(old.co_filename, guard_loops(tree))):
        if (code.co_name, code.co_firstlineno) == (old.co_name, old.co_firstlineno):
            return function, "__code__", code
    raise LookupError(old.co_name)


def _inner(code: CodeType) -> Iterator[CodeType]:
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield each
            yield from _inner(each)


@contextmanager
def _watching(outside: list[str]) -> Iterator[None]:
    def watch(frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call":
            name = function.__name__
            is_direct = name in _OUTSIDE_IF_DIRECT and STUDENT_MARK in frame.f_globals
            if is_direct or name in _OUTSIDE or isinstance(function.__self__, random.Random):
                outside.append(name)

    earlier = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(earlier)
