"""Moodle, whose gradebook is the assignment's grading worksheet."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime

from cardlab.course.model import Course
from cardlab.course.times import read_deadline, read_time
from cardlab.notice import Notice
from cardlab.people.enrolment import Cells, Enrolled
from cardlab.people.model import Part, Person, Submitter
from cardlab.people.names import different_people, heading, plain_id, same_name, words
from cardlab.platforms.base import PAGE, Platform, Status, matching
from cardlab.platforms.columns import HEADINGS, StudentColumns
from cardlab.platforms.download import Download, Item
from cardlab.sheets.table import Sheet, number

# Those who are in no group share one folder, "Default group", which has no number.
_NAME = re.compile(r"(?P<name>.*?)_?(?P<id>\d*)_assignsubmission_[a-z]+_?(?P<file>.*)", re.I)
# "Participant 7", "Teilnehmer/in7" and "参加者7", but not a short ID such as "s7".
_PARTICIPANT = re.compile(r"([^\W\d]\D{3,}|[^\x00-\x7f\d]\D+)\d+")


class Moodle(Platform):
    name = "moodle"
    ids_are_private = True
    where_times_are = "its English worksheet with --gradebook, or a sheet of times with --times"
    export_has_its_ids = True
    empty_cell_clears_grade = False
    export_step = (
        "To have the grades filled in, turn on Offline grading worksheet in the assignment's "
        "settings, download the worksheet, and run again with --gradebook FILE."
    )
    import_step = "In the Moodle assignment, choose Upload grading worksheet and give it {}."
    feedback_step = (
        "In the Moodle assignment, choose Upload multiple feedback files and give it {}. "
        "Moodle then takes any worksheet that you downloaded before to be out of date. If that "
        "choice is missing, turn on Feedback files in the assignment's settings."
    )

    def parts(
        self, download: Download, items: list[Item], enrolled: Sequence[Enrolled] = ()
    ) -> Iterator[tuple[Item, Part]]:
        found = matching(_NAME, items)
        names, ids = ({match[key] for _, match in found if match["id"]} for key in ("name", "id"))
        # When marking is anonymous, everyone has the site's word for a participant as their name.
        one_word = len(names) == 1 and len(ids) > 1 and len(words(min(names))) == 1
        for item, match in found:
            name, id = match["name"].replace("_", " "), match["id"]
            if id:
                anonymous = one_word or re.fullmatch(r"participant[ \d]*", name, re.I)
                person = Person(self.name, f"{name} {id}".strip(), "" if anonymous else name, id)
                reply_to = f"{name}_{id}_assignsubmission_file/{PAGE}"
            else:
                label = f"{name}_assignsubmission_file"
                person, reply_to = Person(self.name, label, name, group=name), ""
            yield item, Part(person, item.path, match["file"], reply_to=reply_to)

    def notices(self, parts: Sequence[Part]) -> list[Notice]:
        names = (_NAME.fullmatch(part.source.rpartition("/")[2]) for part in parts)
        if any(name and not name["id"] for name in names):
            message = "All who are in no group share this hand-in in Moodle; check whose it is."
            return [Notice("no-group", message, review=True)]
        return []

    def group_in_name(self, person: Person, member: Enrolled) -> str:
        """Some versions of Moodle give each member a copy of the work, named "Group-Member"."""
        for dash in re.finditer("-", person.name):
            group, name = person.name[: dash.start()], person.name[dash.end() :]
            if heading(group) in member.groups and same_name(name, member.name):
                return group
        return ""

    def may_be_a_groups_id(self, student: Submitter, entry: Enrolled) -> bool:
        """Moodle numbers groups and participants apart, and writes both numbers alike."""
        person = student.person
        if not person.name or not entry.name or set(words(entry.name)) <= set(words(person.name)):
            return False
        if person.group or entry.groups:
            return True
        vouched = student.readme_name and not different_people(student.readme_name, entry.name)
        return different_people(person.name, entry.name) and not vouched

    def statuses(self, sheet: Sheet, course: Course) -> Mapping[Cells, Status]:
        dues = [_deadline(_cell(sheet, row, "duedate")) for row in sheet.body]
        usual = _usual_due_date([due for due in dues if due], course)
        return {row: _status(sheet, row, usual, course) for row in sheet.body}

    def is_export(self, sheet: Sheet) -> bool:
        return self.id_column(sheet) is not None

    def id_column(self, sheet: Sheet) -> int | None:
        """Headings follow the site's language, so the first column is also known by its cells."""
        if named := sheet.columns("identifier"):
            return named[0]
        first = heading(sheet.header[0])
        is_foreign = first == "id" or first not in HEADINGS
        is_numbered = sheet.body and all(_PARTICIPANT.fullmatch(row[0]) for row in sheet.body)
        return 0 if is_foreign and is_numbered else None

    def id_in(self, cell: str) -> str:
        return plain_id(re.sub(r"^\D+", "", cell))

    def student_columns(self, sheet: Sheet, usual: StudentColumns) -> StudentColumns:
        """With translated headings, the name follows the ID, and any other cell may be a group."""
        if sheet.columns("identifier"):
            return usual
        names = usual.names or [1]
        others = [at for at in range(1, len(sheet.header.cells)) if at not in names + usual.ids]
        return StudentColumns(names, usual.ids, others)

    def grade_columns(self, sheet: Sheet) -> list[int]:
        """In every language, the grade stands just before its maximum."""
        if not self.is_export(sheet):
            return []
        return sheet.columns("grade") or [column - 1 for column in _maxima(sheet)]

    def stated_points(self, sheet: Sheet, column: int) -> str:
        maxima = sheet.columns("maximumgrade")
        if not maxima and self.is_export(sheet) and column + 1 in _maxima(sheet):
            maxima = [column + 1]
        return sheet.body[0][maxima[0]] if maxima and sheet.body else ""

    def is_locked(self, sheet: Sheet, row: Cells, column: int) -> bool:
        return heading(_cell(sheet, row, "gradecanbechanged")) == "no"


