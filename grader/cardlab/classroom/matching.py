"""Which row of a gradebook export belongs to which submission."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cardlab.classroom.model import Submitter
from cardlab.classroom.names import different_people, plain_id, same_name
from cardlab.classroom.sheet import Row, Sheet, heading
from cardlab.errors import UnusableInput

_FULL_NAMES = ("student", "fullname", "name", "studentname")
_NAME_PARTS = ("firstname", "lastname", "surname")
_IDS = ("sisuserid", "sisloginid", "studentid", "sid", "orgdefinedid", "idnumber", "username")
_EMAILS = ("email", "emailaddress")
HEADINGS = (*_FULL_NAMES, *_NAME_PARTS, *_IDS, *_EMAILS, "id", "identifier", "section")
_PARTICIPANT = re.compile(r"[^\W\d]\D{3,}?(\d+)")  # "Participant 7", "Teilnehmer/in7"


@dataclass(frozen=True)
class Matches:
    rows: dict[str, tuple[Row, str]]  # by the student's key: their row, and who it says they are
    absent: list[str]  # rows that no submission fits
    strangers: list[str]  # submissions that no row fits
    doubtful: list[str]


@dataclass(frozen=True)
class _Entry:
    row: Row
    name: str
    ids: frozenset[str]  # those that a student may know
    own_ids: tuple[tuple[str, str], ...]  # (platform, the id in that platform's file names)
    who: str


def match(sheet: Sheet, students: Sequence[Submitter]) -> Matches:
    entries = _entries(sheet)
    fits = {student.key: _fitting(student, entries) for student in students}
    claims = Counter(entry for found in fits.values() for entry in found)
    matches = Matches({}, [entry.who for entry in entries if entry not in claims], [], [])
    for student in students:
        found, who = fits[student.key], f"{student.name} ({student.key})"
        if not found:
            matches.strangers.append(who)
        elif len(found) == 1 and claims[found[0]] == 1:
            matches.rows[student.key] = (found[0].row, found[0].who)
        else:
            rows = " or ".join(f"{entry.who} on line {entry.row.line}" for entry in found)
            matches.doubtful.append(f"{who} may be {rows}")
    return matches


def is_moodle(sheet: Sheet) -> bool:
    return bool(_participant_columns(sheet))


def _participant_columns(sheet: Sheet) -> list[int]:
    """Moodle's headings follow the site's language, so its first column is known by its cells."""
    first = heading(sheet.header[0])
    foreign = first == "id" or first not in HEADINGS
    numbered = sheet.body and all(_PARTICIPANT.fullmatch(row[0]) for row in sheet.body)
    return sheet.columns("identifier") or ([0] if foreign and numbered else [])


def _entries(sheet: Sheet) -> list[_Entry]:
    participants = _participant_columns(sheet)
    names = sheet.columns(*_FULL_NAMES)[:1] or sheet.columns(*_NAME_PARTS)
    names = names or [column + 1 for column in participants]
    is_canvas = sheet.columns("student") and sheet.columns("section", "sisuserid", "sisloginid")
    ids = sheet.columns(*_IDS, *_EMAILS) + ([] if is_canvas else sheet.columns("id"))
    own = {
        "canvas": sheet.columns("id") if is_canvas else [],
        "moodle": participants,
        "blackboard": sheet.columns("username"),
    }
    keys = [column for columns in own.values() for column in columns] + ids
    if not names and not keys:
        raise UnusableInput(
            f"{sheet.path} has no column of names or IDs; export the gradebook again, as CSV."
        )
    entries = []
    for row in sheet.body:
        name = " ".join(row[column] for column in names).strip()
        key = next(filter(None, (row[column] for column in keys)), "")
        if (name or key) and heading(name or key) not in ("pointspossible", "total"):
            own_ids = [(p, _own_id(p, row[column])) for p in own for column in own[p]]
            known = frozenset(plain_id(row[column]) for column in ids) - {""}
            who = f"{name} ({key})" if name and key else name or key
            entries.append(_Entry(row, name, known, tuple(own_ids), who))
    return entries


def _own_id(platform: str, cell: str) -> str:
    return plain_id(re.sub(r"^\D+", "", cell) if platform == "moodle" else cell)


def _fitting(student: Submitter, entries: list[_Entry]) -> list[_Entry]:
    person = student.person
    if entries and person.platform in dict(entries[0].own_ids):
        own = (person.platform, plain_id(person.id))
        return [entry for entry in entries if own in entry.own_ids]
    # Canvas's and Moodle's numbers mean nothing to another gradebook.
    vouched = (person.id, person.email) if person.platform in ("blackboard", "gradescope") else ()
    if found := _with_id(vouched, entries):
        return found
    # A readme can be copied or mistyped, so its ID counts only where the name allows it.
    named = [entry for entry in entries if same_name(student.name, entry.name)]
    claimed = [
        entry
        for entry in _with_id((student.readme_id, person.label), entries)
        if not different_people(person.name or student.readme_name, entry.name)
    ]
    both = [entry for entry in named if entry in claimed]
    return both or (named if named and person.name else named + claimed)


def _with_id(ids: Sequence[str], entries: list[_Entry]) -> list[_Entry]:
    wanted = set(map(plain_id, ids))
    return [entry for entry in entries if wanted & entry.ids]
