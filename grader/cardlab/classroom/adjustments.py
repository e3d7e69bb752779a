"""The instructor's own additions to, and deductions from, automatic marks."""

from collections.abc import Sequence
from pathlib import Path

from cardlab.classroom.model import Submitter
from cardlab.classroom.names import plain_id, same_name
from cardlab.classroom.sheet import heading, number, read_sheet
from cardlab.errors import UnusableInput
from cardlab.kit.model import LEVEL_POINTS, Kit
from cardlab.score.model import Adjustment
from cardlab.score.totals import exact_sum

Adjustments = dict[str, dict[str, list[Adjustment]]]  # by student's key, then by level

_COLUMNS = {
    "student": ("student", "folder", "id", "studentid", "name", "studentname"),
    "level": ("level",),
    "points": ("points", "adjustment", "marks"),
    "reason": ("reason", "comment", "note"),
}


def read_adjustments(path: Path, students: Sequence[Submitter], kit: Kit) -> Adjustments:
    sheet = read_sheet(path, [name for names in _COLUMNS.values() for name in names])
    for name, headings in _COLUMNS.items():
        if not sheet.columns(*headings):
            raise UnusableInput(
                f"{path} has no {name!r} column; begin it with the line {','.join(_COLUMNS)}."
            )
    who, level, points, reason = (sheet.columns(*names)[0] for names in _COLUMNS.values())
    width = max(column for column, value in enumerate(sheet.header.values) if value) + 1
    adjustments: Adjustments = {}
    for row in sheet.body:
        if not row[level] and (heading(row[who]) == "total" or row[0].startswith("#")):
            continue
        where = f"{path}, line {row.line}"
        text = row[reason]
        if any(row.values[width:]):
            # An unquoted comma: harmless in a reason, but 2,5 must not be read as 2 points.
            if reason != width - 1 or text.isdigit():
                raise UnusableInput(f"{where} has too many cells; quote any that holds a comma.")
            text = sheet.separator.join(row.cells[reason:]).strip(sheet.separator + " ")
        amount = number(row[points])
        if amount is None or abs(amount) > LEVEL_POINTS:
            raise UnusableInput(
                f"{where}: {row[points]!r} is not a number of points from -{LEVEL_POINTS} to "
                f"{LEVEL_POINTS}; write it like 5 or -2.5."
            )
        levels = adjustments.setdefault(_key(row[who], students, where), {})
        levels.setdefault(_level(row[level], kit, where), []).append(
            Adjustment(points=exact_sum([amount]), reason=" ".join(text.split()))
        )
    return adjustments


def _key(text: str, students: Sequence[Submitter], where: str) -> str:
    wanted = plain_id(text)
    searches = (  # what the platform says comes before what a student says
        (s for s in students if s.key == text.casefold()),
        (s for s in students if wanted in (plain_id(s.person.id), plain_id(s.person.email))),
        (s for s in students if wanted == plain_id(s.readme_id)),
        (s for s in students if same_name(text, s.name) or same_name(text, s.person.label)),
    )
    for found in map(list, searches if wanted else ()):
        if len(found) == 1:
            return found[0].key
        if found:
            keys = " or ".join(student.key for student in found)
            raise UnusableInput(f"{where}: {text!r} fits {len(found)} students; write {keys}.")
    raise UnusableInput(
        f"{where}: {text!r} is not in this download; give a name, id or folder from grades.csv."
    )


def _level(text: str, kit: Kit, where: str) -> str:
    for level in kit.levels:
        if heading(text) in map(heading, (level.name, f"level {level.name}", level.title)):
            return level.name
    choices = ", ".join(level.name for level in kit.levels)
    raise UnusableInput(f"{where}: there is no level {text!r}; choose from {choices}.")
