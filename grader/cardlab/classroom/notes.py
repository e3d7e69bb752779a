"""What the instructor should know of a run that concerns no single student."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cardlab.classroom.kept_sheets import Sheets
from cardlab.classroom.record import ClassRecord
from cardlab.classroom.request import Request
from cardlab.classroom.results import Result
from cardlab.classroom.store import Store
from cardlab.course.facts import ADD_TO_FINAL, SET_FINAL
from cardlab.course.model import Course
from cardlab.intake.model import some_of
from cardlab.platforms.filling import FILLED_STEM
from cardlab.platforms.known import platform_named


def notes_on_inputs(
    request: Request, store: Store, record: ClassRecord, sheets: Sheets
) -> Iterator[str]:
    yield from sheets.entries.notes
    if record.ignored:
        yield f"Not taken for submissions: {some_of(record.ignored)}."
    if gone := set(store.keys()) - record.hand_ins.keys():
        yield f"In students/ but not in this download, so not counted: {some_of(gone)}."
    adjustments = sheets.entries.adjustments
    adjusted = {level for levels in adjustments.values() for level in levels}
    if unused := adjusted - {SET_FINAL, ADD_TO_FINAL, *(each.name for each in request.levels)}:
        yield f"Adjustments to levels not graded do not count: {some_of(unused)}."
    both = {SET_FINAL, ADD_TO_FINAL}
    if twice := [key for key, levels in adjustments.items() if both <= levels.keys()]:
        yield (
            f"The final mark is both set and added to for {some_of(twice, len(twice))}. What is "
            "added or taken off counts on top of the set mark; delete that line if it should not."
        )
    groups = Counter(each.student.person.group for each in record.hand_ins.values())
    if alone := [group for group, members in groups.items() if group and members == 1]:
        yield (
            f"Not every member of these groups is known: {some_of(alone, len(alone))}. Give "
            "--gradebook an export with a Group column, or enter their marks yourself."
        )
    if sheets.book and not request.gradebook:
        yield (
            "The gradebook was filled from the export that you gave earlier. If it has changed "
            "since, export it again and give --gradebook."
        )
    elif not sheets.book and any(store.folder.glob(f"{FILLED_STEM}*")):
        yield "The filled gradebook is from an earlier run; give --gradebook again."


def notes_on_lateness(
    course: Course, platform: str, sheets: Sheets, rows: Sequence[Result]
) -> Iterator[str]:
    extended = {each.student for each in sheets.entries.extensions}
    extended |= {row.student.key for row in rows if sheets.extensions_of(row.student.key)}
    if not course.due and not course.deadlines:
        if course.late.deducts or extended:
            yield "No deadline is set, so nothing is deducted; add due to the course file."
    elif unknown := sum(not row.student.time for row in rows):
        yield (
            f"The download gives no time for {unknown} of {len(rows)} students, so nothing is "
            f"deducted from them. Give {platform_named(platform).where_times_are}."
        )
    if extended:
        yield f"Extensions are in force for: {some_of(extended)}."
    deducted = course.late.deducts and any(row.final and row.final["days_late"] for row in rows)
    if deducted and (warning := platform_named(platform).late_policy_warning):
        yield warning
