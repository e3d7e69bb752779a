"""A record as a tree: each call holds its lines, and each line holds the calls that it made."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from .layout import Statement, layout_of
from .record import Call, Record, Step


@dataclass
class Line:
    step: Step
    statement: Statement
    code: str  # The statement, on one line and without comments.
    before: Mapping[str, int]  # The variables as they were when it began.
    runs: list[Run]


@dataclass
class Run:
    """One call, from its start to its end."""

    call: Call
    start: Step
    lines: list[Line] = field(default_factory=list)
    end: Step | None = None  # None if the record was cut first.

    def all_lines(self) -> Iterator[tuple[Run, Line]]:
        """Its lines and those of the calls within it, in the order in which they finished."""
        for line in self.lines:
            for run in line.runs:
                yield from run.all_lines()
            yield self, line


def last_run(record: Record, sources: Mapping[str, str]) -> Run | None:
    """The last of the outermost calls."""
    last = None
    unfinished: list[tuple[Run, list[Run]]] = []  # Each with the calls of its running line.

    def finish_line(step: Step) -> None:
        run, inner = unfinished[-1]
        layout = layout_of(sources[run.call.file])
        before = run.lines[-1].step.variables if run.lines else run.start.variables
        statement = layout.statement_at(step.line)
        run.lines.append(
            Line(
                step, statement, layout.code_of(statement), before, [] if step.skipped else inner[:]
            )
        )
        inner.clear()

    for step in record.steps:
        if step.kind == "call":
            run = Run(record.calls[step.call], step)
            if unfinished:
                unfinished[-1][1].append(run)
            else:
                last = run
            unfinished.append((run, []))
        elif step.kind == "line":
            finish_line(step)
        else:
            unfinished.pop()[0].end = step
    while unfinished:  # The record was cut while these lines were waiting for their calls.
        run, inner = unfinished[-1]
        if inner and inner[-1].lines:
            variables = run.lines[-1].step.variables if run.lines else run.start.variables
            finish_line(Step("line", run.start.call, inner[-1].call.caller_line, variables))
        unfinished.pop()
    return last
