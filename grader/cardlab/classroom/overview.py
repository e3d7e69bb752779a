"""index.html: the instructor's page on the whole class."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from cardlab.classroom.gradebook import Filled
from cardlab.classroom.results import LevelTally, Result
from cardlab.course.model import Course
from cardlab.kit.model import LEVEL_POINTS, Level
from cardlab.report.pages import render
from cardlab.settings import Settings

_BANDS = 10
_MISTAKES = 6


@dataclass(frozen=True)
class Overview:
    title: str
    platform: str
    settings: Settings
    levels: Sequence[Level]
    results: Sequence[Result]
    tallies: Mapping[str, LevelTally]
    moved: Sequence[tuple[Result, str]]
    notes: Sequence[str]
    gradebook: Filled | None
    course: Course = Course()
    uploads: Sequence[str] = ()  # what to upload where, in order

    @property
    def looks(self) -> list[Result]:
        """Who needs a look: first, those who have no score."""
        flagged = (result for result in self.results if any(n.review for n in result.notices))
        return sorted(flagged, key=lambda result: not result.reason)


def page(overview: Overview) -> str:
    graded = [result for result in overview.results if result.total is not None]
    tests = [test for tally in overview.tallies.values() for test in tally.tests.values()]
    tests.sort(key=lambda test: (-len(test.first_for), -test.outcomes["failed"]))
    letters = Counter(result.letter for result in graded)
    ladder = [level.name for level in reversed(overview.levels) if level.letter]
    return render(
        "index.html",
        **vars(overview),
        totals=[result.total for result in graded],
        looks=overview.looks,
        letters=[(name, letters[name]) for name in (*ladder, None)] if ladder else [],
        mistakes=[test for test in tests[:_MISTAKES] if test.first_for],
        points=LEVEL_POINTS,
        bands=_bands,
        median=median,
    )


def _bands(scores: Sequence[float]) -> list[tuple[int, str, int]]:
    """(lowest score, label, how many) for each tenth of the range; full marks stand apart."""
    width = LEVEL_POINTS // _BANDS
    counts = Counter(int(score // width) * width for score in scores)
    return [
        (low, f"{low} to under {low + width}" if low < LEVEL_POINTS else str(low), counts[low])
        for low in range(0, LEVEL_POINTS + 1, width)
    ]