def _status(sheet: Sheet, row: Cells, usual: datetime | None, course: Course) -> Status:
    status, due = _cell(sheet, row, "status"), _cell(sheet, row, "duedate")
    time, extensions, notices = None, [], []
    with suppress(ValueError):  # A time that cannot be read is reported as unknown.
        time = read_time(_cell(sheet, row, "lastmodifiedsubmission"), need_hour=True)
    if granted := re.search(r"extension granted until:? *(.*?)( - |$)", status, re.I):
        if until := _deadline(granted[1]):
            extensions.append(until)
        else:
            notices.append(Notice("extension-unread", f"Moodle says “{status}”.", review=True))
    # An override for a student or a group shows only as another date in this column.
    if own := _deadline(due):
        if course.is_after(own, usual):
            extensions.append(own)
        elif course.is_after(time, _last_deadline(course)) and not course.is_after(time, own):
            message = f"Moodle's due date, {due}, is after the course's, and is no extension."
            notices.append(Notice("other-due-date", message, review=True))
    elif words(due):
        notices.append(Notice("extension-unread", f"Moodle's due date is “{due}”.", review=True))
    if re.search(r"\bdraft\b", status, re.I):
        message = "Moodle has this work as a draft, not handed in."
        notices.append(Notice("draft", message, review=True))
    is_late = bool(re.search(r"\blate\b", status, re.I))
    return Status(time, is_late, max(extensions, key=course.instant, default=None), tuple(notices))


def _usual_due_date(dues: Sequence[datetime], course: Course) -> datetime | None:
    """The assignment's own date in Moodle, which the worksheet does not tell from an override.

    It is the commonest that is one of the course's deadlines, or else the earliest that is shared.
    """
    deadlines = set(map(course.instant, course.all_deadlines))
    counts = Counter(sorted(dues, key=course.instant))
    agreed = [due for due, _ in counts.most_common() if course.instant(due) in deadlines]
    shared = [due for due, students in counts.items() if students > 1]
    return next(iter(agreed + shared), _last_deadline(course))


def _last_deadline(course: Course) -> datetime | None:
    return max(course.all_deadlines, key=course.instant, default=None)


def _deadline(text: str) -> datetime | None:
    with suppress(ValueError):
        return read_deadline(text) if text else None
    return None


def _cell(sheet: Sheet, row: Cells, title: str) -> str:
    return next((row[column] for column in sheet.columns(title)), "")


def _maxima(sheet: Sheet) -> list[int]:
    """The columns that hold one number on every row."""
    columns = range(1, len(sheet.header.cells))
    values = {column: {number(row[column]) for row in sheet.body} for column in columns}
    return [column for column, seen in values.items() if len(seen) == 1 and None not in seen]
