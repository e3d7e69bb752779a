"""What an instructor's sheets say, as plain facts."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardlab.course.facts import EVERY_LEVEL
from cardlab.course.model import Course
from cardlab.kit.model import Kit
from cardlab.people.finder import StudentFinder
from cardlab.people.matching import Matches
from cardlab.people.model import Submitter
from cardlab.sheets.adjustments import ADJUSTMENT_COLUMNS, Adjustments, adjustments_in
from cardlab.sheets.times import (
    EXTENSION_COLUMNS,
    TIME_COLUMNS,
    Extension,
    Times,
    extensions_in,
    is_far,
    times_in,
)
from cardlab.sheets.typed import Levels, TypedSheet
from cardlab.text import some_of

_COLUMNS = {
    "extensions": EXTENSION_COLUMNS,
    "times": TIME_COLUMNS,
    "adjustments": ADJUSTMENT_COLUMNS,
}


@dataclass(frozen=True)
class Entries:
    extensions: tuple[Extension, ...] = ()
    times: Times = field(default_factory=dict)
    adjustments: Adjustments = field(default_factory=dict)
    notes: tuple[str, ...] = ()  # on whatever the sheets hold that has no effect, or is in doubt


def read_entries(
    files: Mapping[str, Path],
    students: Sequence[Submitter],
    matches: Matches | None,
    kit: Kit,
    course: Course,
    final_points: float,
    accepted: Collection[str] = (),
) -> Entries:
    """Reads the sheets in `files`, whose keys are any of "extensions", "times" and "adjustments".

    `accepted` names those of them that an earlier run took, byte for byte.
    """
    levels = Levels(kit.levels, kit.choose(course.levels))
    finder = StudentFinder(students, matches)
    sheets = {
        name: TypedSheet(files[name], columns, finder, name in accepted)
        for name, columns in _COLUMNS.items()
        if name in files
    }
    deadlines = [time.date() for time in course.all_deadlines]
    handed_in = [student.time for student in students if student.time]
    term = deadlines or [time.date() for time in handed_in]
    extensions: tuple[Extension, ...] = ()
    times: Times = {}
    adjustments: Adjustments = {}
    if sheet := sheets.get("extensions"):
        extensions = extensions_in(sheet, levels, term)
        sheet.notes += _without_effect(extensions, levels, course)
    if sheet := sheets.get("times"):
        times = times_in(sheet, term)
    if sheet := sheets.get("adjustments"):
        adjustments = adjustments_in(sheet, levels, final_points)
    notes = [note for sheet in sheets.values() for note in sheet.notes]
    if handed_in and all(is_far(time, deadlines) for time in handed_in):
        notes.append(
            f"The deadline is in {max(deadlines):%B %Y}, but the work was handed in around "
            f"{handed_in[0]:%B %Y}. Check the deadline's year."
        )
    return Entries(extensions, times, adjustments, tuple(notes))


def _without_effect(
    extensions: Sequence[Extension], levels: Levels, course: Course
) -> Iterator[str]:
    names = [level.name for level in levels.in_course]
    unset, early = set(), set()
    for each in extensions:
        covered = [name for name in names if each.level in (name, EVERY_LEVEL)]
        deadlines = [deadline for name in covered if (deadline := course.deadline(name))]
        if not covered:
            unset.add(each.student)
        elif deadlines and not any(course.is_after(each.due, at) for at in deadlines):
            early.add(each.student)
    if unset:
        yield f"An extension is for a level that is not set, and does nothing: {some_of(unset)}."
    if early:
        yield f"An extension ends no later than the deadline, and does nothing: {some_of(early)}."
