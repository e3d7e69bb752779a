"""Something about a submission that a reader of its score should know."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Notice:
    code: str  # stable, in lower-case words joined by hyphens
    message: str
    review: bool = False  # the instructor should look before releasing the grade
