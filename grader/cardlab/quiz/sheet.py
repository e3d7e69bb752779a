"""One student's sheet, as it is stored. It holds all that its pages show, so it never changes."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from cardlab.runtime.questions.model import Question, numbered_lines
from cardlab.stage.model import Work

Asked = tuple[str, Question]  # The assignment, and a question on it.


@dataclass(frozen=True)
class Candidate:
    """A student who is to sit the check."""

    key: str
    attempt: str
    files: Path  # The folder of the attempt that counts.
    kept: Mapping[str, Path]  # The folder of each level that is kept from an earlier attempt.


class Sheet(TypedDict):
    id: str  # Marks are given to a sheet by this name, which is printed on it.
    attempt: str  # The id of the hand-in that it was made from.
    questions: list[dict[str, Any]]  # Each is a Question's fields, with its `assignment`.
    code: dict[str, list[tuple[int, str]]]  # Numbered lines, by "assignment/file.py".
    notes: dict[str, str]  # What a reader must know besides the code, by assignment.
    reason: str  # Why there are no questions.


def no_sheet(attempt: str, reason: str) -> Sheet:
    return Sheet(id="", attempt=attempt, questions=[], code={}, notes={}, reason=reason)


def sheet_of(
    owner: str,
    attempt: str,
    asked: Sequence[Asked],
    work: Mapping[str, Work],
    notes: Mapping[str, str],
) -> Sheet:
    """`notes` has the kit's note for each assignment."""
    legends = {name: question.legend for name, question in asked if question.legend}
    told = {name: f"{legends.get(name, '')} {notes[name]}".strip() for name, _ in asked}
    questions = [{"assignment": name, **question._asdict()} for name, question in asked]
    sheet_id = hashlib.sha256(json.dumps([owner, questions]).encode()).hexdigest()[:10]
    code = {f"{name}/{file}": lines for (name, file), lines in code_of(asked, work).items()}
    return Sheet(
        id=sheet_id, attempt=attempt, questions=questions, code=code, notes=told, reason=""
    )


def code_of(
    asked: Sequence[Asked], work: Mapping[str, Work]
) -> dict[tuple[str, str], list[tuple[int, str]]]:
    """The lines that the questions need, by assignment and file."""
    numbers: dict[tuple[str, str], set[int]] = {}
    for name, question in asked:
        for file, lines in question.shown.items():
            numbers.setdefault((name, file), set()).update(lines)
    return {
        (name, file): numbered_lines(work[name].sources[file], sorted(lines))
        for (name, file), lines in numbers.items()
    }
