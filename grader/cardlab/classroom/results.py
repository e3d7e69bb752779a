"""Each student's result in brief, and grades.csv, which lists those results."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cardlab.course.facts import ADD_TO_FINAL, SET_FINAL, Adjustments
from cardlab.course.final import rounded
from cardlab.notice import Notice
from cardlab.people.model import Submitter
from cardlab.report import words
from cardlab.report.listing import Code
from cardlab.score.model import FinalMark, Score
from cardlab.score.totals import barring_tests, ladder_of
from cardlab.text import number, printable

Marks = dict[str, float | str | None]  # by level, then total, letter and final, where known
_LAST_COLUMNS = ("flags", "reason", "folder", "submitted", "days_late", "final")
_ADJUSTED = Notice("adjusted", "The marks include an adjustment.")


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
    code: Code = field(default_factory=dict)  # of the attempt that counts, as it was graded
    days_late: int | None = None
    adjustments: Sequence[str] = ()  # in words
    markers: Sequence[str] = ()  # who marked it by hand
    lateness: str = ""  # such as "2 days late"
    attempts: Sequence[str] = ()  # in words, oldest first

    @property
    def flags(self) -> list[str]:
        return list(dict.fromkeys(notice.code for notice in self.notices))

    @property
    def marks(self) -> Marks:
        final = {"final": rounded(self.final["score"])} if self.final else {}
        sums = {"total": self.total, "letter": self.letter, **final}
        return {**self.levels, **sums} if self.levels else {**final}


def graded(student: Submitter, score: Score, adjustments: Adjustments | None = None) -> Result:
    notices = [*student.notices, *(Notice(**notice) for notice in score["notices"])]
    told = adjustments_in_words(adjustments or {}, score)
    notices += [_ADJUSTED] if told else []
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
    return Result(
        student,
        tuple(notices),
        levels,
        total,
        letter,
        passed,
        final=score.get("final"),
        adjustments=told,
    )


def ungraded(student: Submitter, reason: str, adjusted: bool) -> Result:
    notices = [Notice("not-graded", reason, review=True), *student.notices]
    if adjusted:
        message = "An adjustment was not applied, as there is no score. Set the final mark instead."
        notices.append(Notice("adjustment-unused", message, review=True))
    return Result(student, tuple(notices), reason=reason)


def with_set_mark(result: Result, final: FinalMark, adjustments: Adjustments) -> Result:
    """Gives ungraded work the mark that the instructor set. It then needs no further look."""
    not_graded, *others = result.notices
    notices = (replace(not_graded, review=False), *others, _ADJUSTED)
    return replace(
        result, notices=notices, final=final, adjustments=adjustments_in_words(adjustments)
    )


def adjustments_in_words(adjustments: Adjustments, score: Score | None = None) -> list[str]:
    """For the staff: each adjustment that counts, and why it may have left the letter as it was."""
    told = []
    if score:
        for name, level in score["levels"].items():
            for each in level["adjustments"]:
                told.append(f"{name} {words.signed(each['points'])}: {words.reason(each)}")
            if level["score"] > level["automatic_score"]:
                told += _why_no_letter(name, score)
    for each in adjustments.get(SET_FINAL, ()):
        told.append(f"Final mark set to {number(each['points'])}: {each['reason']}")
    for each in adjustments.get(ADD_TO_FINAL, ()):
        told.append(f"Final mark {words.signed(each['points'])}: {each['reason']}")
    return told


def _why_no_letter(name: str, score: Score) -> Iterator[str]:
    level, ladder = score["levels"][name], ladder_of(score)
    barring = [f"“{test['title']}” ({test['id']})" for test in barring_tests(level)]
    below = ladder[: ladder.index(name)] if name in ladder else []
    if barring:
        yield f"{name} is still not passed, because it requires {' and '.join(barring)}."
    elif not level["passed"]:
        yield f"{name} is still not passed. {words.standing(level)}"
    elif unpassed := [other for other in below if not score["levels"][other]["passed"]]:
        yield f"{name} is passed, but gives no letter until {unpassed[0]} is."


def by_group(results: Sequence[Result], names: Mapping[str, str]) -> dict[str, list[Result]]:
    """The graded students by group. `names` has one name for the keys of all a group's members."""
    groups: dict[str, list[Result]] = {}
    for result in results:
        if result.levels:
            groups.setdefault(names[result.student.key], []).append(result)
    return groups


def moves(results: Sequence[Result], before: Mapping[str, Marks]) -> list[tuple[Result, str]]:
    """Everyone who was there before and whose marks are different, and how."""

    def shown(mark: float | str | None) -> str:
        if mark is None:
            return "none"
        return mark if isinstance(mark, str) else number(mark)

    moved = []
    for result in results:
        old, new = before.get(result.student.key, result.marks), result.marks
        names = [name for name in new if name in old] if old and new else ["total", "final"]
        if all(marks.get("final") == marks.get("total") for marks in (old, new)):
            names = [name for name in names if name != "final"]  # It would repeat the total.
        changes = [
            f"{name} {shown(old.get(name))} to {shown(new.get(name))}"
            for name in names
            if old.get(name) != new.get(name)
        ]
        if changes:
            moved.append((result, ", ".join(changes)))
    return moved


def grades_csv(results: Sequence[Result], levels: Sequence[str]) -> str:
    rows = [["name", "id", *levels, "total", "letter", "late", *_LAST_COLUMNS]]
    for result in results:
        student = result.student
        marks = [*map(result.levels.get, levels), result.total]
        cells = [student.name, student.id, *map(_cell, marks), result.letter or ""]
        cells += ["yes" if student.late else "", " ".join(result.flags), result.reason, student.key]
        cells += [f"{student.time:%Y-%m-%d %H:%M}" if student.time else "", _cell(result.days_late)]
        rows.append([*cells, _cell(rounded(result.final["score"])) if result.final else ""])
    return csv_of(rows)


def csv_of(rows: Iterable[Iterable[str]]) -> str:
    """The rows as CSV, with the byte-order mark that Excel needs to read it as UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return "\ufeff" + text.getvalue()


def _cell(mark: float | None) -> str:
    return "" if mark is None else number(mark)


def _as_text(cell: str) -> str:
    """Escape a formula at the cell's start, or after a ";", where some spreadsheets split cells."""
    cell = re.sub(r";(?=[ \"]*[=+@-])", ";'", printable(" ".join(cell.split())))
    return f"'{cell}" if unicodedata.normalize("NFKC", cell).startswith(tuple("=+-@")) else cell
