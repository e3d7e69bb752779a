"""A course's policy: what each level is worth, when it is due, and what lateness costs."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from cardlab.course.lateness import Lateness, LatePolicy
from cardlab.kit.model import LEVEL_POINTS
from cardlab.score.totals import exact_sum

ATTEMPTS = ("latest", "best")
FINAL_COLUMN = "final"
QUIZ = "Quiz"  # The name of the paper check's part of the mark.


@dataclass(frozen=True)
class ReviewItem:
    """Something that is marked by hand."""

    name: str
    points: float
    deductions: Mapping[str, float]  # the points that each takes off, by its wording


@dataclass(frozen=True)
class Course:
    """A deadline is the last second that is on time. A time without a zone is the course's own."""

    name: str = ""
    timezone: str = ""  # empty for the zone that `due` gives, or else this machine's
    due: datetime | None = None
    deadlines: Mapping[str, datetime] = field(default_factory=dict)  # by level, in place of `due`
    points: Mapping[str, Decimal] = field(default_factory=dict)  # by level
    late: LatePolicy = LatePolicy()
    attempt: str = "latest"
    items: tuple[ReviewItem, ...] = ()
    strict: bool = False  # for the students' pages; grading goes by Settings.strict
    levels: tuple[str, ...] = ()  # the levels that are set; empty for all of the kit's
    letters: bool = True
    # The title of the gradebook's column for a level, for an item, or for FINAL_COLUMN.
    gradebook_columns: Mapping[str, str] = field(default_factory=dict)
    section_column: str = ""  # the title of the gradebook's column of sections
    quiz_points: float = 0

    @property
    def by_hand(self) -> tuple[ReviewItem, ...]:
        """Everything that people mark: the items, and the paper check if it counts."""
        if self.quiz_points:
            return (*self.items, ReviewItem(QUIZ, self.quiz_points, {}))
        return self.items

    @property
    def all_deadlines(self) -> list[datetime]:
        """`due`, if it is set, and each level's own deadline."""
        return [time for time in (self.due, *self.deadlines.values()) if time]

    def worth(self, level: str) -> Decimal:
        return self.points.get(level, Decimal(LEVEL_POINTS))

    def total_points(self, levels: Iterable[str]) -> float:
        """What the final mark is out of."""
        return exact_sum([*map(self.worth, levels), *(item.points for item in self.by_hand)])

    def deadline(self, level: str = "", extension: datetime | None = None) -> datetime | None:
        """An extension never shortens the time, even if the deadline has since moved past it."""
        usual = self.deadlines.get(level, self.due)
        return max(usual, extension, key=self.instant) if usual and extension else usual

    def local(self, time: datetime) -> datetime:
        """`time` in the course's zone."""
        zone = ZoneInfo(self.timezone) if self.timezone else (self.due or datetime.min).tzinfo
        if zone and not time.tzinfo:
            return time.replace(tzinfo=zone)
        return time.astimezone(zone)

    def instant(self, time: datetime) -> int:
        """Seconds since 1970, which compare rightly even in the hour when the clocks change."""
        return math.floor(self.local(time).timestamp())

    def is_after(self, time: datetime | None, deadline: datetime | None) -> bool:
        return bool(time and deadline and self.instant(time) > self.instant(deadline))

    def lateness(self, time: datetime | None, deadline: datetime | None) -> Lateness:
        """Lateness runs by the clock on the wall, so each day of it ends at the same time."""
        grace = timedelta(minutes=self.late.grace_minutes)
        if not time or not deadline:
            return Lateness()
        if self.instant(time) - self.instant(deadline) <= grace.total_seconds():
            return Lateness()
        end, start = (self.local(t).replace(tzinfo=None, microsecond=0) for t in (time, deadline))
        # Just after the clocks go back, late work can show an earlier time than the deadline's.
        return self.late.lateness(max(end - start - grace, timedelta(seconds=1)))

    def written(self, time: datetime) -> str:
        """For a spreadsheet or a message: 2026-03-06 23:59."""
        return f"{self.local(time):%Y-%m-%d %H:%M}"

    def spoken(self, time: datetime) -> str:
        """For a student's page: Friday 6 March 2026 at 23:59 CST."""
        time = self.local(time) if self.timezone or time.tzinfo else time
        return f"{time:%A} {time.day} {time:%B %Y at %H:%M %Z}".strip()


NO_COURSE = Course()  # what holds without a course file
