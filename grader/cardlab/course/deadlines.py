"""One student's deadlines: the course's, moved by any extension."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from cardlab.course.facts import EVERY_LEVEL, Attempt, Extensions, Facts
from cardlab.course.lateness import Lateness
from cardlab.course.model import Course
from cardlab.score.model import FinalDate
from cardlab.text import in_a_list


class Deadlines:
    """One student's deadline for each level.

    A group hands in once, so a member who has no extension shares the latest of the others'.
    """

    def __init__(self, facts: Facts, course: Course, levels: Iterable[str]) -> None:
        self._course = course
        self._by_level: dict[str, datetime | None] = {}
        self.uses_a_partners_extension = False
        for level in levels:
            extension = self._latest(level, [facts.extensions])
            if not extension:
                extension = self._latest(level, facts.partners_extensions)
                if course.deadline(level, extension) != course.deadline(level):
                    self.uses_a_partners_extension = True
            self._by_level[level] = course.deadline(level, extension)

    @property
    def fall_in_turn(self) -> bool:
        """Whether a hand-in for one level may hold another level that was due before."""
        return bool(self._course.deadlines) or len(set(self._by_level.values())) > 1

    @property
    def last_level(self) -> str:
        """The level that is due last, or the first level if none has a deadline."""

        def when(level: str) -> int:
            deadline = self._by_level[level]
            return self._course.instant(deadline) if deadline else 0

        return max(self._by_level, key=when)

    def lateness(self, level: str, attempt: Attempt) -> Lateness:
        return self._course.lateness(attempt.time, self._by_level[level])

    def is_late(self, level: str, attempt: Attempt) -> bool:
        """Work within the grace is late too. Without a time or a deadline, the platform decides."""
        deadline = self._by_level[level]
        if attempt.time and deadline:
            return self._course.is_after(attempt.time, deadline)
        return attempt.platform_says_late

    def dates(self) -> Iterator[FinalDate]:
        """Each deadline and extension, for the student's page."""
        together: dict[tuple[datetime, datetime], list[str]] = {}
        for level, own in self._by_level.items():
            if own and (usual := self._course.deadline(level)):
                together.setdefault((usual, own), []).append(level)
        for (usual, own), levels in together.items():
            which = "" if len(levels) == len(self._by_level) else f" for {in_a_list(levels)}"
            yield {"label": f"Deadline{which}", "when": self._course.spoken(usual)}
            if own != usual:
                yield {"label": f"Extension{which}", "when": f"until {self._course.spoken(own)}"}

    def _latest(self, level: str, granted: Iterable[Extensions]) -> datetime | None:
        times = [each[name] for each in granted for name in (level, EVERY_LEVEL) if name in each]
        return max(times, key=self._course.instant, default=None)
