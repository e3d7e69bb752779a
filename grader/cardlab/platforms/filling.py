"""Filling in the grades of a gradebook's export, and changing nothing else."""

import html
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from cardlab.course.model import FINAL_COLUMN
from cardlab.people.enrolment import Cells
from cardlab.people.names import heading
from cardlab.platforms.gradebook import Gradebook
from cardlab.sheets.table import Sheet, number

FILLED_STEM = "gradebook-filled"  # the filled export's name, before its extension
_COMMENT = re.compile(r"Autograder: [^<>]*?final mark [\d.]+ of [\d.]+\.")
_EXCUSED = ("ex", "excused", "exempt")

_NO_SCORE = "Not filled, because there is no score"
_WAITING = "Not filled, because the mark by hand is missing or in doubt"
_UNEQUAL = "Not filled, because the whole group would get one member's mark"
_IS_EXCUSED = "Not filled, because excused"
_LOCKED = "Not filled, because the gradebook does not allow it"
_REPLACED = "Earlier grades replaced"
_NOT_CLEARED = "Earlier grades that stay, because the upload skips an empty cell"
_LISTS = (_NO_SCORE, _WAITING, _UNEQUAL, _IS_EXCUSED, _LOCKED, _REPLACED, _NOT_CLEARED)


@dataclass(frozen=True)
class Grade:
    """One student's marks. Without shares, their work is waiting to be marked by hand."""

    # By level, item or FINAL_COLUMN: the mark as a fraction of its maximum.
    shares: Mapping[str, Decimal] = field(default_factory=dict)
    comment: str = ""
    is_adjusted: bool = False


@dataclass(frozen=True)
class Filled:
    name: str
    data: bytes
    summary: str
    lists: Mapping[str, list[str]]  # who was left out or changed, under a title that says why


def fill(book: Gradebook, grades: Mapping[str, Grade], name: str) -> Filled:
    """`grades` is by the student's key, and leaves out those who have no score."""
    cells: dict[Cells, dict[int, str]] = defaultdict(dict)
    lists = {
        "Students with no submission": [entry.who for entry in book.matches.absent],
        "Submissions with no student": book.matches.strangers,
        "Not filled, because the match is not certain": book.matches.doubtful,
        **{title: [] for title in _LISTS},
    }
    unequal, mark = _in_unequal_groups(book, grades), _decimal_mark(book.sheet)
    summaries = []
    for part, column in book.columns.items():
        filled, at = 0, column.place
        for key, entry in book.matches.rows.items():
            row, old, grade = entry.row, entry.row[at], grades.get(key)
            who = entry.who if len(book.columns) == 1 else f"{entry.who}, {part}"
            if not grade or (grade.shares and part not in grade.shares):
                lists[_NO_SCORE].append(who)
            elif heading(old) in _EXCUSED:
                lists[_IS_EXCUSED].append(who)
            elif book.platform.is_locked(book.sheet, row, at):
                lists[_LOCKED].append(who)
            elif key in unequal:
                lists[_UNEQUAL].append(who)
            elif not grade.shares:
                lists[_WAITING].append(who)
                if number(old) is not None:  # That grade lacks the points by hand.
                    cells[row] |= {at: ""} | _commented(book, row, at, "")
                    if book.platform.empty_cell_clears_grade:
                        lists[_REPLACED].append(f"{who}: {old} to an empty cell")
                    else:
                        lists[_NOT_CLEARED].append(f"{who}: {old}")
            else:
                exact = grade.shares[part] * column.points
                points = exact.quantize(Decimal("0.01"), ROUND_HALF_UP)
                cells[row][at] = new = f"{points.normalize():f}".replace(".", mark)
                if part == FINAL_COLUMN:
                    cells[row] |= _commented(book, row, at, grade.comment)
                if number(old) not in (None, points):
                    lists[_REPLACED].append(f"{who}: {old} to {new}")
                filled += 1
        title = book.sheet.header[at]
        summaries.append(f"{filled} filled in “{title}”, out of {column.points.normalize():f}")
    data = book.sheet.changed(cells, without=book.platform.columns_to_leave_out(book.sheet))
    return Filled(name, data, "; ".join(summaries), {key: who for key, who in lists.items() if who})


def _in_unequal_groups(book: Gradebook, grades: Mapping[str, Grade]) -> set[str]:
    """The members of groups that get one grade for all, although their marks differ or may."""
    groups = defaultdict(list)
    for key, group in book.groups.items():
        groups[group].append(key)
    unequal = set()
    for keys in groups.values():
        first, *others = (grades.get(key, Grade()) for key in keys)
        # When only one member is known, an adjustment may be meant for that member alone.
        may_differ = first.is_adjusted and not others
        if may_differ or any(each.shares != first.shares for each in others):
            unequal.update(keys)
    return unequal


def _commented(book: Gradebook, row: Cells, column: int, comment: str) -> dict[int, str]:
    """The cells to change so that `comment` follows anyone else's, and replaces our earlier one."""
    at = book.platform.comment_column(book.sheet, column)
    if at is None:
        return {}
    old, ours = row[at], comment and f"Autograder: {html.escape(comment)}."
    new, earlier = _COMMENT.subn(lambda _: ours, old)
    if not ours and not earlier:
        return {}
    text = new if earlier else f"{old} {ours}"
    return book.platform.comment_cells(book.sheet, row, at, text.strip())


def _decimal_mark(sheet: Sheet) -> str:
    """The point or comma that the export's numbers use, or else the one for its separator."""
    values = (value for row in sheet.body for value in row.values)
    marks = [found[1] for value in values if (found := re.fullmatch(r"\d+([.,])\d\d?", value))]
    if marks:
        return max(".,", key=marks.count)
    return "," if sheet.separator == ";" else "."
