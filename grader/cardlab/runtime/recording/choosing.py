"""Chooses the few lines of a run that fit on a screen."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple, Union

from .runs import Line, Run

_IDLE = re.compile(r"(try:|while True:|global .*|nonlocal .*)?$")  # A docstring has no code.


class Chosen(NamedTuple):
    run: Run
    line: Line
    depth: int  # How many calls lie between the outermost one and this line.


class Gap(NamedTuple):
    words: str  # What is left out.
    depth: int


class _Brevity(NamedTuple):
    rounds: str  # Which rounds of a loop are shown: "all", "first and new", "new" or "last".
    every_call: bool = False  # Whether a helper's lines are shown even if they are not new.


# These are tried in turn, until the lines fit. A new round or call has a line that the others
# which are shown lack, or a condition that went the other way.
_BREVITIES = [_Brevity("all", True), _Brevity("all"), _Brevity("first and new"), _Brevity("new")]

Entry = Union[Chosen, Gap]
_Path = set[tuple[str, int, object]]  # Files and lines, with the way that each condition went.


def choose(run: Run, most: int) -> tuple[list[Entry], bool]:
    """At most `most` entries, and whether they leave out lines without a Gap to say so."""
    for brevity in _BREVITIES:
        entries = list(_entries(run, 0, brevity, set()))
        if len(entries) <= most:
            return entries, False
    if len(entries) > 6 * most:
        entries = list(_entries(run, 0, _Brevity("last"), set()))
    return _thinned(entries, most), len(entries) > most


def _entries(run: Run, depth: int, brevity: _Brevity, shown: _Path) -> Iterator[Entry]:
    for line in _with_short_loops(run, run.lines, brevity):
        if isinstance(line, str):
            yield Gap(line, depth)
        elif not _IDLE.match(line.code) or len(run.lines) == 1 or (line.code and not run.end):
            yield Chosen(run, line, depth)
            for inner in line.runs:
                if _only_makes_an_object(inner, run):
                    continue
                if brevity.every_call or not _path(inner, inner.lines) <= shown:
                    shown |= _own_path(inner, inner.lines)
                    yield from _entries(inner, depth + 1, brevity, shown)


def _only_makes_an_object(run: Run, caller: Run) -> bool:
    """The caller's line shows the new object, which says all that its __init__ did."""
    has_returned = run.end is not None and run.end.kind == "return"
    is_new = run.call.function.endswith(".__init__") and len(run.lines) < 4
    return is_new and has_returned and run.call.file != caller.call.file


def _own_path(run: Run, lines: Sequence[Line]) -> _Path:
    return {
        (run.call.file, each.step.line, each.step.error or each.step.condition) for each in lines
    }


def _path(run: Run, lines: Sequence[Line]) -> _Path:
    inner_paths = (_path(inner, inner.lines) for line in lines for inner in line.runs)
    return _own_path(run, lines).union(*inner_paths)


def _with_short_loops(run: Run, lines: Sequence[Line], brevity: _Brevity) -> Iterator[Line | str]:
    while lines:
        statement = lines[0].statement
        if statement.keyword in ("for", "while"):
            loop = _within(range(statement.first, statement.body.stop), lines)
            yield from _short_loop(run, loop, brevity)
            lines = lines[len(loop) :]
        else:
            yield from _after_any_skip(lines[0])
            lines = lines[1:]


def _within(extent: range, lines: Sequence[Line]) -> list[Line]:
    return list(takewhile(lambda line: line.step.line in extent, lines))


def _short_loop(run: Run, loop: Sequence[Line], brevity: _Brevity) -> Iterator[Line | str]:
    starts = [n for n, line in enumerate(loop) if line.step.line == loop[0].step.line]
    rounds = [loop[start:end] for start, end in zip(starts, [*starts[1:], len(loop)])]
    ending = rounds[-1][0]
    has_run_out = ending.statement.keyword == "for" and ending.step.condition is False
    if has_run_out and len(rounds) > 1 and not (brevity.every_call or ending.step.skipped):
        rounds.pop()
    kept, left_out = _rounds_to_show(run, rounds, brevity.rounds), 0
    for number, (heading, *body) in enumerate(rounds):
        if number not in kept:
            left_out += 1
            continue
        if left_out and not heading.step.skipped:
            which = "earlier" if left_out == number else "more"
            yield f"... {left_out} {which} {'round' if left_out == 1 else 'rounds'}"
        left_out = 0
        yield from _after_any_skip(heading)
        yield from _with_short_loops(run, body, brevity)


def _rounds_to_show(run: Run, rounds: Sequence[Sequence[Line]], which: str) -> set[int]:
    numbers = range(len(rounds))
    if which == "all":
        return set(numbers)
    if which == "last":  # The last round may only have left the loop, so the one before it counts.
        return set(numbers[-1:] if run.end and run.end.error else numbers[-2:])
    kept = {0} if which == "first and new" else set()
    seen: _Path = set()
    for number in reversed(numbers):  # What went wrong is nearer to the end.
        if not (path := _path(run, rounds[number])) <= seen:
            kept.add(number)
            seen |= path
    return kept


