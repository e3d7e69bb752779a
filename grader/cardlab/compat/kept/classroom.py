"""Before the results folder kept a history of attempts, the sheets changed each student's time."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from typing import Any

from cardlab.classroom.grading import grading_settings
from cardlab.classroom.kept_sheets import Sheets, read_sheets
from cardlab.classroom.markers import Markers
from cardlab.classroom.marks import ClassMarks, StudentMarks
from cardlab.classroom.quiz import ClassQuiz
from cardlab.classroom.record import ClassRecord, HandIn, load_record, settings_digest
from cardlab.classroom.request import Request
from cardlab.classroom.results import Result
from cardlab.classroom.store import Store
from cardlab.compat.kept.platforms import with_worksheet
from cardlab.course.facts import EVERY_LEVEL
from cardlab.people.model import Submitter
from cardlab.platforms.gradebook import Gradebook
from cardlab.sheets.entries import Entries
from cardlab.sheets.times import Extension

Times = dict[str, datetime]


class Paperwork(Sheets):
    def __init__(
        self,
        students: dict[str, Submitter],
        book: Gradebook | None,
        adjustments: Any,
        extensions: Times,
        extensions_by_level: dict[str, Times],
    ) -> None:
        by_level = {EVERY_LEVEL: extensions, **extensions_by_level}
        rows = (Extension(key, n, due) for n, each in by_level.items() for key, due in each.items())
        times = {key: {"": student.time} for key, student in students.items() if student.time}
        super().__init__(book, Entries(tuple(rows), times, adjustments))
        self.students, self.adjustments = students, adjustments
        self.extensions, self.extensions_by_level = extensions, extensions_by_level

    def level_extensions(self, key: str) -> Times:
        return {name: due[key] for name, due in self.extensions_by_level.items() if key in due}


def read_paperwork(request: Request, students: Sequence[Submitter]) -> Paperwork:
    sheets = read_sheets(request, students)
    by_key, by_level = {}, {EVERY_LEVEL: Times()}
    for student in students:
        key = student.key
        student = with_worksheet(student, sheets.book)[0] if sheets.book else student
        by_key[key] = replace(student, time=sheets.entries.times.get(key, {}).get("", student.time))
    for key in {*by_key, *(each.student for each in sheets.entries.extensions)}:
        for level, due in sheets.extensions_of(key).items():
            by_level.setdefault(level, {})[key] = due
    adjustments, extensions = sheets.entries.adjustments, by_level.pop(EVERY_LEVEL)
    paperwork = Paperwork(by_key, sheets.book, adjustments, extensions, by_level)
    vars(paperwork)["entries"] = sheets.entries  # These tell a typed time from the platform's.
    return paperwork


class MarkKeeper:
    def __init__(
        self, request: Request, store: Store, terms: str, paperwork: Paperwork, by_hand: Markers
    ) -> None:
        self._request, self._store, self._terms = request, store, terms
        self._paperwork, self._by_hand = paperwork, by_hand
        self._hand_ins: dict[str, HandIn] = {}

    def of(self, hand_in: HandIn) -> StudentMarks:
        key = hand_in.student.key
        hand_in = replace(hand_in, attempt_id=hand_in.attempt_id or self._store.last_graded(key))
        self._hand_ins[key] = hand_in
        return self._marks({key: hand_in}).of(hand_in)

    def save(self) -> None:
        marks = self._marks(self._hand_ins)
        for hand_in in self._hand_ins.values():
            marks.of(hand_in)
        marks.save()

    def _marks(self, hand_ins: dict[str, HandIn]) -> ClassMarks:
        record, settings = load_record(self._store), grading_settings(self._request)
        if record and settings_digest(record.settings) == self._terms:
            settings = dict(record.settings)
        record = ClassRecord("", "", [], settings, hand_ins=hand_ins)
        quiz = ClassQuiz(self._request, self._store)
        return ClassMarks(self._request, self._store, record, self._paperwork, self._by_hand, quiz)


needs_earlier_attempts = property(
    lambda request: request.course.attempt == "best" or bool(request.course.deadlines)
)


is_complete = property(
    lambda merged: all(item["score"] is not None for item in merged.by_hand["items"])
)


def share(self: Result, maximum: float) -> Decimal:
    return Decimal(str(self.total)) / Decimal(str(maximum))
