"""The sheets of extensions and of hand-in times."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from cardlab.course.times import is_day_first, read_deadline, read_time
from cardlab.errors import UnusableInput
from cardlab.kit.model import Level
from cardlab.people.finder import STUDENT_HEADINGS, Directory
from cardlab.people.names import heading
from cardlab.sheets.adjustments import level_named
from cardlab.sheets.table import read_columns

Times = dict[str, datetime]  # by the student's key

_STUDENT = (*STUDENT_HEADINGS, "username", "email")
_DUE = ("due", "duedate", "newduedate", "deadline", "extension", "until")
_SUBMITTED = ("submitted", "submittedat", "submissiontime", "time", "handedin")
_NOT_YET = (
    " If they have not handed in yet, name them as the export given with --gradebook does, "
    "or put '# ' before the line."
)


def read_extensions(path: Path, directory: Directory, levels: Sequence[Level]) -> dict[str, Times]:
    """The extensions for each of `levels` that a row names, and under "" those that name none."""
    columns = {"student": _STUDENT, "due": _DUE}
    return _read_times(path, columns, read_deadline, directory, levels)


def read_hand_in_times(path: Path, directory: Directory) -> Times:
    columns = {"student": _STUDENT, "submitted": _SUBMITTED}
    return _read_times(path, columns, partial(read_time, need_hour=True), directory)[""]


def _read_times(
    path: Path,
    columns: Mapping[str, tuple[str, ...]],
    read: Callable[[str, bool | None], datetime],
    directory: Directory,
    levels: Sequence[Level] = (),
) -> dict[str, Times]:
    sheet, (who, when) = read_columns(path, columns)
    day_first = is_day_first(row[when] for row in sheet.body)
    level_column = sheet.columns("level")[:1] if levels else []
    times: dict[str, Times] = {"": {}}
    for row in sheet.body:
        # Brightspace begins an ID with #, so # begins a remark only in a cell that has a space.
        if re.match(r"#(?!\S+$)", row[0]) or heading(row[0]) == "total":
            continue
        where = sheet.where(row)
        if sheet.surplus(row):
            raise UnusableInput(f"{where} has too many cells; quote any that holds a comma.")
        for column in set(range(len(row.cells))) - {who, when}:
            directory.refuse_second_row(row[column], r"\d+[-/.]\d+[-/.]\d", where)
        key = directory.key(row[who], where, _NOT_YET)
        try:
            time = read(row[when], day_first)
        except ValueError as error:
            raise UnusableInput(f"{where}: {error}.") from error
        cell = "".join(row[column] for column in level_column)
        level = level_named(cell, levels)
        if cell and not level:
            choices = ", ".join(each.name for each in levels)
            raise UnusableInput(
                f"{where}: there is no level {cell!r}; choose from {choices}, or leave it empty."
            )
        if times.setdefault(level.name if level else "", {}).setdefault(key, time) != time:
            raise UnusableInput(f"{where}: {row[who]} has another time above; delete one line.")
    return times
