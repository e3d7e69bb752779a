"""What a run tells the instructor: doubts about its inputs, and whose marks moved and why."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from cardlab.classroom.kept_sheets import Sheets
from cardlab.classroom.record import ClassRecord
from cardlab.classroom.request import Request
from cardlab.classroom.results import Result, moves
from cardlab.classroom.store import Store, digest
from cardlab.course.facts import ADD_TO_FINAL, SET_FINAL
from cardlab.course.model import Course
from cardlab.platforms.filling import FILLED_STEM
from cardlab.platforms.known import platform_named
from cardlab.text import some_of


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


class Changes:
    """Compares this run with the last one.

    `causes` holds, by student's key, the inputs to that student's marks, such as an extension.
    """

    def __init__(
        self,
        store: Store,
        results: Sequence[Result],
        settings: Mapping[str, str],
        causes: Mapping[str, Mapping[str, str]],
    ) -> None:
        last, marks = store.recall_versioned("last-run"), {r.student.key: r.marks for r in results}
        state = digest(marks, settings, causes)
        self.any = state != last.get("state")
        self.settings = _differences(last.get("settings", {}), settings)
        moved = {} if self.any else last["moved"]  # A run with no change keeps the old list.
        for result, how in moves(results, last.get("marks", {})):
            key = result.student.key
            own = last.get("causes", {}).get(key, {})
            why = [name for name, value in causes[key].items() if own.get(name, value) != value]
            why += self.settings
            moved[key] = f"{how} ({'; '.join(why)})" if why else how
        self.moved = [
            (each, moved[each.student.key]) for each in results if each.student.key in moved
        ]
        self._store = store
        self._run = {
            "state": state,
            "marks": marks,
            "moved": moved,
            "settings": settings,
            "causes": causes,
        }

    def save(self) -> None:
        """Call this last, so that an interrupted run's moves are still listed by the next."""
        self._store.remember_versioned("last-run", self._run)


def settings_in_words(settings: Mapping[str, str], course: Course) -> dict[str, str]:
    """Every setting that can move a mark."""
    levels = settings["levels"].split()
    return {
        **settings,
        "kit": settings["kit"][:12],
        "Python": settings["Python"].partition(" ")[0],
        "timezone": course.timezone,
        "due": course.written(course.due) if course.due else "",
        "attempt": course.attempt,
        **({} if course.letters else {"letters": "false"}),
        **{f"deadline of {name}": course.written(due) for name, due in course.deadlines.items()},
        **{f"points of {name}": str(course.worth(name)) for name in levels},
        **{name: str(value) for name, value in asdict(course.late).items() if value is not None},
    }


def _differences(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    return [
        f"{name} changed from {old.get(name) or 'none'} to {new.get(name) or 'none'}"
        for name in {**old, **new}
        if old and old.get(name) != new.get(name)
    ]
