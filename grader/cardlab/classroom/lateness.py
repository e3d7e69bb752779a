"""Whether a student is late."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from cardlab.course.model import Course
from cardlab.people.model import Submitter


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
