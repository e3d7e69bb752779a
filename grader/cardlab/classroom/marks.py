"""Gathers each student's facts from the results folder, and asks course/ for the final mark."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from cardlab.classroom.attempts import StudentAttempts
from cardlab.classroom.kept_sheets import Sheets
from cardlab.classroom.markers import Markers
from cardlab.classroom.quiz import ClassQuiz
from cardlab.classroom.record import ClassRecord, HandIn, settings_digest
from cardlab.classroom.request import Request
from cardlab.classroom.store import Store, digest
from cardlab.course.facts import SET_FINAL, Attempt, Facts
from cardlab.course.final import Mark, kept_levels, mark, needs_earlier_attempts
from cardlab.course.history import AttemptRecord
from cardlab.notice import Notice
from cardlab.people.model import Submitter
from cardlab.platforms.known import platform_named
from cardlab.quiz.sheet import Candidate
from cardlab.report.listing import Code, read_code
from cardlab.review.merging import MergedMarks
from cardlab.score.model import FinalMark, Score

# These notices come with the download, and are only about the attempt that it calls the latest.
_ABOUT_THE_LATEST = ("resubmitted", "partial-attempt")


@dataclass(frozen=True)
class StudentMarks:
    student: Submitter  # with the time of the attempt that counts, and notices about it
    # Each attempt's score, by its key in the Store. The score that counts has the student's key.
    reports: dict[str, Score] = field(default_factory=dict)
    code: Code = field(default_factory=dict)
    days_late: int | None = None
    markers: Sequence[str] = ()  # who marked it by hand
    final: FinalMark | None = None  # even if it waits for marks by hand
    attempts: Sequence[AttemptRecord] = ()
    before_marking: Score | None = None  # the report without any mark by hand, if there are items
    candidate: Candidate | None = None  # the work that a sheet of questions would be about

    @property
    def score(self) -> Score | None:
        return self.reports.get(self.student.key)


class ClassMarks:
    """Gives each student's mark. Only `save` writes to the results folder."""

    def __init__(
        self,
        request: Request,
        store: Store,
        record: ClassRecord,
        sheets: Sheets,
        markers: Markers,
        quiz: ClassQuiz,
    ) -> None:
        self._kit, self._course, self._record = request.kit, request.rules, record
        self._store, self._sheets, self._markers, self._quiz = store, sheets, markers, quiz
        self._saved: dict[str, Any] = store.recall_versioned("attempts")
        self._attempts: dict[str, StudentAttempts] = {}
        settings = settings_digest(record.settings)
        for key, hand_in in record.hand_ins.items():
            if key not in self._saved:
                counted = store.last_graded(key) or None
                self._saved[key] = {"attempts": [], "counted": counted, "adjusted": {}}
            saved = self._saved[key]["attempts"]
            self._attempts[key] = StudentAttempts(
                hand_in, saved, sheets, store, settings, bool(request.download)
            )
        self._some_have_times = any(e.history[-1].counted_time for e in self._attempts.values())
        self._leaders, self._groups = record.leaders, defaultdict(list)
        for key, leader in self._leaders.items():
            self._groups[leader].append(key)

    def save(self) -> None:
        for key, attempts in self._attempts.items():
            self._saved[key]["attempts"] = [asdict(each) for each in attempts.history if each.id]
        self._store.remember_versioned("attempts", self._saved)

    def needed_attempts(self, hand_in: HandIn) -> list[str]:
        """The ids of the attempts, besides the download's own, that can change the mark."""
        attempts = self._attempts_of(hand_in)
        others = [each.id for each in attempts.history if each.id != hand_in.attempt_id]
        return list(dict.fromkeys(others)) if others and self._needs_others(attempts) else []

    def needs_grading(self, hand_in: HandIn) -> bool:
        """Whether the mark depends on an attempt that is at hand, but has no score."""
        attempts, student = self._attempts_of(hand_in), hand_in.student
        if hand_in.fault:
            return False
        if not self._record.lists_other_attempts and student.other_times:
            return self._needs_others(attempts)
        at_hand = {each.id for each in hand_in.other_attempts}
        at_hand.update(self._store.earlier_attempts(student.key))
        return any(not attempts.score(name) for name in at_hand & {*self.needed_attempts(hand_in)})

    def of(self, hand_in: HandIn) -> StudentMarks:
        key, attempts = hand_in.student.key, self._attempts_of(hand_in)
        history, needed = attempts.in_force(), self.needed_attempts(hand_in)
        facts, code, by_hand = self._gather(attempts, history, needed)
        result = mark(facts, self._course)
        counted = result.attempt

        notices = [*self._about_the_attempt(attempts, history, result), *attempts.notices(needed)]
        kept = kept_levels(facts, self._course, counted) if result.score else {}
        kept_from = {level: history[place].id for level, place in kept.items()}
        if result.score or hand_in.problem:
            notices += self._about_adjustments(key, history[counted].id, kept_from)
        if result.score and SET_FINAL not in facts.adjustments:
            notices += by_hand[counted].notices
        time = history[counted].counted_time
        student = replace(
            hand_in.student,
            time=self._course.local(time) if time else None,
            late=result.late,
            notices=tuple(notices),
        )
        if not result.score or not result.final:
            return StudentMarks(student, final=result.final, attempts=history)

        reports = {}
        for place in by_hand:
            if history[place].id != hand_in.attempt_id:
                until_then = replace(facts, attempts=facts.attempts[: place + 1])
                then = mark(until_then, replace(self._course, attempt="latest"))
                store_key = attempts.store_key(history[place].id)
                reports[store_key] = _report(then, student, by_hand[place])
        reports[key] = _report(result, student, by_hand[counted])
        before_marking = None
        if self._course.by_hand:
            unmarked = [replace(each, by_hand=()) for each in facts.attempts]
            automatic = replace(facts, attempts=unmarked, quiz=None)
            before_marking = _report(mark(automatic, self._course), student)
        folders = {each.id: self._store.files(attempts.store_key(each.id)) for each in history}
        kept_in = {level: folders[attempt] for level, attempt in kept_from.items()}
        return StudentMarks(
            student,
            reports,
            code[counted],
            result.final["days_late"],
            by_hand[counted].markers,
            result.final,
            history,
            before_marking,
            Candidate(key, history[counted].id, folders[history[counted].id], kept_in),
        )

    def _attempts_of(self, hand_in: HandIn) -> StudentAttempts:
        attempts = self._attempts[hand_in.student.key]
        attempts.hand_in = hand_in  # Grading may since have added a fault.
        return attempts

    def _needs_others(self, attempts: StudentAttempts) -> bool:
        hand_in, latest = attempts.hand_in, attempts.history[-1].id
        facts = self._facts(hand_in.student.key, [Attempt(attempts.score(latest))])
        return latest != hand_in.attempt_id or needs_earlier_attempts(facts, self._course)

    def _facts(self, key: str, attempts: Sequence[Attempt]) -> Facts:
        sheets = self._sheets
        partners = [other for other in self._groups[self._leaders[key]] if other != key]
        partners_extensions = [sheets.extensions_of(other) for other in partners]
        return Facts(
            attempts, sheets.extensions_of(key), sheets.adjustments_of(key), partners_extensions
        )

    def _gather(
        self, attempts: StudentAttempts, history: Sequence[AttemptRecord], needed: Sequence[str]
    ) -> tuple[Facts, dict[int, Code], dict[int, MergedMarks]]:
        """The facts, and by place in the history each graded attempt's code and marks by hand."""
        hand_in, student = attempts.hand_in, attempts.hand_in.student
        scores = {name: attempts.score(name) for name in (hand_in.attempt_id, *needed)}
        if hand_in.fault or not (hand_in.problem or scores[hand_in.attempt_id]):
            scores = {}  # The grader has failed, so no other attempt may stand in for this one.
        known = [Attempt(scores.get(each.id), each.counted_time, each.late) for each in history]
        times = {each.time for each in history if each.time}
        unseen = [
            Attempt(None, time, late) for time, late in student.other_times if time not in times
        ]
        facts = replace(
            self._facts(student.key, known),
            unseen_attempts=unseen,
            quiz=self._quiz.result(student.key),
        )
        graded = [place for place, attempt in enumerate(known) if attempt.score]
        folders = [self._store.files(attempts.store_key(each.id)) for each in history]
        code = {place: self._code(folders, facts, place) for place in graded}
        by_hand = {place: self._markers.merged(student.key, code[place]) for place in graded}
        marked = [
            replace(each, by_hand=by_hand[place].by_hand["items"]) if each.score else each
            for place, each in enumerate(known)
        ]
        return replace(facts, attempts=marked), code, by_hand

    def _code(self, folders: Sequence[Path], facts: Facts, place: int) -> Code:
        """An attempt's files, with those of the levels that it keeps from earlier attempts."""
        code = dict(read_code(folders[place], self._kit))
        kept = kept_levels(facts, self._course, place)
        for level in self._kit.levels:
            if level.name in kept:
                paths = [f"{level.assignment}/{file}" for file in level.files]
                earlier = read_code(folders[kept[level.name]], self._kit)
                code |= {path: earlier[path] for path in paths if path in earlier}
        return code

    def _about_the_attempt(
        self, attempts: StudentAttempts, history: Sequence[AttemptRecord], result: Mark
    ) -> Iterator[Notice]:
        hand_in, student = attempts.hand_in, attempts.hand_in.student
        counted, status = history[result.attempt], self._sheets.status(student.key)
        for notice in (*student.notices, *(status.notices if status else ())):
            if result.attempt == attempts.in_download or notice.code not in _ABOUT_THE_LATEST:
                yield notice
        if result.attempt != len(history) - 1:
            message = f"An earlier attempt, {counted.id}, has the best mark, and counts."
            message = f"{message} {hand_in.problem}".strip()
            yield Notice("earlier-attempt", message, review=bool(hand_in.problem))
        yield from result.notices
        # Where the platform says which work is late, a missing time matters only for late work.
        says_who_is_late = platform_named(student.person.platform).says_who_is_late
        needs_time = result.late or (self._some_have_times and not says_who_is_late)
        if result.score and self._course.late.deducts and needs_time and not counted.counted_time:
            yield Notice("no-time", "No time is known, so nothing was deducted.", review=True)

    def _about_adjustments(
        self, key: str, counted: str, kept_from: Mapping[str, str]
    ) -> list[Notice]:
        """A notice if an adjustment was made for an attempt that no longer counts.

        A new adjustment is recorded as being for the attempt that the instructor had last seen.
        """
        saved, made_for, is_old = self._saved[key], {}, False
        last_seen = counted if saved["counted"] is None else saved["counted"]
        for level, adjustments in self._sheets.adjustments_of(key).items():
            for row in (digest(level, each)[:16] for each in adjustments):
                made_for[row] = saved["adjusted"].get(row, last_seen)
                is_old |= made_for[row] not in (counted, kept_from.get(level))
        saved |= {"counted": counted, "adjusted": made_for}
        message = "An adjustment was made for another attempt. If it stands, edit its reason."
        return [Notice("adjustment-old", message, review=True)] if is_old else []


def _report(result: Mark, student: Submitter, by_hand: MergedMarks | None = None) -> Score:
    """The score as the student's page and score.json show it."""
    score = result.report()
    score["student"] = {"name": student.name, "id": student.id or None}
    if score["final"].get("waiting"):
        score["provisional"] = score.pop("final")
    if by_hand and any(by_hand.by_hand.values()):
        score["by_hand"] = by_hand.by_hand
    return score
