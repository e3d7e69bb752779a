"""The staff's pages: index.html on the whole class, and one in staff/ on each student."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from cardlab.classroom.copies import Match
from cardlab.classroom.markers import Progress
from cardlab.classroom.quiz import QuizSummary
from cardlab.classroom.results import Result
from cardlab.classroom.tallies import LevelTally, topics
from cardlab.course.model import Course
from cardlab.kit.model import LEVEL_POINTS, Level
from cardlab.people.spellings import spellings
from cardlab.platforms.filling import Filled
from cardlab.report import words
from cardlab.report.flags import flag_words
from cardlab.report.listing import Code, listing
from cardlab.report.pages import render
from cardlab.score.model import Score
from cardlab.settings import Settings

_BANDS = 10
_TOPICS_IN_VIEW = 6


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
    quiz: QuizSummary | None = None  # None until sheets have been made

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
    course, mistakes = overview.course, topics(overview.tallies, overview.levels)
    letters = Counter(result.letter for result in graded)
    ladder = [level.name for level in reversed(overview.levels) if level.letter and course.letters]
    return render(
        "index.html",
        **vars(overview),
        totals=[result.total for result in graded],
        looks=overview.looks,
        letters=[(name, letters[name]) for name in (*ladder, None)] if ladder else [],
        unmarked=overview.unmarked,
        topics=mistakes[:_TOPICS_IN_VIEW],
        more_topics=[topic for topic in mistakes[_TOPICS_IN_VIEW:] if len(topic.failures) > 1],
        search_text=_search_text,
        hardest=max(tests, key=lambda test: test.outcomes["failed"], default=None),
        has_finals=any(row.final and row.marks["final"] != row.total for row in overview.results),
        flag_words=flag_words,
        points=LEVEL_POINTS,
        bands=_bands,
        median=median,
    )


def student_page(
    result: Result,
    score: Score | None,
    similar: Sequence[Match],
    given: Code,
    not_set: tuple[str, ...] = (),
) -> str:
    return render(
        "student.html",
        result=result,
        score=score,
        code=result.code,
        given=given,
        not_set=not_set,
        similar=similar,
        flag_words=flag_words,
        listing=listing,
        words=words,
    )


def _search_text(result: Result) -> str:
    """What the search box matches in a student's row, apart from the flags' codes."""
    student = result.student
    flags = [*map(flag_words, result.flags), *(["late"] if student.late else [])]
    return " ".join([student.name, *sorted(spellings(student.name)), student.id, *flags])


def _bands(scores: Sequence[float]) -> list[tuple[int, str, int]]:
    """(lowest score, label, how many) for each tenth of the range; full marks stand apart."""
    width = LEVEL_POINTS // _BANDS
    counts = Counter(int(score // width) * width for score in scores)
    return [
        (low, f"{low} to under {low + width}" if low < LEVEL_POINTS else str(low), counts[low])
        for low in range(0, LEVEL_POINTS + 1, width)
    ]
