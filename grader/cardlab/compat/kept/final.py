"""Before the final mark was one function of facts, it took a score and its timing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, cast

from cardlab.course import final
from cardlab.course.facts import EVERY_LEVEL, Attempt, Facts
from cardlab.course.model import Course
from cardlab.people.model import Submitter
from cardlab.publish.gradescope import metadata as gradescope
from cardlab.score.model import FinalMark, ItemScore, Score


@dataclass(frozen=True)
class Timing:
    submitted: datetime | None = None
    extension: datetime | None = None
    earlier: Sequence[tuple[datetime | None, Mapping[str, float]]] = field(default_factory=tuple)


def final_mark(
    score: Score, course: Course, timing: Timing, by_hand: Sequence[ItemScore] = ()
) -> FinalMark:
    facts = _facts(score, timing, by_hand)
    return final.mark(facts, replace(course, attempt="latest")).report()["final"]


def counted_times(score: Score, course: Course, timing: Timing) -> dict[str, datetime | None]:
    facts = _facts(score, timing)
    timed = final._Student(facts, course)._timed_attempts(len(facts.attempts) - 1)
    levels = timed if course.deadlines else score["levels"]
    return {name: facts.attempts[timed.get(name, -1)].time for name in levels}


def _facts(score: Score, timing: Timing, by_hand: Sequence[ItemScore] = ()) -> Facts:
    def earning(points: Mapping[str, float]) -> Score:
        levels = {}
        for name, level in score["levels"].items():
            test = {"id": "", "outcome": "passed", "required": False, "score": points.get(name, 0)}
            levels[name] = {**level, "tests": [test], "mends": []}
        return cast(Score, {**score, "levels": levels})

    present = earning({name: level["score"] for name, level in score["levels"].items()})
    earlier = [Attempt(earning(points), time) for time, points in timing.earlier]
    extensions = {EVERY_LEVEL: timing.extension} if timing.extension else {}
    return Facts([*earlier, Attempt(present, timing.submitted, by_hand=by_hand)], extensions)


def days_late(self: Course, time: datetime | None, deadline: datetime | None) -> int:
    return self.lateness(time, deadline).days


def extended(self: Course, extensions: Mapping[str, datetime]) -> Course:
    later = {name: due for name, at in extensions.items() if (due := self.deadline(name, at))}
    return replace(self, deadlines={**self.deadlines, **later})


def with_deadline(
    student: Submitter,
    course: Course,
    extension: datetime | None = None,
    times: Mapping[str, datetime | None] | None = None,
) -> Submitter:
    def is_late(level: str, time: datetime | None, marked: bool) -> bool:
        deadline = course.deadline(level, extension)
        return course.is_after(time, deadline) if time and deadline else marked

    times = {"": student.time} if times is None else times
    late = [
        name for name, at in times.items() if is_late(name, at, student.late and at == student.time)
    ]
    notices = tuple(notice for notice in student.notices if notice.code != "late-replaced")
    student = replace(student, late=bool(late), notices=notices)
    if not all(is_late(level, *attempt) for level in late for attempt in student.other_times):
        return student.noting("late-replaced", "This late attempt replaced one that was on time.")
    return student


def read_times(metadata: Path, course: Course) -> tuple[Course, Timing]:
    facts = gradescope.read_facts(metadata, cast(Score, {"levels": {}, "kit": {"ladder": []}}))
    earlier = [(time, levels) for time, levels in read_history(metadata).items() if levels]
    timing = Timing(facts.attempts[-1].time, facts.extensions.get(EVERY_LEVEL), earlier)
    return gradescope.with_due_date(course, metadata), timing


def read_history(metadata: Path) -> dict[datetime, Mapping[str, float] | None]:
    records = gradescope.read_records(metadata).items()
    return {time: record.levels if record else None for time, record in records}


def for_later_uploads(metadata: Path, levels: Mapping[str, float]) -> dict[str, Any]:
    return {"levels": levels, "earlier": gradescope.record_for_later(metadata, {})["earlier"]}
