"""The final mark: each level's score, weighted, less what lateness costs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal

from cardlab.course.model import Course
from cardlab.kit.model import LEVEL_POINTS
from cardlab.score.model import FinalLine, FinalMark, ItemScore, Score
from cardlab.score.totals import exact_sum


@dataclass(frozen=True)
class Timing:
    """When one student's work came in."""

    submitted: datetime | None = None  # Without a time, nothing is deducted.
    extension: datetime | None = None
    # Each attempt before this one: its time, if that is known, and its score for each level.
    earlier: Sequence[tuple[datetime | None, Mapping[str, float]]] = field(default_factory=tuple)


def final_mark(
    score: Score, course: Course, timing: Timing, by_hand: Sequence[ItemScore] = ()
) -> FinalMark:
    """The sum, line by line. An item that has no score in `by_hand` earns nothing yet."""
    lines: list[FinalLine] = []
    earned: dict[int, Decimal] = defaultdict(Decimal)  # by the number of days late
    for name, level in score["levels"].items():
        points, days, time = _best_version(name, _exact(level["score"]), course, timing)
        label = f"{name}: {_shown(points)} of {LEVEL_POINTS}"
        if time is not timing.submitted:
            label += f", as handed in on {course.spoken(time)}" if time else ", as handed in before"
        weighted = points * course.worth(name) / LEVEL_POINTS
        lines.append(_line(label, weighted, course.worth(name)))
        if name in _can_be_late(score, course):
            earned[days] += weighted
    marked = {item["name"]: item["score"] for item in by_hand if item["score"] is not None}
    for item in course.items:
        label = item.name if item.name in marked else f"{item.name} (not marked by hand yet)"
        points = _exact(marked.get(item.name, 0))
        lines.append(_line(label, points, _exact(item.points)))
        # An item has no deadline of its own, so it is as late as the level that is least late.
        earned[min(earned, default=0)] += points
    for days, points in sorted(earned.items()):
        if percent := course.late.percent_lost(days):
            label = f"{days} day{'s' * (days > 1)} late: {_shown(percent)}% of {_shown(points)}"
            lines.append(_line(label, -points * percent / 100))
    return {
        "score": exact_sum(line["points"] for line in lines),
        "max_score": exact_sum(line["out_of"] or 0 for line in lines),
        "submitted": course.local(timing.submitted).isoformat() if timing.submitted else None,
        "days_late": max(earned, default=0) if timing.submitted else None,
        "lines": lines,
    }


def counted_times(score: Score, course: Course, timing: Timing) -> dict[str, datetime | None]:
    """For each level that can be late, the time of the version that the final mark counts."""
    return {
        name: _best_version(name, _exact(level["score"]), course, timing)[2]
        for name, level in score["levels"].items()
        if name in _can_be_late(score, course)
    }


def rounded(mark: float | Decimal) -> float:
    """A mark as a gradebook takes it: two decimals, with a half rounded up."""
    return exact_sum([_exact(mark).quantize(Decimal("0.01"), ROUND_HALF_UP)])


def _can_be_late(score: Score, course: Course) -> list[str]:
    """The levels whose lateness counts.

    Where levels have their own deadlines, a hand-in may hold the stubs of a level that is overdue
    or not due yet. A level that earns nothing is therefore left out, unless all earn nothing.
    """
    levels = score["levels"]
    if not course.deadlines:
        return list(levels)
    earning = [name for name, level in levels.items() if level["score"]]
    return earning or [name for name, level in levels.items() if level["status"] == "graded"]


def _best_version(
    level: str, points: Decimal, course: Course, timing: Timing
) -> tuple[Decimal, int, datetime | None]:
    """The points, days late and time of the version of a level that is worth most after lateness.

    Where levels fall due in turn, each hand-in holds the earlier levels again. Handing in a later
    level must not make late the points that this level had already earned.
    """
    deadline = course.deadline(level, timing.extension)
    versions = [(points, timing.submitted)]
    if course.deadlines and timing.submitted:
        versions += [(min(points, _exact(then.get(level, 0))), at) for at, then in timing.earlier]

    def merit(version: tuple[Decimal, int, datetime | None]) -> tuple[Decimal, Decimal, int]:
        points, days, _ = version
        return points * (100 - course.late.percent_lost(days)), points, -days

    # Of versions that are worth the same, `max` takes the first, so those without a time go last.
    versions.sort(key=lambda version: not version[1])
    return max(((each, course.days_late(at, deadline), at) for each, at in versions), key=merit)


def _line(label: str, points: Decimal, out_of: Decimal | None = None) -> FinalLine:
    most = None if out_of is None else exact_sum([out_of])
    return {"label": label, "points": exact_sum([points]), "out_of": most}


def _exact(value: float | Decimal) -> Decimal:
    return Decimal(str(value))


def _shown(value: Decimal) -> str:
    return f"{value.normalize():f}"
