"""What is compared, and what comes of it."""

from dataclasses import dataclass

from cardlab.report.listing import Code

METHOD = 2  # Raise this when the scores change, so that a stored comparison is made again.
STANDS_OUT = 0.5  # the score from which a pair is worth a person's time


@dataclass(frozen=True)
class ComparedProgram:
    key: str  # a student's folder, or "kit/solutions", or "past/2025/sample001"
    name: str
    code: Code
    in_class: bool = True


@dataclass(frozen=True)
class Pair:
    first: str  # the key of a student of the class
    second: str
    score: float
    assignment: str  # the assignment in which the two are most alike

    @property
    def stands_out(self) -> bool:
        return self.score >= STANDS_OUT
