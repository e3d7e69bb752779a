"""What happened to one student in a term. A fact holds no verdict, such as a penalty."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from cardlab.score.model import Adjustment, ItemScore, Score

EVERY_LEVEL = ""  # An extension that names no level is kept under this name.
# The final mark's adjustments are kept as if these were two more levels.
SET_FINAL, ADD_TO_FINAL = "final, set", "final, add"

Extensions = Mapping[str, datetime]  # by level
Adjustments = Mapping[str, Sequence[Adjustment]]  # by level


@dataclass(frozen=True)
class Attempt:
    """One hand-in."""

    score: Score | None  # as the grader gave it; None if the work could not be graded
    time: datetime | None = None  # Without a time, nothing is deducted.
    platform_says_late: bool = False
    by_hand: Sequence[ItemScore] = ()  # An item without a score here has not been marked yet.


@dataclass(frozen=True)
class QuizResult:
    """The paper check. No question was asked of a student who was excused, or had no sheet."""

    right: int
    asked: int


@dataclass(frozen=True)
class Facts:
    attempts: Sequence[Attempt]  # in the order in which they were handed in
    extensions: Extensions = field(default_factory=dict)
    adjustments: Adjustments = field(default_factory=dict)
    # The extensions of those who handed the work in together with this student.
    partners_extensions: Sequence[Extensions] = ()
    unseen_attempts: Sequence[Attempt] = ()  # The platform lists these, but leaves out their files.
    quiz: QuizResult | None = None  # None until the student has sat it, and it has been marked
