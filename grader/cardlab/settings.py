"""The choices that an instructor makes for a grading run."""

from dataclasses import dataclass

FEEDBACK = ("full", "hints", "titles", "score")  # how much a student's report reveals, most first

STATE = ".cardlab"  # the folder that marks a results folder, and holds what it remembers


@dataclass(frozen=True)
class Settings:
    levels: tuple[str, ...] = ()  # empty for all
    seed: int = 0
    python: str | None = None  # the interpreter for student code; None for the grader's own
    require_isolation: bool = False
    strict: bool = False  # mark the code as it is, and mend no slips
