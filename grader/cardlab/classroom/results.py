"""What the class's files need of each score: little enough to hold for any class."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardlab.classroom.model import Submitter
from cardlab.course.final import rounded
from cardlab.notice import Notice
from cardlab.report.words import number
from cardlab.score.model import FinalMark, Score
from cardlab.text import printable

Marks = dict[str, float | str | None]  # by level, then total, letter and final; or empty
_LAST_COLUMNS = ("flags", "reason", "folder", "submitted", "days_late", "final")


@dataclass(frozen=True)
class Result:
    student: Submitter
    notices: tuple[Notice, ...]
    levels: Mapping[str, float] = field(default_factory=dict)
    total: float | None = None
    letter: str | None = None
    passed: tuple[str, ...] = ()
    reason: str = ""  # why there is no score
    final: FinalMark | None = None
    files: Path | None = None  # the folder of the code that counts, as it was graded

    @property
    def flags(self) -> list[str]:
        return list(dict.fromkeys(notice.code for notice in self.notices))

    @property
    def marks(self) -> Marks:
        final = {"final": rounded(self.final["score"])} if self.final else {}
        sums = {"total": self.total, "letter": self.letter, **final}
        return {**self.levels, **sums} if self.levels else {}


def graded(student: Submitter, score: Score) -> Result:
    notices = [*student.notices, *(Notice(**notice) for notice in score["notices"])]
    if any(level["adjustments"] for level in score["levels"].values()):
        notices.append(Notice("adjusted", "The marks include an adjustment."))
    tests = [test for level in score["levels"].values() for test in level["tests"]]
    if (
        tests
        and all(test["outcome"] != "passed" for test in tests)
        and any(test["outcome"] == "not_started" for test in tests)
    ):
        message = "No check passes, and this may be the starter, handed in by mistake."
        notices.append(Notice("not-started", message, review=True))
    levels = {name: level["score"] for name, level in score["levels"].items()}
    passed = tuple(name for name, level in score["levels"].items() if level["passed"])
    total, letter = score["score"], score["letter"]
    return Result(student, tuple(notices), levels, total, letter, passed, final=score.get("final"))


def ungraded(student: Submitter, reason: str, adjusted: bool) -> Result:
    notices = [Notice("not-graded", reason, review=True), *student.notices]
    if adjusted:
        message = "An adjustment was not applied, as there is no score to adjust."
        notices.append(Notice("adjustment-unused", message, review=True))
    return Result(student, tuple(notices), reason=reason)


def moves(results: Sequence[Result], before: Mapping[str, Marks]) -> list[tuple[Result, str]]:
    """Everyone who was there before and whose marks are different, and how."""

    def shown(mark: float | str | None) -> str:
        return "none" if mark is None else mark if isinstance(mark, str) else number(mark)

    moved = []
    for result in results:
        old, new = before.get(result.student.key, result.marks), result.marks
        names = [name for name in new if name in old] if old and new else ["total"]
        if all(marks.get("final") == marks.get("total") for marks in (old, new)):
            names = [name for name in names if name != "final"]  # It would only say it twice.
        changes = [
            f"{name} {shown(old.get(name))} to {shown(new.get(name))}"
            for name in names
            if old.get(name) != new.get(name)
        ]
        if changes:
            moved.append((result, ", ".join(changes)))
    return moved


def grades_csv(results: Sequence[Result], levels: Sequence[str]) -> str:
    """With the byte-order mark that Excel needs to read it as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["name", "id", *levels, "total", "letter", "late", *_LAST_COLUMNS])
    for result in results:
        student = result.student
        marks = [*map(result.levels.get, levels), result.total]
        cells = [student.name, student.id, *("" if m is None else number(m) for m in marks)]
        cells += [result.letter or "", "yes" if student.late else "", " ".join(result.flags)]
        cells += [
            result.reason,
            student.key,
            f"{student.time:%Y-%m-%d %H:%M}" if student.time else "",
        ]
        sums = (
            (result.final["days_late"], rounded(result.final["score"]))
            if result.final
            else (None, None)
        )
        writer.writerow(map(_as_text, [*cells, *("" if m is None else number(m) for m in sums)]))
    return "\ufeff" + text.getvalue()


def _as_text(cell: str) -> str:
    """No formula can begin the cell, nor follow a ";" at which some spreadsheets split it."""
    cell = re.sub(r";(?=[ \"]*[=+@-])", ";'", printable(" ".join(cell.split())))
    return f"'{cell}" if unicodedata.normalize("NFKC", cell).startswith(tuple("=+-@")) else cell


@dataclass
class TestTally:
    level: str
    title: str
    outcomes: Counter[str] = field(default_factory=Counter)
    first_for: list[Submitter] = field(default_factory=list)  # whose first thing to fix it is
    messages: Counter[str] = field(default_factory=Counter)
    hint: str = ""


@dataclass
class LevelTally:
    handed_in: list[float] = field(default_factory=list)
    passed: int = 0
    missing: int = 0
    tests: dict[str, TestTally] = field(default_factory=dict)


def count(tallies: Mapping[str, LevelTally], student: Submitter, score: Score) -> None:
    for name, level in score["levels"].items():
        tally = tallies[name]
        tally.passed += level["passed"]
        if level["status"] == "missing":
            tally.missing += 1
        else:
            tally.handed_in.append(level["score"])
        for test in level["tests"]:
            counts = tally.tests.setdefault(test["id"], TestTally(name, test["title"]))
            counts.outcomes[test["outcome"]] += 1
            if test["outcome"] == "failed" and test["id"] == level["fix_first"]:
                counts.first_for.append(student)
                counts.messages[test["message"][:300]] += 1
                counts.hint = counts.hint or test["hint"]
