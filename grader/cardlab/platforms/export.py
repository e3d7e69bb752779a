"""Who a gradebook's export says is in the class."""

from dataclasses import replace
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.people.enrolment import Enrolled
from cardlab.people.matching import Matches
from cardlab.people.names import heading, plain_id
from cardlab.platforms.base import Platform
from cardlab.platforms.columns import (
    EMAILS,
    FULL_NAMES,
    GROUPS,
    HEADINGS,
    IDS,
    NAME_PARTS,
    StudentColumns,
)
from cardlab.platforms.known import PLATFORMS
from cardlab.sheets.table import Sheet, read_sheet

_SECTIONS = ("section", "sections", "lab", "tutorial", *GROUPS)


def read_enrolled(path: Path, key: str | None = None) -> tuple[Sheet, list[Enrolled]]:
    """`key` is the title of the column that holds the download's IDs, if it is unusual."""
    sheet = read_sheet(path, (*HEADINGS, heading(key or "id")))
    sheet.refuse_lost_quotes()
    return sheet, enrolled_in(sheet, key)


def enrolled_in(sheet: Sheet, key: str | None = None) -> list[Enrolled]:
    own, columns = _own_columns(sheet, key), _student_columns(sheet, key)
    keys = [*own.values(), *columns.ids]
    if not columns.names and not keys:
        raise UnusableInput(
            f"{sheet.path} has no column of names or IDs that is known; export the gradebook "
            "again, as CSV, or give --gradebook-key the title of its column of usernames."
        )
    enrolled = []
    for row in sheet.body:
        if sheet.surplus(row):
            raise UnusableInput(f"{sheet.where(row)} has too many cells; export the file again.")
        name = " ".join(row[column] for column in columns.names).strip()
        shown = next(filter(None, (row[column] for column in keys)), "")
        if (name or shown) and heading(name or shown) not in ("pointspossible", "total"):
            entry = Enrolled(
                row,
                name,
                ids=frozenset(plain_id(row[column]) for column in columns.ids) - {""},
                own_ids={platform.name: platform.id_in(row[at]) for platform, at in own.items()},
                groups=frozenset(heading(row[column]) for column in columns.groups) - {""},
                who=f"{name} ({shown})" if name and shown else name or shown,
            )
            enrolled.append(entry)
    return enrolled


def sections(sheet: Sheet, matches: Matches, title: str | None = None) -> dict[str, str]:
    """Each student's section, by their key. `title` names the column, if it is unusual."""
    columns = sheet.columns(heading(title)) if title else sheet.columns(*_SECTIONS)
    if not columns:
        wanted = f"column {title!r}" if title else "column"
        raise UnusableInput(
            f"{sheet.path} has no {wanted} of sections; name one of {_titles(sheet)}."
        )
    cells = {key: entry.row[columns[0]] for key, entry in matches.rows.items()}
    return {key: " ".join(cell.split()) for key, cell in cells.items() if cell}


def _student_columns(sheet: Sheet, key: str | None) -> StudentColumns:
    columns = StudentColumns(
        names=sheet.columns(*FULL_NAMES)[:1] or sheet.columns(*NAME_PARTS),
        ids=sheet.columns(*IDS, *EMAILS, heading(key or "id")),
        groups=sheet.columns(*GROUPS),
    )
    for platform in PLATFORMS:
        if platform.is_export(sheet):
            columns = platform.student_columns(sheet, columns)
    return replace(columns, ids=columns.ids + sheet.columns(heading(key))) if key else columns


def _own_columns(sheet: Sheet, key: str | None) -> dict[Platform, int]:
    """For each platform whose export this may be, the column of the IDs in its download."""
    if not key:
        # Messages show the first of these IDs, and a platform's private one is the surest.
        ordered = sorted(PLATFORMS, key=lambda each: not each.ids_are_private)
        return {each: at for each in ordered if (at := each.id_column(sheet)) is not None}
    if named := sheet.columns(heading(key)):
        return {each: named[0] for each in PLATFORMS if each.export_has_its_ids}
    raise UnusableInput(
        f"{sheet.path} has no column {key!r}; give --gradebook-key one of {_titles(sheet)}."
    )


def _titles(sheet: Sheet) -> str:
    return ", ".join(repr(title) for title in sheet.header.values if title)
