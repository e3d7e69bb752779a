"""A trace: the few lines of a record that feedback shows, each with a note of what it did."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from .. import outline
from ..pictures import Pictures
from .choosing import Entry, Gap, choose
from .notes import Notes
from .record import Record, Step
from .runs import Run, last_run

MAX_ROWS = 14
_ROWS_BESIDE_A_TRANSCRIPT = 9


class Row(NamedTuple):
    """A line that ran. If `line` is 0, `code` holds words, such as what is left out."""

    file: str
    line: int
    depth: int  # How many calls lie between the traced call and this line.
    code: str  # Indented as it is within its function.
    note: str


class Trace(NamedTuple):
    title: str
    rows: tuple[Row, ...]


def rows_beside(message: str) -> int:
    """How many rows fit on a screen with this message, whose indented lines are a transcript."""
    return _ROWS_BESIDE_A_TRANSCRIPT if message.count("\n    ") > 3 else MAX_ROWS


def last_answer_shown(message: str) -> list[str] | None:
    """The last answer, if any, of a transcript that stops while its program is still running.

    None if the message has no such transcript.
    """
    transcript = message.partition("answers in [ ]:\n")[2]
    if not transcript or re.search(r"^ +\(\w+ returned ", transcript, re.MULTILINE):
        return None
    return re.findall(r"\[([^][\n]*)\]$", transcript, re.MULTILINE)[-1:]


def as_far_as(record: Record, last_answer: Sequence[str]) -> Record | None:
    """The record without the one spare answer that a check gave, to end the run, after this one."""
    asked = [(n, answer) for n, step in enumerate(record.steps) for _, answer in step.asked]
    before_the_last = [answer for _, answer in asked[-2:-1]]
    if not asked or before_the_last != list(last_answer):
        return None
    *steps, asking = record.steps[: asked[-1][0] + 1]
    if asking.kind == "line":  # It is shown as it was before it got the answer.
        steps.append(Step("line", asking.call, asking.line, asking.variables))
    return replace(record, steps=tuple(steps), cut=True)


def trace_of(
    record: Record,
    sources: Mapping[str, str],
    pictures: Pictures,
    most: int = MAX_ROWS,
    if_cut: str = "... and it went on",
) -> Trace | None:
    """The record's last outermost call, in at most `most` rows."""
    run = last_run(record, sources)
    if not run or not run.lines:
        return None
    ending = if_cut if record.cut else _ending(run, sources[run.call.file])
    entries, is_thinned = choose(run, most - 1 if ending else most)
    notes = Notes(record.values, pictures)
    title = "Some of the lines that your {} ran" if is_thinned else "How your {} ran"
    title = title.format(run.call.function.replace("<module>", run.call.file))
    if arguments := notes.arguments(run):
        title += f", given {arguments}"
    rows = [_row(entry, notes) for entry in entries]
    if ending:
        rows.append(Row("", 0, 0, ending, ""))
    return Trace(f"{title}:", tuple(rows)) if any(row.line for row in rows) else None


def _ending(run: Run, source: str) -> str:
    """Words for a call that came to its end without a result, although it can return one."""
    function = outline.definition_named(source, run.call.function)
    lines = outline.code_lines(source)[function.first : function.last] if function else ()
    can_return = any(re.search(r"\breturn ?\S", line) for line in lines)
    last = run.lines[-1]
    has_returned = last.step.condition is not False and re.search(r"\breturn\b", last.code)
    is_normal = run.end is not None and run.end.kind == "return"
    if can_return and is_normal and not has_returned:
        return "... and it ended without reaching a `return`"
    return ""


def _row(entry: Entry, notes: Notes) -> Row:
    if isinstance(entry, Gap):
        notes.forget()
        return Row("", 0, entry.depth, entry.words, "")
    run, line, depth = entry
    columns = sorted({each.statement.column for each in run.lines})
    code = "  " * columns.index(line.statement.column) + line.code
    return Row(run.call.file, line.step.line, depth, code, notes.on_line(run, line))


def _labels(rows: Sequence[Row]) -> list[str]:
    """Each row's line number, with its file where that is not the traced function's."""
    first = next(row.file for row in rows if row.line)

    def label(row: Row) -> str:
        return str(row.line) if row.file == first else f"{row.file} {row.line}"

    return [label(row) if row.line else "" for row in rows]


def lines_of(rows: Sequence[Row], width: int = 77) -> Iterator[str]:
    """The rows as plain text, with each note beside its line or, if it is too long, below it."""
    labels = _labels(rows)
    margin = max(len(label) for label in labels if " " not in label)
    codes = [f"{label:>{margin}}  {'| ' * row.depth}{row.code}" for label, row in zip(labels, rows)]
    column = max((len(code) for code in codes if len(code) <= width // 2), default=0)
    for code, row in zip(codes, rows):
        note = f"  # {row.note}" if row.note else ""
        if len(code.ljust(column) + note) <= width:
            yield (code.ljust(column) + note).rstrip()
        elif len(code + note) <= width or not note:
            yield code + note
        else:
            yield from (code, " " * (margin + 6) + note)
