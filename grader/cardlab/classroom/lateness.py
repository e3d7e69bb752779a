"""When each student handed in, and when they had to."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from cardlab.classroom.adjustments import level_named
from cardlab.classroom.directory import STUDENT_HEADINGS, Directory
from cardlab.classroom.gradebook import Gradebook
from cardlab.classroom.model import Submitter
from cardlab.classroom.sheet import heading, read_columns
from cardlab.course.model import Course
from cardlab.course.times import is_day_first, read_deadline, read_time
from cardlab.errors import UnusableInput
from cardlab.kit.model import Level

Times = dict[str, datetime]  # by the student's key

_STUDENT = (*STUDENT_HEADINGS, "username", "email")
_DUE = ("due", "duedate", "newduedate", "deadline", "extension", "until")
_SUBMITTED = ("submitted", "submittedat", "submissiontime", "time", "handedin")
_NOT_YET = (
    " If they have not handed in yet, name them as the export given with --gradebook does, "
    "or put '# ' before the line."
)


def read_extensions(path: Path, directory: Directory, levels: Sequence[Level]) -> dict[str, Times]:
    """The extensions for each of `levels` that a row names, and under "" those that name none."""
    columns = {"student": _STUDENT, "due": _DUE}
    return _read_times(path, columns, read_deadline, directory, levels)


def read_hand_in_times(path: Path, directory: Directory) -> Times:
    columns = {"student": _STUDENT, "submitted": _SUBMITTED}
    return _read_times(path, columns, partial(read_time, need_hour=True), directory)[""]


def _read_times(
    path: Path,
    columns: Mapping[str, tuple[str, ...]],
    read: Callable[[str, bool | None], datetime],
    directory: Directory,
    levels: Sequence[Level] = (),
) -> dict[str, Times]:
    sheet, (who, when) = read_columns(path, columns)
    day_first = is_day_first(row[when] for row in sheet.body)
    level_column = sheet.columns("level")[:1] if levels else []
    times: dict[str, Times] = {"": {}}
    for row in sheet.body:
        # Brightspace begins an ID with #, so # begins a remark only in a cell that has a space.
        if re.match(r"#(?!\S+$)", row[0]) or heading(row[0]) == "total":
            continue
        where = sheet.where(row)
        if sheet.surplus(row):
            raise UnusableInput(f"{where} has too many cells; quote any that holds a comma.")
        for column in set(range(len(row.cells))) - {who, when}:
            directory.refuse_second_row(row[column], r"\d+[-/.]\d+[-/.]\d", where)
        key = directory.key(row[who], where, _NOT_YET)
        try:
            time = read(row[when], day_first)
        except ValueError as error:
            raise UnusableInput(f"{where}: {error}.") from error
        cell = "".join(row[column] for column in level_column)
        level = level_named(cell, levels)
        if cell and not level:
            choices = ", ".join(each.name for each in levels)
            raise UnusableInput(
                f"{where}: there is no level {cell!r}; choose from {choices}, or leave it empty."
            )
        if times.setdefault(level.name if level else "", {}).setdefault(key, time) != time:
            raise UnusableInput(f"{where}: {row[who]} has another time above; delete one line.")
    return times


def with_worksheet(student: Submitter, book: Gradebook) -> tuple[Submitter, datetime | None]:
    """The student with the time and status from Moodle's worksheet, and any extension in it."""
    entry, extension = book.matches.rows.get(student.key), None
    if not entry or student.person.platform != "moodle":
        return student, None
    status, modified = (
        "".join(entry.row[column] for column in book.sheet.columns(title)[:1])
        for title in ("status", "lastmodifiedsubmission")
    )
    with suppress(ValueError):  # A time that cannot be read is reported as unknown.
        student = replace(student, time=read_time(modified, need_hour=True))
    if granted := re.search(r"extension granted until:? *(.*?)( - |$)", status, re.I):
        try:
            extension = read_deadline(granted[1])
        except ValueError:
            student = student.noting("extension-unread", f"Moodle says “{status}”.")
    if re.search(r"\bdraft\b", status, re.I):
        student = student.noting("draft", "Moodle has this work as a draft, not handed in.")
    return replace(student, late=bool(re.search(r"\blate\b", status, re.I))), extension


def with_deadline(
    student: Submitter,
    course: Course,
    extension: datetime | None = None,
    times: Mapping[str, datetime | None] | None = None,
) -> Submitter:
    """The student, marked as late if any level came after its deadline.

    `times` says when each level came. Without it, the work as a whole is due at the course's `due`.
    Without a time or a deadline, the platform decides.
    """

    def is_late(level: str, time: datetime | None, marked: bool) -> bool:
        deadline = course.deadline(level, extension)
        return course.is_after(time, deadline) if time and deadline else marked

    times = {"": student.time} if times is None else times
    # The platform's word is about the attempt that counts, and not about an earlier version.
    late = [
        level
        for level, time in times.items()
        if is_late(level, time, student.late and time == student.time)
    ]
    notices = tuple(notice for notice in student.notices if notice.code != "late-replaced")
    student = replace(student, late=bool(late), notices=notices)
    if not all(is_late(level, *attempt) for level in late for attempt in student.earlier):
        return student.noting("late-replaced", "This late attempt replaced one that was on time.")
    return student
