"""Who a gradebook's export says is in the class."""

import re
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.people.enrolment import Enrolled
from cardlab.people.names import heading, plain_id
from cardlab.sheets.table import Sheet, read_sheet

_FULL_NAMES = ("student", "fullname", "name", "studentname")
_NAME_PARTS = ("firstname", "lastname", "surname")
_IDS = ("sisuserid", "sisloginid", "studentid", "sid", "orgdefinedid", "idnumber", "username")
_EMAILS = ("email", "emailaddress")
_GROUPS = ("group", "groups", "groupname", "team", "teamname")
HEADINGS = (*_FULL_NAMES, *_NAME_PARTS, *_IDS, *_EMAILS, "id", "identifier", "section")
# "Participant 7", "Teilnehmer/in7" and "参加者7", but not a short ID such as "s7".
_PARTICIPANT = re.compile(r"([^\W\d]\D{3,}|[^\x00-\x7f\d]\D+)\d+")


def read_enrolled(path: Path, key: str | None = None) -> tuple[Sheet, list[Enrolled]]:
    """`key` is the title of the column that holds the download's IDs, if it is unusual."""
    sheet = read_sheet(path, (*HEADINGS, heading(key or "id")))
    sheet.refuse_lost_quotes()
    return sheet, enrolled_in(sheet, key)


def enrolled_in(sheet: Sheet, key: str | None = None) -> list[Enrolled]:
    own, participants = _own_columns(sheet, key), _participant_columns(sheet)
    names = sheet.columns(*_FULL_NAMES)[:1] or sheet.columns(*_NAME_PARTS)
    if participants and not names and not sheet.columns("identifier"):
        names = [participants[0] + 1]
    ids = sheet.columns(*_IDS, *_EMAILS, heading(key or "id"))
    if not key and "canvas" in own:
        ids.remove(own["canvas"])
    keys = [*own.values(), *ids]
    if not names and not keys:
        raise UnusableInput(
            f"{sheet.path} has no column of names or IDs that is known; export the gradebook "
            "again, as CSV, or give --gradebook-key the title of its column of usernames."
        )
    groups = sheet.columns(*_GROUPS)
    if participants and not sheet.columns("identifier"):  # The headings are translated.
        groups = [column for column in range(len(sheet.header.cells)) if column not in names + keys]
    enrolled = []
    for row in sheet.body:
        if sheet.surplus(row):
            raise UnusableInput(f"{sheet.where(row)} has too many cells; export the file again.")
        name = " ".join(row[column] for column in names).strip()
        shown = next(filter(None, (row[column] for column in keys)), "")
        if (name or shown) and heading(name or shown) not in ("pointspossible", "total"):
            entry = Enrolled(
                row.line,
                name,
                ids=frozenset(plain_id(row[column]) for column in ids) - {""},
                own_ids={platform: _own_id(platform, row[at]) for platform, at in own.items()},
                groups=frozenset(heading(row[column]) for column in groups) - {""},
                who=f"{name} ({shown})" if name and shown else name or shown,
            )
            enrolled.append(entry)
    return enrolled


def is_moodle(sheet: Sheet) -> bool:
    return bool(_participant_columns(sheet))


def _participant_columns(sheet: Sheet) -> list[int]:
    """Moodle's headings follow the site's language, so its first column is known by its cells."""
    first = heading(sheet.header[0])
    foreign = first == "id" or first not in HEADINGS
    numbered = sheet.body and all(_PARTICIPANT.fullmatch(row[0]) for row in sheet.body)
    return sheet.columns("identifier") or ([0] if foreign and numbered else [])


def _own_columns(sheet: Sheet, key: str | None) -> dict[str, int]:
    """For each platform whose export this may be, the column of the IDs in its file names."""
    if key:
        if not (named := sheet.columns(heading(key))):
            titles = ", ".join(repr(title) for title in sheet.header.values if title)
            raise UnusableInput(
                f"{sheet.path} has no column {key!r}; give --gradebook-key one of {titles}."
            )
        return dict.fromkeys(("canvas", "moodle", "blackboard"), named[0])
    is_canvas = sheet.columns("student", "lastname") and (
        sheet.columns("section", "sisuserid", "sisloginid")
        or any(re.search(r" \(\d+\)$", title) for title in sheet.header.values)
    )
    columns = {
        "canvas": sheet.columns("id") if is_canvas else [],
        "moodle": _participant_columns(sheet),
        "blackboard": sheet.columns("username"),
    }
    return {platform: found[0] for platform, found in columns.items() if found}


def _own_id(platform: str, cell: str) -> str:
    return plain_id(re.sub(r"^\D+", "", cell) if platform == "moodle" else cell)
