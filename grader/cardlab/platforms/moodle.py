"""Moodle's worksheet."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from cardlab.course.times import read_deadline, read_time
from cardlab.people.model import Submitter
from cardlab.platforms.gradebook import Gradebook


def with_worksheet(student: Submitter, book: Gradebook) -> tuple[Submitter, datetime | None]:
    """The student with the time and status from Moodle's worksheet, and any extension in it."""
    entry, extension = book.matches.rows.get(student.key), None
    if not entry or student.person.platform != "moodle":
        return student, None
    status, modified = (
        "".join(book.sheet.row_at(entry.line)[column] for column in book.sheet.columns(title)[:1])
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
