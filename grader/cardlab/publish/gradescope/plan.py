"""The choices that are made when the zip is built, and travel in it as plan.json."""

from collections.abc import Sequence
from dataclasses import dataclass

# Gradescope's own words, and how a student is told. Its "hidden" would hide the total for good.
VISIBILITY = {
    "after_published": "when your instructor publishes the grades",
    "after_due_date": "after the last due date",
    "visible": "below",
}


@dataclass(frozen=True)
class Plan:
    levels: Sequence[str]
    seed: int
    feedback: str
    visibility: str
    points: float | None  # for full marks; None for the assignment's total on Gradescope
    course: str | None = None  # the text of the course file
    strict: bool = False
