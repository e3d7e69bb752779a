"""The score, exactly as score.json holds it. score.schema.json describes it for other programs."""

from typing import Literal, TypedDict

SCHEMA = 1


class Location(TypedDict):
    """A line of the student's own code."""

    file: str
    line: int
    text: str


class TraceRow(TypedDict):
    file: str
    line: int  # 0 for a row whose `code` says what is left out
    depth: int  # how many calls lie between the traced call and this line
    code: str
    note: str  # which way a condition went, and the values that the line read, changed or gave


class TraceScore(TypedDict):
    """The student's lines that ran in the failing case."""

    title: str
    rows: list[TraceRow]


class _Diagnosed(TypedDict, total=False):
    difference: str  # between `expected` and `actual`, in words; older scores lack it
    trace: TraceScore | None  # older scores lack it
    excerpt: bool  # only in an ordinary suite, where `code` is part of a test and cannot be pasted
    cause: str  # the title of a known cause, or empty; scores of release 0.1 lack it


class TestScore(_Diagnosed):
    id: str
    title: str
    outcome: Literal["passed", "failed", "not_started"]
    score: float
    max_score: float
    required: bool
    file: str  # the student's file that the test judges
    message: str  # what went wrong; empty for a pass, like the five fields after it
    hint: str
    code: str  # lines to paste into Python to see it
    expected: str
    actual: str
    location: Location | None
    note: str  # advice, or where the cause lies when another file is to blame
    exhibit: str  # the student's own text that the test looked at, to be shown as it is


class _Waiver(TypedDict, total=False):
    waives: str  # the id of a test that no longer counts against the student
    title: str  # of that test
    refund: float  # the part of the points that gives back the cost of mends


class Adjustment(_Waiver):
    points: float
    reason: str


class LineChange(TypedDict):
    file: str
    line: int
    before: str
    after: str


class _WonTests(TypedDict, total=False):
    tests: list[str]  # the ids of the tests that pass only with this mend


class MendScore(_WonTests):
    """A slip that was mended before the level was marked."""

    about: str
    cost: float
    changes: list[LineChange]  # empty for code that could not be mended, and was left out


class _LevelExtras(TypedDict, total=False):
    mends: list[MendScore]  # absent from the scores of release 0.1
    missing_files: list[str]  # only in a level of which some files were handed in, but not all
    kept: str  # only in a level that is kept from an earlier attempt: a sentence that says so


class LevelScore(_LevelExtras):
    title: str
    status: Literal["graded", "missing"]
    score: float  # automatic_score plus adjustments, kept between 0 and max_score
    automatic_score: float
    adjustments: list[Adjustment]
    max_score: float
    pass_mark: float
    passed: bool
    fix_first: str | None  # a test's id
    tests: list[TestScore]  # empty when the level is missing


class ItemScore(TypedDict):
    """Something that is marked by hand."""

    name: str
    score: float | None  # None until it has been marked
    max_score: float
    deductions: list[Adjustment]


class Comment(TypedDict):
    """What a marker wrote about one line."""

    file: str
    line: int
    code: list[str]  # that line, after the lines that lead up to it
    current: bool  # false when the line has changed since
    text: str


class ByHand(TypedDict):
    items: list[ItemScore]
    comments: list[Comment]
    summaries: list[str]  # comments on the whole work


class StudentRecord(TypedDict):
    name: str | None
    id: str | None


class ScoreNotice(TypedDict):
    code: str
    message: str
    review: bool


class SubmissionRecord(TypedDict):
    name: str
    digest: str


class KitRecord(TypedDict):
    version: str
    digest: str
    ladder: list[str]  # the levels that give a letter, lowest first


class FinalLine(TypedDict):
    label: str
    points: float  # negative for a deduction
    out_of: float | None  # None for a deduction


class FinalPart(TypedDict):
    points: float  # after lateness
    out_of: float


class FinalDate(TypedDict):
    label: str  # such as "Deadline for C"
    when: str  # in words


class _FinalExtras(TypedDict, total=False):
    lateness: str  # of the part that is most late, such as "2 days late"; empty if none is late
    parts: dict[str, FinalPart]  # by the name of a level, or of an item that has been marked
    waiting: list[str]  # the items that have not been marked yet
    dates: list[FinalDate]  # the deadlines, any extensions, and when the work was handed in


class FinalMark(_FinalExtras):
    score: float  # the sum of the lines, not rounded
    max_score: float
    submitted: str | None  # ISO 8601; None, like days_late, when the time is not known
    days_late: int | None
    lines: list[FinalLine]


class _InACourse(TypedDict, total=False):
    final: FinalMark  # in a class's results, and wherever a course file was given
    provisional: FinalMark  # in a class's results, in place of `final` until the items are marked
    by_hand: ByHand  # in a class's results, when anything is marked by hand


class Score(_InACourse):
    schema: int
    student: StudentRecord
    letter: str | None
    score: float
    max_score: float
    levels: dict[str, LevelScore]
    notices: list[ScoreNotice]
    submission: SubmissionRecord
    kit: KitRecord
    seed: int
    python: str  # the version that ran the student's code
    isolation: list[str]  # of: process, limits, landlock, seccomp, user
