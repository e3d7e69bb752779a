"""The slow half of a run: reading the download, and grading what has no score yet."""

import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tqdm import tqdm

from cardlab import __version__
from cardlab.classroom.record import ClassRecord, HandIn, settings_digest
from cardlab.classroom.request import Request
from cardlab.classroom.store import Store, attempt_id, digest
from cardlab.classroom.worker import Preview, Worker
from cardlab.course.history import AttemptRecord
from cardlab.people.model import Submitter
from cardlab.people.names import words
from cardlab.platforms.roster import Roster, with_doubts
from cardlab.pool import LostJob, Pool
from cardlab.text import natural_order


class ClassGrading:
    """Grades a class. The constructor only reads the submissions; `grade` completes `record`."""

    def __init__(self, request: Request, title: str, roster: Roster, pool: Pool) -> None:
        self._request, self._pool = request, pool
        self.record = ClassRecord(title, roster.platform, roster.ignored, grading_settings(request))
        self._settings = settings_digest(self.record.settings)
        previews: dict[str, Preview] = {}
        students, faults = [], {}
        for student, preview in pool.map(Worker.read, roster.students):
            if isinstance(preview, LostJob):
                faults[student.key], preview = preview.reason, Preview()
            previews[student.key] = preview
            name, claimed = preview.readme_name, preview.readme_id
            students.append(replace(student, readme_name=name, readme_id=claimed))
        for student in with_doubts(sorted(students, key=_by_name)):
            preview, fault = previews[student.key], faults.get(student.key, "")
            cache_key = digest(preview.content, self._settings)
            self.record.hand_ins[student.key] = HandIn(
                student, cache_key, preview.problem, fault, attempt_id=preview.attempt
            )
        self._other_attempts = self._read_other_attempts()

    def grade(
        self, store: Store, needed: Callable[[HandIn], Sequence[str]] | None = None
    ) -> Iterator[HandIn]:
        """Grade each attempt that has no current score, and yield students as they finish.

        `needed` gives the ids of a student's other attempts that can change the mark. Without it,
        all of them are graded.
        """
        hand_ins = self.record.hand_ins
        for key, each in hand_ins.items():
            if not each.fault:
                store.set_aside(key, unless=each.attempt_id)
            if each.problem:
                store.delete(key)
        yield from self._grade_latest(store)
        stale = []
        for key, each in hand_ins.items():
            known = [*(other.id for other in each.other_attempts), *store.earlier_attempts(key)]
            for name in dict.fromkeys(needed(each) if needed else known):
                place = f"{key}/{name}"
                if name != each.attempt_id and self._is_stale(store, place, self._settings):
                    stale.append(place)
        self._grade_from_download(store, [p for p in stale if p in self._other_attempts])
        self._grade_from_store(store, [p for p in stale if p not in self._other_attempts])

    def _read_other_attempts(self) -> dict[str, Submitter]:
        """The download's other attempts, by their keys in the Store."""
        students = [each.student for each in self.record.hand_ins.values()]
        attempts = [
            replace(each, parts=parts) for each in students for parts in each.other_attempts
        ]
        found = {}
        for attempt, preview in self._pool.map(Worker.read, attempts):
            if isinstance(preview, LostJob):
                self._update(attempt.key, fault=preview.reason)
            elif not preview.problem:
                found[f"{attempt.key}/{preview.attempt}"], first = attempt, attempt.parts[0]
                serial = max(part.serial for part in attempt.parts)
                other = AttemptRecord(preview.attempt, first.time, first.late, serial)
                others = [*self.record.hand_ins[attempt.key].other_attempts, other]
                others.sort(key=lambda each: (str(each.time), each.serial, each.id))
                self._update(attempt.key, other_attempts=tuple(others))
        return found

    def _grade_latest(self, store: Store) -> Iterator[HandIn]:
        stale = [
            (each.student, store.last_score(key, self._settings))
            for key, each in self.record.hand_ins.items()
            if not each.problem and not each.fault and self._is_stale(store, key, each.cache_key)
        ]
        answers = self._pool.map(Worker.grade_changes, stale)
        for (student, _), answer in tqdm(
            answers, total=len(stale), unit=" students", leave=False, disable=None
        ):
            if isinstance(answer, LostJob):
                self._update(student.key, fault=answer.reason)
            else:
                cache_key = digest(answer.content, self._settings)
                store.keep(
                    student.key,
                    cache_key,
                    answer.score,
                    answer.files,
                    self._settings,
                    answer.work_digests,
                )
                yield self._update(student.key, cache_key=cache_key)

    def _grade_from_download(self, store: Store, places: Sequence[str]) -> None:
        attempts = [self._other_attempts[place] for place in places]
        for attempt, answer in self._pool.map(Worker.grade, attempts):
            if isinstance(answer, LostJob):
                self._update(attempt.key, fault=answer.reason)
            else:
                place = f"{attempt.key}/{attempt_id(answer.score)}"
                store.keep(place, self._settings, answer.score, answer.files)

    def _grade_from_store(self, store: Store, places: Sequence[str]) -> None:
        """Grade again the attempts that only earlier downloads held."""
        kept = {store.files(p): (p, old) for p in places if (old := store.any_score(p))}
        for files, score in self._pool.map(Worker.grade_again, kept):
            place, old_score = kept[files]
            if isinstance(score, LostJob):
                self._update(place.partition("/")[0], fault=score.reason)
            else:
                score["submission"] = old_score["submission"]
                store.keep_score(place, self._settings, score)

    def _is_stale(self, store: Store, key: str, cache_key: str) -> bool:
        score = store.score(key, cache_key)
        # A wall-clock limit may have been met only because the machine was busy, and a
        # Python that was lacking may have been installed since.
        doubts = ["wall-clock", "newer-python", "older-python"]
        if self._request.settings.require_isolation:
            doubts.append("reduced-isolation")
        return not score or any(notice["code"] in doubts for notice in score["notices"])

    def _update(self, key: str, **changes: Any) -> HandIn:
        self.record.hand_ins[key] = replace(self.record.hand_ins[key], **changes)
        return self.record.hand_ins[key]


def grading_settings(request: Request) -> dict[str, str]:
    """Everything that a score depends on, apart from the submission."""
    return {
        "cardlab": __version__,
        "kit": request.kit.digest,
        "seed": str(request.settings.seed),
        "levels": " ".join(level.name for level in request.levels),
        "Python": _python_version(request.settings.python),
        "strict": "yes" if request.settings.strict else "no",
    }


def _by_name(student: Submitter) -> tuple[object, ...]:
    return natural_order(" ".join(words(student.name))), student.key


def _python_version(python: str | None) -> str:
    if python:
        # If this Python does not start, the Grader reports that later, with a better message.
        with suppress(OSError, subprocess.SubprocessError):
            command = [python, "-I", "-c", "import sys; print(sys.version)"]
            answer = subprocess.check_output(
                command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=60
            )
            return answer.decode(errors="replace").strip()
    return python or sys.version
