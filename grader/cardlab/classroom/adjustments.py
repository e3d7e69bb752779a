"""The instructor's own additions to, and deductions from, automatic marks."""

import re
from collections.abc import Sequence
from pathlib import Path

from cardlab.classroom.directory import STUDENT_HEADINGS, Directory
from cardlab.classroom.model import Submitter
from cardlab.classroom.sheet import Row, Sheet, heading, number, read_columns
from cardlab.errors import UnusableInput
from cardlab.kit.model import LEVEL_POINTS, Kit
from cardlab.score.model import Adjustment
from cardlab.score.totals import exact_sum

Adjustments = dict[str, dict[str, list[Adjustment]]]  # by student's key, then by level

_COLUMNS = {
    "student": STUDENT_HEADINGS,
    "level": ("level",),
    "points": ("points", "adjustment", "marks"),
    "reason": ("reason", "comment", "note"),
}


def read_adjustments(path: Path, students: Sequence[Submitter], kit: Kit) -> Adjustments:
    sheet, (who, level, points, reason) = read_columns(path, _COLUMNS)
    directory = Directory(students)
    names = "|".join(re.escape(name) for each in kit.levels for name in (each.name, each.title))
    level_and_points = rf"(level )?({names})\W*\d"
    adjustments: Adjustments = {}
    for row in sheet.body:
        if not row[level] and (heading(row[who]) == "total" or row[0].startswith("#")):
            continue
        where, text = sheet.where(row), _reason(sheet, row, points, reason)
        directory.refuse_second_row(text, level_and_points, where)
        amount = number(row[points])
        if amount is None or abs(amount) > LEVEL_POINTS:
            raise UnusableInput(
                f"{where}: {row[points]!r} is not a number of points from -{LEVEL_POINTS} to "
                f"{LEVEL_POINTS}; write it like 5 or -2.5."
            )
        levels = adjustments.setdefault(directory.key(row[who], where), {})
        levels.setdefault(_level(row[level], kit, where), []).append(
            Adjustment(points=exact_sum([amount]), reason=" ".join(text.split()))
        )
    return adjustments


def _reason(sheet: Sheet, row: Row, points: int, reason: int) -> str:
    """The row's reason, unless a comma in it may be a decimal one."""
    where, text = sheet.where(row), row[reason]
    if sheet.surplus(row):  # An unquoted comma is harmless in the last column, and only there.
        if any(sheet.header.values[reason + 1 :]) or text.isdigit():
            raise UnusableInput(f"{where} has too many cells; quote any that holds a comma.")
        text = sheet.separator.join(row.cells[reason:]).strip(sheet.separator + " ")
    whole = f"{row[points]}{sheet.separator}{row.cells[reason] if text else ''}"
    if reason == points + 1 and re.fullmatch(r"[-+−]?\d+,\d+", whole):
        raise UnusableInput(
            f"{where}: {whole} may be one number; write {whole.replace(',', '.')} and a reason."
        )
    return text


def _level(text: str, kit: Kit, where: str) -> str:
    for level in kit.levels:
        if heading(text) in map(heading, (level.name, f"level {level.name}", level.title)):
            return level.name
    choices = ", ".join(level.name for level in kit.levels)
    raise UnusableInput(f"{where}: there is no level {text!r}; choose from {choices}.")
