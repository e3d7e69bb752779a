"""The instructor's own changes to marks: points for a level, a waived test or the final mark."""

import difflib
import re

from cardlab.course.facts import ADD_TO_FINAL, SET_FINAL
from cardlab.errors import UnusableInput
from cardlab.kit.model import LEVEL_POINTS, Level
from cardlab.people.names import heading
from cardlab.score.model import Adjustment
from cardlab.score.totals import exact_sum
from cardlab.sheets.table import number
from cardlab.sheets.typed import LEVEL, Column, Levels, Line, TypedSheet

Adjustments = dict[str, dict[str, list[Adjustment]]]  # by student's key, then by level

_POINTS = Column("points", ("points", "adjustment", "marks"))
_REASON = Column("reason", ("reason",), ("comment", "note"))
ADJUSTMENT_COLUMNS = (LEVEL, _POINTS, _REASON)


def adjustments_in(sheet: TypedSheet, levels: Levels, final_points: float) -> Adjustments:
    names = "|".join(re.escape(name) for each in levels.in_kit for name in (each.name, each.title))
    level_and_points = rf"(level )?({names}|final)\W*((set|add)\W*)?(\d|waive )"
    adjustments: Adjustments = {}
    for line in sheet.lines:
        where, text = line.where, _reason(sheet, line)
        sheet.finder.refuse_second_row(text, level_and_points, where)
        own = adjustments.setdefault(sheet.handed_in_by(line), {})
        level, reason = _level(line[LEVEL], levels, where), " ".join(text.split())
        if level:
            name, adjustment = level.name, _of_level(line[_POINTS], reason, level, where)
        else:
            name, adjustment = _of_final(line[_POINTS], reason, final_points, where)
        test, before = adjustment.get("waives"), own.setdefault(name, [])
        if not reason and (test or not level):
            raise UnusableInput(f"{where} has no reason; add one, which the student will see.")
        if any(name == SET_FINAL or (test and each.get("waives") == test) for each in before):
            raise UnusableInput(f"{where}: an earlier line does this already; delete one of them.")
        if adjustment in before:
            sheet.notes.append(f"{where} repeats an earlier line, and both count.")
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
    """Reads "set 8", "add 2" or "-2". A bare 5 is refused, as it could mean to add or to set."""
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


def _reason(sheet: TypedSheet, line: Line) -> str:
    """The line's reason, unless a comma in it may be a decimal one."""
    table, cells, text = sheet.table, line.row.cells, line[_REASON]
    at = line.places[_REASON]
    if table.surplus(line.row):  # An unquoted comma is harmless in the last column, and only there.
        if at + 1 < table.width or text.isdigit():
            raise line.too_many_cells()
        text = table.separator.join(cells[at:]).strip(table.separator + " ")
    whole = f"{line[_POINTS]}{table.separator}{cells[at] if text else ''}"
    follows_points = at == line.places[_POINTS] + 1
    if follows_points and re.fullmatch(r"(?i)((set|add)\D*)?[-+−]?\d+,\d+", whole):
        decimal = whole.replace(",", ".")
        raise UnusableInput(
            f"{line.where}: {whole} may be one number; write {decimal} and a reason."
        )
    return text


def _level(text: str, levels: Levels, where: str) -> Level | None:
    """The level that the text names, or None if it names the final mark."""
    if level := levels.named(text):
        return level
    if heading(text) in ("final", "finalmark"):
        return None
    raise UnusableInput(
        f"{where}: there is no level {text!r}; choose from {levels.choices} or final."
    )
