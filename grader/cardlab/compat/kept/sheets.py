"""Before one reader served every typed sheet, each had a function of its own."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.kit.model import LEVEL_POINTS, Kit, Level
from cardlab.people.enrolment import Cells
from cardlab.people.finder import StudentFinder
from cardlab.people.matching import Matches
from cardlab.people.model import Submitter
from cardlab.sheets.adjustments import ADJUSTMENT_COLUMNS, Adjustments, adjustments_in
from cardlab.sheets.table import Sheet, read_sheet
from cardlab.sheets.times import EXTENSION_COLUMNS, TIME_COLUMNS, extensions_in, times_in
from cardlab.sheets.typed import Levels, TypedSheet

STUDENT_HEADINGS = ("student", "folder", "id", "studentid", "name", "studentname")


def read_adjustments(
    path: Path,
    students: Sequence[Submitter],
    kit: Kit,
    final_points: float = 0,
    matches: Matches | None = None,
) -> Adjustments:
    sheet = TypedSheet(path, ADJUSTMENT_COLUMNS, StudentFinder(students, matches), accepted=True)
    most = final_points or LEVEL_POINTS * len(kit.levels)
    return adjustments_in(sheet, Levels(kit.levels, kit.levels), most)


def read_extensions(
    path: Path, directory: StudentFinder, levels: Sequence[Level]
) -> dict[str, dict[str, datetime]]:
    columns = [each for each in EXTENSION_COLUMNS if levels or each.name != "level"]
    sheet = TypedSheet(path, columns, directory)
    by_level: dict[str, dict[str, datetime]] = {"": {}}
    for each in extensions_in(sheet, Levels(levels, levels), term=()):
        by_level.setdefault(each.level, {})[each.student] = each.due
    return by_level


def read_hand_in_times(path: Path, directory: StudentFinder) -> dict[str, datetime]:
    times = times_in(TypedSheet(path, TIME_COLUMNS, directory), term=())
    return {key: time for key, by_attempt in times.items() for time in by_attempt.values()}


def level_named(text: str, levels: Sequence[Level]) -> Level | None:
    return Levels(levels, levels).named(text)


def read_columns(path: Path, columns: Mapping[str, Sequence[str]]) -> tuple[Sheet, list[int]]:
    sheet = read_sheet(path, [name for names in columns.values() for name in names])
    for name, headings in columns.items():
        if not sheet.columns(*headings):
            raise UnusableInput(
                f"{path} has no {name!r} column; begin it with the line {','.join(columns)}."
            )
    sheet.refuse_lost_quotes()
    return sheet, [sheet.columns(*headings)[0] for headings in columns.values()]


def filled(self: Sheet, column: int, values: Mapping[Cells, str]) -> bytes:
    return self.changed({row: {column: value} for row, value in values.items()})
