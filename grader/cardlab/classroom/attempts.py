"""One student's attempts in the results folder: their history, scores and files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cardlab.classroom.kept_sheets import Sheets
from cardlab.classroom.record import HandIn
from cardlab.classroom.store import Store
from cardlab.course.history import (
    AttemptRecord,
    attempt_from,
    has_stale_time,
    with_attempt,
    with_named_times,
    with_typed_time,
)
from cardlab.errors import UnusableInput
from cardlab.notice import Notice
from cardlab.people.model import Submitter
from cardlab.score.model import Score


class StudentAttempts:
    """A student's saved history of attempts, with what this run adds. Nothing here writes."""

    def __init__(
        self,
        hand_in: HandIn,
        saved: Sequence[Mapping[str, Any]],
        sheets: Sheets,
        store: Store,
        settings: str,
        has_download: bool,
    ) -> None:
        self.hand_in, self._store, self._settings = hand_in, store, settings
        student = hand_in.student
        history = self._stored_history(saved)
        for other in hand_in.other_attempts:
            history, _ = with_attempt(history, other)
        serial = max((part.serial for part in student.parts), default=0)
        seen = AttemptRecord(hand_in.attempt_id, student.time, student.late, serial)
        if status := sheets.status(student.key):
            seen = replace(seen, late=status.late, worksheet_time=status.time)
        passed_over = [time for time, _ in student.other_times]
        history, self.in_download = with_attempt(history, seen, passed_over, has_download)

        self._times = sheets.entries.times.get(student.key, {})
        names = [each.id for each in history if each.id]
        if unknown := self._times.keys() - {"", *names}:
            raise UnusableInput(
                f"The sheet of times names an attempt {min(unknown)!r} that {student.key} does not "
                f"have; leave that cell empty, or write one of: {', '.join(names)}."
            )
        self.history = with_typed_time(history, self._times.get(""))

    def in_force(self) -> list[AttemptRecord]:
        """The history with the times that name an attempt, up to the latest that is at hand."""
        history = with_named_times(self.history, self._times)
        while len(history) > self.in_download + 1 and not self.score(history[-1].id):
            history.pop()
        return history

    def store_key(self, name: str) -> str:
        key = self.hand_in.student.key
        return key if name == self.hand_in.attempt_id else f"{key}/{name}"

    def score(self, name: str) -> Score | None:
        """The score of the attempt with this id, if it has one with the present settings."""
        hand_in = self.hand_in
        if name != hand_in.attempt_id:
            return self._store.score(self.store_key(name), self._settings)
        has_score = not hand_in.problem and not hand_in.fault
        return self._store.score(self.store_key(name), hand_in.cache_key) if has_score else None

    def notices(self, needed: Sequence[str]) -> Iterator[Notice]:
        """Doubts about the history. `needed` has the ids of the other attempts that can count."""
        history = self.in_force()
        if self.in_download != len(history) - 1:
            later = history[-1].id
            message = f"An earlier run saw a later attempt, {later}, which is taken as the latest."
            if later != self.hand_in.attempt_id:
                message += f" To rule it out, delete earlier/{self.store_key(later)}."
            yield Notice("older-download", message, review=True)
        for name in needed:
            if not self.hand_in.fault and not self.score(name):
                message = (
                    f"Attempt {name} may change the mark, but was never graded; give the download "
                    "that held it once more."
                )
                yield Notice("attempt-lost", message, review=True)
        for place, attempt in enumerate(history):
            can_count = attempt is history[-1] or attempt.id in needed
            if attempt.id and can_count and has_stale_time(history, place):
                message = (
                    f"The time of attempt {attempt.id} may be that of another attempt; give a "
                    "newer download and worksheet, or correct the sheet of times."
                )
                yield Notice("time-stale", message, review=True)

    def _stored_history(self, saved: Sequence[Mapping[str, Any]]) -> list[AttemptRecord]:
        hand_in, store, key = self.hand_in, self._store, self.hand_in.student.key
        history = _upgraded(saved, hand_in.student, store)
        # Release 0.1 kept attempts, but no history of them.
        known = {each.id for each in history}
        unlisted = [name for name in store.earlier_attempts(key) if name not in known]
        history = [*map(AttemptRecord, unlisted), *history]
        last_graded = store.last_graded(key)
        if last_graded not in {"", *known, *unlisted}:
            history.append(AttemptRecord(last_graded))
        at_hand = {last_graded, hand_in.attempt_id, *(e.id for e in hand_in.other_attempts)}
        return [e for e in history if e.id in at_hand or not store.was_deleted(f"{key}/{e.id}")]


def _upgraded(
    saved: Sequence[Mapping[str, Any]], student: Submitter, store: Store
) -> list[AttemptRecord]:
    """The saved attempts in today's form.

    Version 1 of the folder kept one time for an attempt, so where it came from has to be inferred.
    """
    attempts = [attempt_from(each) for each in saved]
    if all("typed_time" in each for each in saved):
        return attempts
    had_a_sheet = any(store.folder.glob("[Tt]imes*"))
    in_download = {student.time, *(time for time, _ in student.other_times)}
    names = [each.id for each in attempts]
    history = []
    for each in attempts:
        # A typed time stands for the last second of its minute, and a worksheet's does too.
        may_be_typed = each.time and each.time.second == 59 and each.time not in in_download
        if student.time and not may_be_typed:
            history.append(each)
        elif student.time and names.count(each.id) > 1:
            continue  # Version 1 took a time that was typed and then withdrawn for an attempt.
        elif student.time or had_a_sheet:
            history.append(AttemptRecord(each.id, late=each.late, typed_time=each.time))
        else:
            history.append(AttemptRecord(each.id, late=each.late, worksheet_time=each.time))
    return history
