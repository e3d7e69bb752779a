"""A student's marks: which of their attempts counts, and what it is worth."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from typing import Any

from cardlab.classroom.appeals import adjusted
from cardlab.classroom.by_hand import HandMarking
from cardlab.classroom.lateness import with_deadline
from cardlab.classroom.paperwork import Paperwork
from cardlab.classroom.record import AttemptRecord, HandIn, attempt_from
from cardlab.classroom.request import Request
from cardlab.classroom.store import Store, attempt_id, digest
from cardlab.course.facts import SET_FINAL
from cardlab.course.final import Timing, counted_times, final_mark
from cardlab.course.model import Course
from cardlab.people.model import Submitter
from cardlab.report.listing import Code, read_code
from cardlab.review.merging import MergedMarks
from cardlab.score.model import ItemScore, Score
from cardlab.score.totals import with_totals


@dataclass(frozen=True)
class StudentMarks:
    student: Submitter  # with the time of the attempt that counts, and notices about it
    # Each attempt's score, by its key in the Store. The score that counts has the student's key.
    reports: dict[str, Score] = field(default_factory=dict)
    code: Code = field(default_factory=dict)
    days_late: int | None = None
    markers: Sequence[str] = ()  # who marked it by hand


class MarkKeeper:
    """Works out each student's marks, and remembers their earlier attempts from run to run.

    A download may hold only the latest attempt, and a sheet only the latest time.
    """

    def __init__(
        self, request: Request, store: Store, terms: str, paperwork: Paperwork, by_hand: HandMarking
    ) -> None:
        self._by_hand = by_hand
        self._request, self._store, self._terms, self._paperwork = request, store, terms, paperwork
        self._past: dict[str, Any] = store.recall_versioned("attempts")
        self._present: dict[str, Any] = {}

    def save(self) -> None:
        self._store.remember_versioned("attempts", self._past | self._present)

    def of(self, hand_in: HandIn) -> StudentMarks:
        key, course = hand_in.student.key, self._request.course
        student = self._paperwork.students[key]
        latest = None if hand_in.problem else self._store.score(key, hand_in.basis)
        present = AttemptRecord(attempt_id(latest) if latest else "", student.time, student.late)
        earlier = self._earlier(hand_in, present)
        student = _with_earlier_times(student, earlier, timed_by_sheet=not hand_in.student.time)

        places = {
            each: key if each.id == present.id else f"{key}/{each.id}"
            for each in (present, *earlier)
        }
        scores = {
            each: score
            for each, place in places.items()
            if each == present or self._request.needs_earlier_attempts
            if (score := latest if place == key else self._store.score(place, self._terms))
        }
        kit = self._request.kit
        code = {each: read_code(self._store.files(places[each]), kit) for each in scores}
        merged = {each: self._by_hand.merged(key, code[each]) for each in scores}
        marks, counted = self._with_final(student, scores, merged), present
        if course.attempt == "best" and marks and (latest or hand_in.problem):
            counted = self._best(student, marks, merged)
        if counted != present:
            student = _counting_earlier(student, counted, hand_in.problem)
        student = self._with_lateness(student, marks.get(counted), marks)
        student = replace(student, time=student.time and course.local(student.time))
        if hand_in.fault or (counted not in marks and not hand_in.problem):
            return StudentMarks(student)

        given_on = self._adjusted_attempts(key, counted, earlier)
        if set(given_on.values()) - {counted.id}:
            message = "An adjustment was made for another attempt. If it stands, edit its reason."
            student = student.noting("adjustment-old", message)
        attempts = [asdict(each) for each in (*earlier, present) if each.id]
        self._present[key] = {"attempts": attempts, "counted": counted.id, "adjusted": given_on}
        if counted not in marks:
            return StudentMarks(student)

        days_late = marks[counted]["final"]["days_late"]
        # Appeals come after the choice of attempt, since a set mark would make all attempts equal.
        adjustments = self._paperwork.adjustments.get(key, {})
        for score in marks.values():
            score["final"] = adjusted(score["final"], adjustments)
        if SET_FINAL not in adjustments:
            student = replace(student, notices=(*student.notices, *merged[counted].notices))
            for each in marks:
                if not merged[each].is_complete:
                    del marks[each]["final"]  # The sum lacks the points by hand.
        reports = {places[each]: score for each, score in marks.items()} | {key: marks[counted]}
        return StudentMarks(student, reports, code[counted], days_late, merged[counted].markers)

    def _earlier(self, hand_in: HandIn, present: AttemptRecord) -> list[AttemptRecord]:
        """The student's other attempts, from earlier runs and from this download."""
        key = hand_in.student.key
        past = map(attempt_from, self._past.get(key, {}).get("attempts", ()))
        dated = [*past, *sorted(hand_in.older, key=lambda each: (str(each.time), each.id))]
        kept = set(self._store.earlier(key))
        undated = map(AttemptRecord, sorted(kept - {each.id for each in dated}))

        def is_earlier(each: AttemptRecord) -> bool:
            if each.id != present.id:
                return each.id in kept
            # The same files at another time are another attempt, unless a sheet corrected it.
            return bool(each.time and each.time != present.time == hand_in.student.time)

        return list(filter(is_earlier, dict.fromkeys([*undated, *dated])))

    def _course_of(self, student: Submitter) -> Course:
        return self._request.course.extended(self._paperwork.level_extensions(student.key))

    def _with_final(
        self,
        student: Submitter,
        scores: dict[AttemptRecord, Score],
        merged: dict[AttemptRecord, MergedMarks],
    ) -> dict[AttemptRecord, Score]:
        adjustments = self._paperwork.adjustments.get(student.key, {})
        extension = self._paperwork.extensions.get(student.key)
        marks = {each: with_totals(score, adjustments) for each, score in scores.items()}
        versions = _versions(marks)
        for each, score in marks.items():
            score["student"] = {"name": student.name, "id": student.id or None}
            timing = Timing(each.time, extension, versions)
            items = merged[each].by_hand["items"]
            score["final"] = final_mark(score, self._course_of(student), timing, items)
            if any(merged[each].by_hand.values()):
                score["by_hand"] = merged[each].by_hand
        return marks

    def _best(
        self,
        student: Submitter,
        marks: dict[AttemptRecord, Score],
        merged: dict[AttemptRecord, MergedMarks],
    ) -> AttemptRecord:
        """An attempt whose mark by hand is unsettled is not ruled out while it could still win."""
        course, extension = self._course_of(student), self._paperwork.extensions.get(student.key)

        def most(each: AttemptRecord) -> float:
            items: list[ItemScore] = [
                {**item, "score": item["max_score"]} if item["score"] is None else item
                for item in merged[each].by_hand["items"]
            ]
            timing = Timing(each.time, extension, _versions(marks))
            return final_mark(marks[each], course, timing, items)["score"]

        return max(marks, key=most)  # Of equal marks, this takes the first, the latest attempt's.

    def _with_lateness(
        self, student: Submitter, counted: Score | None, marks: dict[AttemptRecord, Score]
    ) -> Submitter:
        course, extension = self._course_of(student), self._paperwork.extensions.get(student.key)
        if counted:
            timing = Timing(student.time, extension, _versions(marks))
            times = counted_times(counted, course, timing)
            if student.time and None in times.values() and course.late.deducts:
                message = (
                    "A level counts as on time, from an earlier attempt whose time is unknown."
                )
                student = student.noting("no-time", message)
            return with_deadline(student, course, extension, times)
        # Work that was not graded may be meant for any level, so the last deadline decides.
        levels = (level.name for level in self._request.levels)
        due = {name: course.instant(at) for name in levels if (at := course.deadline(name))}
        last = max(due, key=due.__getitem__, default="")
        return with_deadline(student, course, extension, {last: student.time})

    def _adjusted_attempts(
        self, key: str, counted: AttemptRecord, earlier: list[AttemptRecord]
    ) -> dict[str, str]:
        """For each adjustment, the attempt that the instructor last saw before making it."""
        # Version 0.1 kept no such record. The attempt that it graded is the one without a time.
        first = next((each for each in earlier if not each.time), counted)
        past = self._past.get(key, {"adjusted": {}, "counted": first.id})
        levels = self._paperwork.adjustments.get(key, {})
        rows = (digest(level, each)[:16] for level in levels for each in levels[level])
        return {row: past["adjusted"].get(row, past["counted"]) for row in rows}


def _versions(marks: dict[AttemptRecord, Score]) -> list[tuple[datetime | None, dict[str, float]]]:
    """The time of each attempt, with its score for each level."""
    return [
        (each.time, {name: level["score"] for name, level in score["levels"].items()})
        for each, score in marks.items()
    ]


def _with_earlier_times(
    student: Submitter, earlier: list[AttemptRecord], timed_by_sheet: bool
) -> Submitter:
    if timed_by_sheet and student.time and student.time in (each.time for each in earlier):
        message = "The work has changed but its time has not; give a newer worksheet or --times."
        student = student.noting("time-stale", message)
    return replace(student, earlier=(*student.earlier, *((e.time, e.late) for e in earlier)))


def _counting_earlier(student: Submitter, attempt: AttemptRecord, problem: str) -> Submitter:
    about_latest = ("resubmitted", "partial-attempt", "time-stale")
    notices = tuple(notice for notice in student.notices if notice.code not in about_latest)
    student = replace(student, time=attempt.time, late=attempt.late, notices=notices, earlier=())
    message = f"An earlier attempt, {attempt.id}, has the best mark, and counts. {problem}"
    return student.noting("earlier-attempt", message.strip(), review=bool(problem))
