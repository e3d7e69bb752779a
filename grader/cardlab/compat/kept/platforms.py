"""Before each platform had an object of its own, these were plain functions."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from functools import partial

from cardlab.classroom import handing_back
from cardlab.classroom.request import Request
from cardlab.classroom.results import Result
from cardlab.classroom.store import Store
from cardlab.compat.kept.final import with_deadline
from cardlab.course.model import FINAL_COLUMN, Course
from cardlab.kit.model import Kit
from cardlab.people import groups, matching
from cardlab.people.enrolment import Enrolled
from cardlab.people.model import Part, Submitter
from cardlab.platforms import filling, gradebook, known, roster
from cardlab.platforms.download import Download
from cardlab.sheets.table import Sheet

PLATFORMS = {platform.name: platform.parts for platform in known.PLATFORMS}
read_canvas, read_gradescope = PLATFORMS["canvas"], PLATFORMS["gradescope"]
is_moodle = known.platform_named("moodle").is_export
match = partial(matching.match, naming_of=known.platform_named)


def with_members(parts: Sequence[Part], enrolled: Sequence[Enrolled]) -> Iterator[Part]:
    named = (known.platform_named(part.person.platform) for part in parts)
    platform = next((each for each in named if each is not known.FOLDER), known.FOLDER)
    return groups.with_members(parts, enrolled, platform)


def read_roster(
    download: Download,
    kit: Kit,
    platform: str | None = None,
    due: datetime | None = None,
    enrolled: Sequence[Enrolled] = (),
    known: Mapping[tuple[str, str], str] | None = None,
) -> roster.Roster:
    found = roster.read_roster(download, kit, platform, enrolled, known)
    students = [with_deadline(student, Course(due=due)) for student in found.students]
    return replace(found, students=students)


class _WithOneColumn(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, gradebook.Gradebook)


class Gradebook(gradebook.Gradebook, metaclass=_WithOneColumn):
    def __init__(self, sheet: Sheet, column: int, points: Decimal, matches: matching.Matches):
        platform = next((each for each in known.PLATFORMS if each.is_export(sheet)), known.FOLDER)
        columns = {FINAL_COLUMN: gradebook.GradeColumn(column, points)}
        super().__init__(sheet, columns, matches, platform)


column = property(lambda book: book.columns[FINAL_COLUMN].place)
points = property(lambda book: book.columns[FINAL_COLUMN].points)


def fill(
    book: gradebook.Gradebook,
    shares: Mapping[str, Decimal],
    name: str,
    comments: Mapping[str, str] | None = None,
    unmarked: Container[str] = (),
) -> filling.Filled:
    grades = {
        key: filling.Grade({FINAL_COLUMN: share}, (comments or {}).get(key, ""))
        for key, share in shares.items()
    }
    grades |= {key: filling.Grade() for key in book.matches.rows if key in unmarked}
    return filling.fill(book, grades, name)


def with_worksheet(
    student: Submitter, book: gradebook.Gradebook
) -> tuple[Submitter, datetime | None]:
    if not (said := book.statuses.get(student.key)):
        return student, None
    notices, time = (*student.notices, *said.notices), said.time or student.time
    return replace(student, time=time, late=said.late, notices=notices), said.extension


def hand_back(
    request: Request, store: Store, platform: str, results: Sequence[Result], filled: str | None
) -> list[str]:
    source = known.platform_named(platform)
    steps = handing_back.write_uploads(request, store, platform, results, None, {})[1]
    upload = source.import_step.format(filled)
    return [upload if filled and step == source.export_step else step for step in steps]
