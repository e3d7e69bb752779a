"""The instructor's own changes to marks: points for a level, a waived test or the final mark."""

import difflib
import re
from collections.abc import Sequence
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.kit.model import LEVEL_POINTS, Kit, Level
from cardlab.people.finder import STUDENT_HEADINGS, Directory
from cardlab.people.matching import Matches
from cardlab.people.model import Submitter
from cardlab.people.names import heading
from cardlab.score.model import Adjustment
from cardlab.score.totals import exact_sum
from cardlab.sheets.table import Row, Sheet, number, read_columns

Adjustments = dict[str, dict[str, list[Adjustment]]]  # by student's key, then by level
# The final mark's adjustments are kept as if these were two more levels.
SET_FINAL, ADD_TO_FINAL = "final, set", "final, add"

_COLUMNS = {
    "student": STUDENT_HEADINGS,
    "level": ("level",),
    "points": ("points", "adjustment", "marks"),
    "reason": ("reason", "comment", "note"),
}


def read_adjustments(
    path: Path,
    students: Sequence[Submitter],
    kit: Kit,
    final_points: float = 0,
    matches: Matches | None = None,
) -> Adjustments:
    sheet, (who, level, points, reason) = read_columns(path, _COLUMNS)
    directory = Directory(students, matches)
    names = "|".join(re.escape(name) for each in kit.levels for name in (each.name, each.title))
    level_and_points = rf"(level )?({names}|final)\W*((set|add)\W*)?(\d|waive )"
    adjustments: Adjustments = {}
    for row in sheet.body:
        if not row[level] and (heading(row[who]) == "total" or row[0].startswith("#")):
            continue
        where, text = sheet.where(row), _reason(sheet, row, points, reason)
        directory.refuse_second_row(text, level_and_points, where)
        own = adjustments.setdefault(directory.key(row[who], where), {})
        target, said = _level(row[level], kit, where), " ".join(text.split())
        most = final_points or LEVEL_POINTS * len(kit.levels)
        if not target:
            name, adjustment = _of_final(row[points], said, most, where)
        else:
            name, adjustment = target.name, _of_level(row[points], said, target, where)
        test, before = adjustment.get("waives"), own.setdefault(name, [])
        if not said and (test or not target):
            raise UnusableInput(f"{where} has no reason; add one, which the student will see.")
        if any(name == SET_FINAL or (test and each.get("waives") == test) for each in before):
            raise UnusableInput(f"{where}: an earlier line does this already; delete one of them.")
        before.append(adjustment)
    return adjustments


def _of_level(cell: str, reason: str, level: Level, where: str) -> Adjustment:
    if waiver := re.fullmatch(r"waive\b\W*(.*)", cell, re.I | re.S):
        tests = {heading(test.id): test.id for test in level.criteria}
        if test := tests.get(heading(waiver[1])):
            return Adjustment(points=0, reason=reason, waives=test)
        near = difflib.get_close_matches(waiver[1], tests.values()) or tests.values()
        raise UnusableInput(
            f"{where}: level {level.name} has no check {waiver[1]!r}; write waive and then one of "
            f"{', '.join(near)}."
        )
    amount = number(cell)
    if amount is None or abs(amount) > LEVEL_POINTS:
        raise UnusableInput(
            f"{where}: {cell!r} is not a number of points from -{LEVEL_POINTS} to "
            f"{LEVEL_POINTS}; write it like 5 or -2.5."
        )
    return Adjustment(points=exact_sum([amount]), reason=reason)


def _of_final(cell: str, reason: str, most: float, where: str) -> tuple[str, Adjustment]:
    """A bare 5 could mean either to add or to set, and spreadsheets drop a plus sign."""
    found = re.fullmatch(r"(set|add|(?=[-+−]))(?: to)?[ :]*(.+)", cell, re.I)
    amount = number(found[2]) if found else None
    sets = bool(found and found[1].lower() == "set")
    if amount is None or not (0 if sets else -most) <= amount <= most:
        raise UnusableInput(
            f"{where}: {cell!r} does not say what to do to a final mark out of {most:g}; write it "
            "like set 8, add 2.5 or -2.5."
        )
    adjustment = Adjustment(points=exact_sum([amount]), reason=reason)
    return SET_FINAL if sets else ADD_TO_FINAL, adjustment


def _reason(sheet: Sheet, row: Row, points: int, reason: int) -> str:
    """The row's reason, unless a comma in it may be a decimal one."""
    where, text = sheet.where(row), row[reason]
    if sheet.surplus(row):  # An unquoted comma is harmless in the last column, and only there.
        if any(sheet.header.values[reason + 1 :]) or text.isdigit():
            raise UnusableInput(f"{where} has too many cells; quote any that holds a comma.")
        text = sheet.separator.join(row.cells[reason:]).strip(sheet.separator + " ")
    whole = f"{row[points]}{sheet.separator}{row.cells[reason] if text else ''}"
    if reason == points + 1 and re.fullmatch(r"(?i)((set|add)\D*)?[-+−]?\d+,\d+", whole):
        raise UnusableInput(
            f"{where}: {whole} may be one number; write {whole.replace(',', '.')} and a reason."
        )
    return text


def level_named(text: str, levels: Sequence[Level]) -> Level | None:
    for level in levels:
        if heading(text) in map(heading, (level.name, f"level {level.name}", level.title)):
            return level
    return None


def _level(text: str, kit: Kit, where: str) -> Level | None:
    """None for the final mark."""
    if level := level_named(text, kit.levels):
        return level
    if heading(text) in ("final", "finalmark"):
        return None
    choices = ", ".join(level.name for level in kit.levels)
    raise UnusableInput(f"{where}: there is no level {text!r}; choose from {choices} or final.")
