"""The slow half of a run: reading the download, and grading what has no score yet."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tqdm import tqdm

from cardlab import __version__
from cardlab.classroom.pool import LostJob, Pool
from cardlab.classroom.record import AttemptRecord, ClassRecord, HandIn, terms_digest
from cardlab.classroom.request import Request
from cardlab.classroom.store import Store, attempt_id, digest
from cardlab.classroom.worker import Preview, Worker
from cardlab.people.model import Submitter
from cardlab.people.names import words
from cardlab.platforms.roster import Roster, with_doubts


class ClassGrading:
    """Grades a class. The constructor only reads the submissions; `grade` completes `record`."""

    def __init__(self, request: Request, title: str, roster: Roster, pool: Pool) -> None:
        self._request, self._pool = request, pool
        self.record = ClassRecord(
            title,
            roster.platform,
            roster.ignored,
            terms_of(request),
            request.needs_earlier_attempts,
        )
        self._terms = terms_digest(self.record.terms)
        self._previews: dict[str, Preview] = {}
        students, faults = [], {}
        for student, preview in pool.map(Worker.read, roster.students):
            if isinstance(preview, LostJob):
                faults[student.key], preview = preview.reason, Preview()
            self._previews[student.key] = preview
            name, claimed = preview.readme_name, preview.readme_id
            students.append(replace(student, readme_name=name, readme_id=claimed))
        for student in with_doubts(sorted(students, key=_by_name)):
            preview, fault = self._previews[student.key], faults.get(student.key, "")
            basis = digest(preview.content, self._terms)
            self.record.hand_ins[student.key] = HandIn(student, basis, preview.problem, fault)

    def grade(self, store: Store) -> Iterator[HandIn]:
        """Grade each attempt that has no current score, and yield students as they finish."""
        hand_ins = self.record.hand_ins
        for key, each in hand_ins.items():
            if not each.fault:
                store.set_aside(key, unless=self._previews[key].attempt)
            if each.problem:
                store.forget(key)
        if self._request.needs_earlier_attempts:
            self._grade_older(store)
            self._grade_kept(store)
        stale = [
            each.student
            for key, each in hand_ins.items()
            if not each.problem and not each.fault and self._is_stale(store, key, each.basis)
        ]
        answers = self._pool.map(Worker.grade, stale)
        for student, answer in tqdm(
            answers, total=len(stale), unit=" students", leave=False, disable=None
        ):
            if isinstance(answer, LostJob):
                self._update(student.key, fault=answer.reason)
            else:
                basis = digest(answer.content, self._terms)
                store.keep(student.key, basis, answer.score, answer.files, self._terms)
                yield self._update(student.key, basis=basis)

    def _grade_older(self, store: Store) -> None:
        """Grade the earlier attempts that the download holds."""
        students = [each.student for each in self.record.hand_ins.values()]
        attempts = [replace(each, parts=parts) for each in students for parts in each.older]
        stale = []
        for attempt, preview in self._pool.map(Worker.read, attempts):
            if isinstance(preview, LostJob):
                self._update(attempt.key, fault=preview.reason)
            elif not preview.problem:
                found = AttemptRecord(preview.attempt, attempt.parts[0].time, attempt.parts[0].late)
                self._update(attempt.key, older=(*self.record.hand_ins[attempt.key].older, found))
                is_latest = found.id == self._previews[attempt.key].attempt
                if not is_latest and self._is_stale(
                    store, f"{attempt.key}/{found.id}", self._terms
                ):
                    stale.append(attempt)
        for attempt, answer in self._pool.map(Worker.grade, stale):
            if isinstance(answer, LostJob):
                self._update(attempt.key, fault=answer.reason)
            else:
                key = f"{attempt.key}/{attempt_id(answer.score)}"
                store.keep(key, self._terms, answer.score, answer.files)

    def _grade_kept(self, store: Store) -> None:
        """Regrade the attempts that only earlier downloads held, if their scores are stale."""
        stale = {
            store.files(f"{key}/{id}"): (key, f"{key}/{id}")
            for key in self.record.hand_ins
            for id in store.earlier(key)
            if id != self._previews[key].attempt
            and self._is_stale(store, f"{key}/{id}", self._terms)
        }
        for files, score in self._pool.map(Worker.grade_again, stale):
            key, earlier = stale[files]
            if isinstance(score, LostJob):
                self._update(key, fault=score.reason)
            else:
                score["submission"] = store.recall(f"scores/{earlier}")["score"]["submission"]
                store.remember(f"scores/{earlier}", {"basis": self._terms, "score": score})

    def _is_stale(self, store: Store, key: str, basis: str) -> bool:
        score = store.score(key, basis)
        # A wall-clock limit may have been met only because the machine was busy, and a
        # Python that was lacking may have been installed since.
        doubts = ["wall-clock", "newer-python", "older-python"]
        if self._request.settings.require_isolation:
            doubts.append("reduced-isolation")
        return not score or any(notice["code"] in doubts for notice in score["notices"])

    def _update(self, key: str, **changes: Any) -> HandIn:
        self.record.hand_ins[key] = replace(self.record.hand_ins[key], **changes)
        return self.record.hand_ins[key]


def terms_of(request: Request) -> dict[str, str]:
    """The terms of grading: everything that a score depends on, apart from the submission."""
    return {
        "cardlab": __version__,
        "kit": request.kit.digest,
        "seed": str(request.settings.seed),
        "levels": " ".join(level.name for level in request.levels),
        "Python": _python_version(request.settings.python),
        "strict": "yes" if request.settings.strict else "no",
    }


def _by_name(student: Submitter) -> tuple[object, ...]:
    """Alphabetical, with 9 before 10."""
    return re.sub(r"\d+", lambda n: n[0].zfill(20), " ".join(words(student.name))), student.key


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
