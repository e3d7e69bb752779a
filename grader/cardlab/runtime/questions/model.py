"""A question, and the run that it is about, as plain data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .. import outline
from ..recording.trace import Row

KINDS = ("value", "next", "loop", "tests", "result", "change")
RULES = (
    "Each question is about a call of its own. Go by the code as it is, even if it is wrong. "
    "Write values as Python would, with the short names that the question uses. "
    "An object is written with the attributes that it has when the call begins."
)


class Case(NamedTuple):
    """Lines of Python whose last line calls the student's code, or else the name of a script."""

    code: str
    typed: Sequence[str] = ()  # The answers to input().


class Change(NamedTuple):
    """One word or sign of a line, replaced by another."""

    file: str
    line: int
    column: int
    old: str
    new: str

    def applied(self, sources: Mapping[str, str]) -> dict[str, str]:
        lines = sources[self.file].split("\n")
        text = lines[self.line - 1]
        lines[self.line - 1] = text[: self.column] + self.new + text[self.column + len(self.old) :]
        return {**sources, self.file: "\n".join(lines)}


class Question(NamedTuple):
    kind: str  # One of KINDS.
    file: str
    line: int
    function: str  # The one whose call is asked about.
    given: Sequence[str]  # Sentences that say how the call begins. Code is in `backticks`.
    question: str
    form: str  # What to write, such as "a number".
    answer: str
    steps: int  # How many lines a reader has to follow.
    depth: int  # How many calls lie between the kit's call and this one.
    guessable: int  # From 0 to 3: how well someone could guess who knows only the handout.
    shown: Mapping[str, Sequence[int]]  # The numbers of the lines that a reader needs, by file.
    legend: str  # A sentence that says what the short names of objects stand for.
    case: Case
    change: Change | None = None
    run: Sequence[Row] = ()  # What each line did, to explain the answer.


def question_from(fields: Mapping[str, Any]) -> Question:
    """The question that has passed through JSON as `question._asdict()`."""
    question = Question(**fields)
    return question._replace(
        case=Case(*question.case),
        change=Change(*question.change) if question.change else None,
        run=[Row(*row) for row in question.run],
    )


def numbered_lines(source: str, numbers: Sequence[int]) -> list[tuple[int, str]]:
    """Those lines of the source, without their comments, which could give an answer away."""
    lines, masked = source.split("\n"), outline.masked(source).split("\n")
    return [(n, lines[n - 1][: len(masked[n - 1].rstrip())].expandtabs(4)) for n in numbers]
