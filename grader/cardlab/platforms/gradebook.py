"""Reading the instructor's gradebook export: whose each row is, and which columns to fill."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from cardlab.course.model import FINAL_COLUMN, NO_COURSE, Course
from cardlab.errors import UnusableInput
from cardlab.people.matching import Matches, match
from cardlab.people.model import Submitter
from cardlab.people.names import heading
from cardlab.platforms.base import Platform, Status
from cardlab.platforms.columns import HEADINGS
from cardlab.platforms.export import read_enrolled, sections
from cardlab.platforms.known import FOLDER, PLATFORMS, platform_named
from cardlab.sheets.table import Sheet, number

_GRADE_HEADINGS = ("grade", "score", "points", "mark")
_BY_OPTION = "give --gradebook-column"


@dataclass(frozen=True)
class GradeColumn:
    place: int
    points: Decimal  # what it is out of


@dataclass(frozen=True)
class Gradebook:
    sheet: Sheet
    columns: Mapping[str, GradeColumn]  # by level, item or FINAL_COLUMN
    matches: Matches
    platform: Platform = FOLDER
    # The rest are by the student's key.
    statuses: Mapping[str, Status] = field(default_factory=dict)
    sections: Mapping[str, str] = field(default_factory=dict)
    groups: Mapping[str, str] = field(default_factory=dict)  # those that get one grade for all


def read_gradebook(
    path: Path,
    students: Sequence[Submitter],
    name: str | None,
    points: Decimal | None,
    key: str | None = None,
    course: Course = NO_COURSE,
) -> Gradebook:
    """`name` is the title of the column for the final mark, and `points` what that is out of."""
    sheet, enrolled = read_enrolled(path, key)
    matches = match(enrolled, students, platform_named)
    platform = _platform_of(sheet, students)
    # What a platform says of a hand-in holds only for the work that was downloaded from it.
    own = {each.key: each.person for each in students if each.person.platform == platform.name}
    said = platform.statuses(sheet, course)
    rows = {each: entry.row for each, entry in matches.rows.items() if each in own}
    return Gradebook(
        sheet,
        _columns(sheet, name, points, course),
        matches,
        platform,
        statuses={each: said[row] for each, row in rows.items() if row in said},
        sections=sections(sheet, matches, course.section_column) if course.section_column else {},
        groups={each: who.group for each, who in own.items() if platform.shares_one_grade(who)},
    )


def _platform_of(sheet: Sheet, students: Sequence[Submitter]) -> Platform:
    """An export that is not recognised is taken to come from the same platform as the work."""
    used = {student.person.platform for student in students}
    fitting = [each for each in PLATFORMS if each.is_export(sheet)]
    return next(iter(fitting or [each for each in PLATFORMS if each.name in used]), FOLDER)


def _columns(
    sheet: Sheet, name: str | None, points: Decimal | None, course: Course
) -> dict[str, GradeColumn]:
    titles = {
        part: title for part, title in course.gradebook_columns.items() if part != FINAL_COLUMN
    }
    final = name or course.gradebook_columns.get(FINAL_COLUMN)
    worth = {item.name: Decimal(str(item.points)) for item in course.by_hand}
    columns = {}
    for part, title in titles.items():
        place = _named_column(sheet, title, f"under [gradebook_columns], give {part}")
        out_of = _stated_points(sheet, place) or worth.get(part, course.worth(part))
        columns[part] = GradeColumn(place, out_of)
    if final or not titles:
        place = _named_column(sheet, final) if final else _only_column(sheet)
        columns[FINAL_COLUMN] = GradeColumn(place, _final_points(sheet, place, points))
    places = [column.place for column in columns.values()]
    if twice := [place for place in places if places.count(place) > 1]:
        raise UnusableInput(
            f"Two marks would go in {sheet.header[twice[0]]!r}; give each a column of its own "
            "under [gradebook_columns], or use --forget gradebook-column."
        )
    return columns


def _final_points(sheet: Sheet, column: int, given: Decimal | None) -> Decimal:
    path, title, stated = sheet.path, sheet.header[column], _stated_points(sheet, column)
    if stated and given and stated != given:
        raise UnusableInput(
            f"{path} has {title!r} out of {stated}, not {given}; use --forget gradebook-points."
        )
    if points := stated or given:
        return points
    raise UnusableInput(f"{path} does not say what {title!r} is out of; add --gradebook-points N.")


def _only_column(sheet: Sheet) -> int:
    marked = sorted({column for each in PLATFORMS for column in each.grade_columns(sheet)})
    return _the_one(sheet, marked or sheet.columns(*_GRADE_HEADINGS), "column for grades")


def _named_column(sheet: Sheet, name: str, remedy: str = _BY_OPTION) -> int:
    titles, wanted = sheet.header.values, heading(name)
    columns = (
        [column for column, title in enumerate(titles) if title == name]
        or sheet.columns(wanted)
        or [column for column, title in enumerate(titles) if heading(_bare(title)) == wanted]
    )
    if any(heading(titles[column]) in HEADINGS for column in columns):
        raise UnusableInput(f"{name!r} says who the students are; name a column for grades.")
    return _the_one(sheet, columns, f"column {name!r}", remedy)


def _bare(title: str) -> str:
    """The title without what a platform has put after it."""
    for platform in PLATFORMS:
        if platform.grade_title and (ending := platform.grade_title.search(title)):
            return title[: ending.start()]
    return title


def _the_one(sheet: Sheet, columns: list[int], what: str, remedy: str = _BY_OPTION) -> int:
    if len(columns) == 1:
        return columns[0]
    titles = [sheet.header[column] for column in columns] or filter(None, sheet.header.values)
    raise UnusableInput(
        f"{sheet.path} has {'more than one' if columns else 'no'} {what}; "
        f"{remedy} one of {', '.join(map(repr, titles))}."
    )


def _stated_points(sheet: Sheet, column: int) -> Decimal | None:
    # A platform that recognises the export is believed first.
    platforms = sorted(PLATFORMS, key=lambda each: not each.is_export(sheet))
    stated = next(filter(None, (each.stated_points(sheet, column) for each in platforms)), "")
    if re.fullmatch(r"\d+[.,]\d{3}", stated):  # 1,000 may be 1 or 1000.
        return None
    return number(stated)
