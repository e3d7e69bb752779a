"""The choices that are made when the zip is built, and travel in it as plan.json."""

from collections.abc import Sequence
from dataclasses import dataclass

# Gradescope's names for when results are shown, each with an ending for "Your results appear".
# Gradescope also has "hidden", which is left out because students would never see their total.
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
    points: float | None  # what the levels are worth, or None to use Gradescope's total
    course: str | None = None  # the text of the course file
    strict: bool = False
