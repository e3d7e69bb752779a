"""What feedback needs from the record of a failing case, as data that can leave the process."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from .. import outline
from ..pictures import Pictures
from ..trouble import Trouble
from .notes import Notes
from .record import Function, Record
from .runs import Run, last_run
from .trace import Trace, as_far_as, trace_of

_STORES_A_RESULT = re.compile(r"([\w.]+) ?= ?([\w.]+)\(.*\)$")


class StoredNone(NamedTuple):
    """A line that stored a call's result, which was None, in a name that the failing line uses."""

    file: str
    line: int
    name: str
    function: str


class Findings(NamedTuple):
    trace: Trace | None = None
    lines_run: frozenset[tuple[str, int]] = frozenset()
    stored_none: StoredNone | None = None


def findings_of(
    record: Record,
    sources: Mapping[str, str],
    pictures: Pictures,
    rows: int,
    last_answer: Sequence[str] | None = None,
) -> Findings:
    """With the `last_answer` that a transcript shows, they stop where that transcript does."""
    if last_answer is not None and (shown := as_far_as(record, last_answer)):
        trace = trace_of(shown, sources, pictures, rows, "... and it waited for an answer")
        return Findings(trace, shown.lines_run())
    run = last_run(record, sources)
    stored_none = _stored_none(run, Notes(record.values, pictures), record) if run else None
    return Findings(trace_of(record, sources, pictures, rows), record.lines_run(), stored_none)


def function_to_record(
    checked: Function,
    trouble: Trouble | None,
    sources: Mapping[str, str],
    sound: Collection[Function],
) -> Function:
    """The function whose call failed, unless it is sound. Then it is the one that was checked."""
    running = functions_running(trouble, sources) if trouble else []
    if running and running[0] not in sound:
        return running[0]
    file, name = checked
    definition = outline.definition_named(sources.get(file, ""), name)
    return checked if definition and definition.kind == "def" else (file, "")


def functions_running(trouble: Trouble, sources: Mapping[str, str]) -> list[Function]:
    """The function of each of the student's frames, outermost first."""
    return [
        (file, found.name if (found := outline.definition_at(sources[file], line)) else "")
        for file, line, _ in trouble.frames
        if file in sources
    ]


def may_be_recorded(trouble: Trouble | None) -> bool:
    """Code that cannot be imported has no call to record, and code that waits is not run again."""
    if not trouble:
        return True
    is_on_import = any(function == "<module>" for *_, function in trouble.frames)
    is_unwritten = "NotImplementedError" in trouble.bases
    is_known_kind = trouble.kind in ("exception", "input") or is_endless(trouble)
    return is_known_kind and not is_on_import and not is_unwritten


def is_endless(trouble: Trouble | None) -> bool:
    return bool(trouble and (trouble.kind in ("cpu", "output") or "MemoryError" in trouble.bases))


def is_whole(is_cut: bool, trouble: Trouble | None) -> bool:
    """A record that was cut may be of an innocent call, unless the failure is that it went on."""
    return not is_cut or is_endless(trouble) or bool(trouble and "RecursionError" in trouble.bases)


def _stored_none(outermost: Run, notes: Notes, record: Record) -> StoredNone | None:
    failing = [each for each in outermost.all_lines() if "NoneType" in each[1].step.error]
    if not (failing and outermost.end and outermost.end.error):
        return None
    for run, failed in failing:
        nones = [name for name, at in notes.values_read(failed) if record.values[at].text == "None"]
        for line in reversed(run.lines[:-1]):
            target = re.match(r"([\w.]+) ?=(?!=)", line.code)
            if target and target[1] in nones:
                stored = _STORES_A_RESULT.match(line.code)
                if stored and stored[0].count("(") == 1:
                    return StoredNone(run.call.file, line.step.line, stored[1], stored[2])
                break
    return None