def _after_any_skip(line: Line) -> Iterator[Line | str]:
    if line.step.skipped:
        yield "... many more rounds"
    yield line


def _thinned(entries: Sequence[Entry], most: int) -> list[Entry]:
    """Leaves out the entries that tell least, and of those the earliest."""
    last_seen = {_key(entry): position for position, entry in enumerate(entries)}
    farewell = _farewell(entries)
    printing = [n for n, e in enumerate(entries) if isinstance(e, Chosen) and e.line.step.printed]
    feeding = set(_feeding_a_change(entries))
    near_the_answer = _around_the_last_answer(entries)
    worths: list[float] = []
    ceilings = {0: 5.0}  # By depth. A helper's lines go before the line that called the helper.
    for position, entry in enumerate(entries):
        if isinstance(entry, Gap):
            worth = 2.0
        elif last_seen[_key(entry)] > position and not entry.line.runs:
            worth = 1
        else:
            worth = 5 if position == len(entries) - 1 else _worth(entry)
        if position in printing[-1:]:
            worth = max(worth, 2.6)
        if _is_chosen_by_an_if(entry):
            worth = max(worth, 3)
        if position in feeding:
            worth = max(worth, 3.2)
        if position in near_the_answer:
            worth = max(worth, 3.5)
        if position in farewell:
            worth = 1
        worths.append(min(worth, ceilings[entry.depth]))
        ceilings[entry.depth + 1] = worths[-1] - 0.1
    ranked = sorted(range(len(entries)), key=lambda position: (worths[position], position))
    return [entries[position] for position in sorted(ranked[-most:])]


def _feeding_a_change(entries: Sequence[Entry]) -> Iterator[int]:
    """The lines that last set what a line like `total += tax`, or the last line of all, reads."""
    set_at: dict[str, int] = {}
    for position, entry in enumerate(entries):
        if isinstance(entry, Chosen) and not entry.depth:
            if entry is entries[-1] or (_worth(entry) == 4 and not entry.line.runs):
                read = re.findall(r"\w+", entry.line.code.split("=", 1)[-1])
                yield from (set_at[name] for name in read if name in set_at)
            set_at.update(dict.fromkeys(entry.line.step.changed, position))


def _is_chosen_by_an_if(entry: Entry) -> bool:
    """Whether the entry changes a variable, and ran because the `if` just before it was true."""
    if isinstance(entry, Gap) or not entry.line.step.changed:
        return False
    return any(
        line is entry.line and before.statement.keyword == "if" and before.step.condition is True
        for before, line in zip(entry.run.lines, entry.run.lines[1:])
    )


def _around_the_last_answer(entries: Sequence[Entry]) -> list[int]:
    """In a run that was cut short, the last line to ask, and the tests that let it go on."""
    chosen = [(n, each) for n, each in enumerate(entries) if isinstance(each, Chosen)]
    asking = [n for n, each in chosen if each.line.step.asked]
    if not asking or chosen[0][1].run.end:
        return []
    choices = [n for n, each in chosen if each.line.statement.keyword == "if"]
    effects = [n for n, each in chosen if n > asking[-1] and not each.depth and _worth(each) > 3]
    near = range(asking[-1] - 1, effects[0] if effects else len(entries))
    rounds = [n for n, each in chosen if each.line.statement.keyword == "while" and not each.depth]
    went_on = [n for n in rounds if n > asking[-1]]
    return [asking[-1], *(n for n in choices if n in near), *went_on[-1:]]


def _farewell(entries: Sequence[Entry]) -> range:
    """The lines from the last of several questions to the end, if its answer only ended the run."""
    chosen = [(n, each) for n, each in enumerate(entries) if isinstance(each, Chosen)]
    asking = [n for n, each in chosen if each.line.step.asked]
    if len(asking) < 2 or any(_worth(each) > 3 for n, each in chosen if n > asking[-1]):
        return range(0)
    if not chosen[0][1].run.end:  # The record was cut before any such answer.
        return range(0)
    return range(asking[-1], len(entries) - 1)


def _key(entry: Entry) -> object:
    if isinstance(entry, Gap):
        return entry
    return entry.run.call.file, entry.line.step.line, entry.line.step.condition


def _worth(entry: Chosen) -> float:
    line, step = entry.line, entry.line.step
    if step.error or any(inner.end is None for inner in line.runs):
        return 5
    if entry.run.end is None and entry.depth:  # This is the call that would not end.
        return 4
    if line.statement.is_wasted:
        return 4
    if line.code.startswith("print("):
        has_transcript = any(each.step.asked for _, each in entry.run.all_lines())
        return 0 if has_transcript or entry.depth else 2.7
    if any(inner.lines or len(inner.call.parameters) > 2 for inner in line.runs):
        return 4 if step.changed or step.condition is not None else 2
    is_bare_call = line.runs and "=" not in line.code
    if step.changed and (is_bare_call or line.code.split()[0] in entry.run.call.parameters):
        return 4  # The line changed an object, or something that the function was given.
    is_choice = step.condition == (line.statement.keyword == "if")  # Or else the end of a loop.
    if line.statement.keyword in ("if", "while"):
        return 3 if is_choice or not entry.depth else 2.5
    return 3 if is_choice or line.code.startswith("return") else 2
