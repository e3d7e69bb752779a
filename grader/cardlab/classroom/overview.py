"""The staff's pages: index.html on the whole class, and one in staff/ on each student."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from cardlab.classroom.by_hand import Progress
from cardlab.classroom.copies import Match
from cardlab.classroom.results import Result
from cardlab.classroom.tallies import LevelTally, Mistake
from cardlab.course.model import Course
from cardlab.kit.model import LEVEL_POINTS, Level
from cardlab.platforms.filling import Filled
from cardlab.report import words
from cardlab.report.flags import flag_words
from cardlab.report.listing import Code, listing
from cardlab.report.pages import render
from cardlab.score.model import Score
from cardlab.settings import Settings

_BANDS = 10
_CAUSES = 6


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
    markers: Sequence[Progress] = ()
    similar: Sequence[Match] | None = None  # None unless copies were looked for

    @property
    def unmarked(self) -> list[Result]:
        return [result for result in self.results if "unmarked" in result.flags]

    @property
    def looks(self) -> list[Result]:
        """Who needs a look: first, those who have no score."""
        flagged = (result for result in self.results if any(n.review for n in result.notices))
        return sorted(flagged, key=lambda result: not result.reason)


def page(overview: Overview) -> str:
    graded = [result for result in overview.results if result.total is not None]
    tests = [test for tally in overview.tallies.values() for test in tally.tests.values()]
    letters = Counter(result.letter for result in graded)
    ladder = [level.name for level in reversed(overview.levels) if level.letter]
    return render(
        "index.html",
        **vars(overview),
        totals=[result.total for result in graded],
        looks=overview.looks,
        letters=[(name, letters[name]) for name in (*ladder, None)] if ladder else [],
        unmarked=overview.unmarked,
        causes=_commonest_causes(overview.tallies),
        hardest=max(tests, key=lambda test: test.outcomes["failed"], default=None),
        has_finals=any(row.final and row.marks["final"] != row.total for row in overview.results),
        flag_words=flag_words,
        points=LEVEL_POINTS,
        bands=_bands,
        median=median,
    )


def student_page(result: Result, score: Score | None, similar: Sequence[Match], given: Code) -> str:
    return render(
        "student.html",
        result=result,
        score=score,
        code=result.code,
        given=given,
        similar=similar,
        flag_words=flag_words,
        listing=listing,
        words=words,
    )


def _commonest_causes(tallies: Mapping[str, LevelTally]) -> list[tuple[str, list[Mistake]]]:
    """Each cause with one failure of each student who has it, most students first."""
    causes: dict[str, dict[str, Mistake]] = {}
    for tally in tallies.values():
        for cause, failures in tally.causes.items():
            causes[cause] = failures | causes.get(cause, {})
    # One mistake often fails several checks, so the same students are not listed over and over.
    distinct: dict[object, tuple[str, list[Mistake]]] = {}
    for cause, failures in causes.items():
        which = frozenset((key, failure.level) for key, failure in failures.items())
        distinct.setdefault(which, (cause, list(failures.values())))
    return sorted(distinct.values(), key=lambda each: -len(each[1]))[:_CAUSES]


def _bands(scores: Sequence[float]) -> list[tuple[int, str, int]]:
    """(lowest score, label, how many) for each tenth of the range; full marks stand apart."""
    width = LEVEL_POINTS // _BANDS
    counts = Counter(int(score // width) * width for score in scores)
    return [
        (low, f"{low} to under {low + width}" if low < LEVEL_POINTS else str(low), counts[low])
        for low in range(0, LEVEL_POINTS + 1, width)
    ]
