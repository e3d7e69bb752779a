"""The sheets of extensions and of hand-in times."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial

from cardlab.course.facts import EVERY_LEVEL
from cardlab.course.times import EXAMPLE, is_day_first, read_deadline, read_time
from cardlab.errors import UnusableInput
from cardlab.people.names import heading
from cardlab.sheets.typed import LEVEL, Column, Levels, Line, TypedSheet

Times = dict[str, dict[str, datetime]]  # by student's key, then by attempt; "" is the latest

_DUE = Column("due", ("due", "duedate", "newduedate", "deadline"), ("extension", "until", "date"))
_SUBMITTED = Column(
    "submitted", ("submitted", "submittedat", "submissiontime", "handedin"), ("date", "time")
)
_CLOCK = Column("time", (), ("time", "duetime", "timeofday", "hour"), required=False)
_REMARK = Column("note", (), ("note", "notes", "reason", "comment", "comments"), required=False)
_ATTEMPT = Column("attempt", ("attempt",), required=False)
_LEVELS = LEVEL.optional
EXTENSION_COLUMNS = (_DUE, _CLOCK, _LEVELS, _REMARK)
TIME_COLUMNS = (_SUBMITTED, _CLOCK, _ATTEMPT, _REMARK)

_NEAR = timedelta(days=200)  # This is more than a term, and less than a slip in the year.
_TIME_OF_DAY = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b", re.I)


@dataclass(frozen=True)
class Extension:
    student: str  # their key
    level: str  # or EVERY_LEVEL
    due: datetime


def extensions_in(sheet: TypedSheet, levels: Levels, term: Sequence[date]) -> tuple[Extension, ...]:
    """`term` holds days that are known to be in the term, such as the deadlines."""
    dues: dict[tuple[str, str], datetime] = {}
    for line, key, due in _dated_lines(sheet, _DUE, read_deadline, term):
        for level in _levels(sheet, line, levels):
            if dues.setdefault((key, level), due) != due:
                raise _two_times(line)
    return tuple(Extension(key, level, due) for (key, level), due in dues.items())


def times_in(sheet: TypedSheet, term: Sequence[date]) -> Times:
    times: Times = {}
    read = partial(read_time, need_hour=True)
    for line, key, time in _dated_lines(sheet, _SUBMITTED, read, term):
        if not sheet.finder.has_handed_in(key):
            sheet.notes.append(f"{line.where} is not used, as {key} is not in this download.")
        elif times.setdefault(key, {}).setdefault(line[_ATTEMPT].lower(), time) != time:
            raise _two_times(line)
    return times


def is_far(time: datetime, term: Sequence[date]) -> bool:
    return bool(term) and not min(term) - _NEAR <= time.date() <= max(term) + _NEAR


def _dated_lines(
    sheet: TypedSheet,
    column: Column,
    read: Callable[[str, bool | None], datetime],
    term: Sequence[date],
) -> Iterator[tuple[Line, str, datetime]]:
    day_first = is_day_first(line[column] for line in sheet.lines)
    for line in sheet.lines:
        if sheet.table.surplus(line.row):
            raise line.too_many_cells()
        for at, cell in enumerate(line.row.values):
            if at != line.places[column]:
                sheet.finder.refuse_second_row(cell, r"\d+[-/.]\d+[-/.]\d", line.where)
        key, text = sheet.student(line), _with_clock(sheet, line, column)
        try:
            time = read(text, day_first)
        except ValueError as error:
            sheet.doubt(f"{line.where}: {error}.", "only that line is left out")
            continue
        if is_far(time, term):
            sheet.doubt(
                f"{line.where}: {text!r} is read as {time.day} {time:%B %Y}, which is more than "
                f"{_NEAR.days} days from this term ({max(term):%B %Y}); check the year, and write "
                f"it like {EXAMPLE}."
            )
        yield line, key, time


def _with_clock(sheet: TypedSheet, line: Line, column: Column) -> str:
    """The date, with the time of day if that has a column of its own."""
    day, clock = line[column], line[_CLOCK]
    if not clock:
        return day
    if not _TIME_OF_DAY.search(clock):
        sheet.doubt(f"{line.where}: {clock!r} is not a time of day; write it like 17:00.")
    elif _TIME_OF_DAY.search(day):
        sheet.doubt(f"{line.where} gives the time of day twice; delete one.")
    else:
        return f"{day} {clock}"
    return day


def _levels(sheet: TypedSheet, line: Line, levels: Levels) -> list[str]:
    """The levels that the line names, as "B" or "C, B" does."""
    cell = line[_LEVELS]
    if heading(cell) in ("", "all", "alllevels"):
        return [EVERY_LEVEL]
    for parts in [cell], re.split(r"[,;/&+]| and ", cell), cell.split():
        named = [levels.named(part) for part in parts if part.strip()]
        if all(named):
            return [level.name for level in named if level]
    sheet.doubt(
        f"{line.where}: there is no level {cell!r}; choose from {levels.choices}, or "
        "leave it empty."
    )
    return [EVERY_LEVEL]


def _two_times(line: Line) -> UnusableInput:
    return UnusableInput(f"{line.where}: {line.who} has another time above; delete one line.")
