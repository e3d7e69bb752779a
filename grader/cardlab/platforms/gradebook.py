"""Filling one column of the instructor's gradebook export."""

import html
import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.people.matching import Matches, match
from cardlab.people.model import Submitter
from cardlab.people.names import heading
from cardlab.platforms.export import HEADINGS, is_moodle, read_enrolled
from cardlab.sheets.table import Row, Sheet, number

FILLED_STEM = "gradebook-filled"  # the filled export's name, before its extension
# What Canvas, Blackboard and Brightspace put after the title of a column that takes grades.
_ITEM = re.compile(
    r"\s*(\(\d+\)|(\[[^\[]*\]\s*)?\|\s*\d+|\[total pts[^\[]*\]|points grade\s*(<.*>)?)$", re.I
)
_CALCULATED = re.compile(r"\[[^\[]*: up to ", re.I)
# A title may have brackets of its own. Blackboard's are the last, and come before its number.
_POINTS = re.compile(
    r"max ?points:\s*([\d.,]+)|\[(?=total pts|[^\[]*\]\s*\|\s*\d+$)[^\[:]*:\s*([\d.,]+)"
    r"(?:\]| (?!percentage|letter|text|complete))",
    re.I,
)
_COMMENT = re.compile(r"Autograder: [^<>]*?final mark [\d.]+ of [\d.]+\.")
_GRADE_HEADINGS = ("grade", "score", "points", "mark")
_EXCUSED = ("ex", "excused", "exempt")


@dataclass(frozen=True)
class Gradebook:
    sheet: Sheet
    column: int
    points: Decimal
    matches: Matches


@dataclass(frozen=True)
class Filled:
    name: str
    data: bytes
    summary: str
    lists: Mapping[str, list[str]]  # who was left out or changed, under a title that says why


def read_gradebook(
    path: Path,
    students: Sequence[Submitter],
    name: str | None,
    points: Decimal | None,
    key: str | None = None,
) -> Gradebook:
    sheet, enrolled = read_enrolled(path, key)
    matches = match(enrolled, students)
    column = _named_column(sheet, name) if name else _only_column(sheet)
    title, stated = sheet.header[column], _stated_points(sheet, column)
    if stated and points and stated != points:
        raise UnusableInput(
            f"{path} has {title!r} out of {stated}, not {points}; use --forget gradebook-points."
        )
    if not (points := stated or points):
        raise UnusableInput(
            f"{path} does not say what {title!r} is out of; add --gradebook-points N."
        )
    return Gradebook(sheet, column, points, matches)


def fill(
    book: Gradebook,
    shares: Mapping[str, Decimal],
    name: str,
    comments: Mapping[str, str] | None = None,
    unmarked: Container[str] = (),
) -> Filled:
    """`shares` holds, by key, each graded student's final mark as a fraction of the maximum.

    The `unmarked` students' cells are emptied, since an earlier grade lacks the points by hand.
    """
    cells: dict[Row, dict[int, str]] = {}
    ungraded, waiting, excused, locked, replaced = [], [], [], [], []
    mark, changeable = _decimal_mark(book.sheet), book.sheet.columns("gradecanbechanged")
    for key, entry in book.matches.rows.items():
        row = book.sheet.row_at(entry.line)
        who, old = entry.who, row[book.column]
        if key not in shares and key not in unmarked:
            ungraded.append(who)
        elif heading(old) in _EXCUSED:
            excused.append(who)
        elif (heading(old) == "na" and "canvas" in entry.own_ids) or any(
            heading(row[column]) == "no" for column in changeable
        ):
            locked.append(who)
        elif key in unmarked:
            waiting.append(who)
            if number(old) is not None:
                cells[row] = {book.column: ""} | _commented(book, row, "")
                replaced.append(f"{who}: {old} to an empty cell")
        else:
            grade = (shares[key] * book.points).quantize(Decimal("0.01"), ROUND_HALF_UP)
            new = f"{grade.normalize():f}".replace(".", mark)
            cells[row] = {book.column: new} | _commented(book, row, (comments or {}).get(key, ""))
            if number(old) not in (None, grade):
                replaced.append(f"{who}: {old} to {new}")
    lists = {
        "Students with no submission": [entry.who for entry in book.matches.absent],
        "Submissions with no student": book.matches.strangers,
        "Not filled, because the match is not certain": book.matches.doubtful,
        "Not filled, because there is no score": ungraded,
        "Not filled, because the mark by hand is missing or in doubt": waiting,
        "Not filled, because excused": excused,
        "Not filled, because the gradebook does not allow it": locked,
        "Earlier grades replaced": replaced,
    }
    filled = sum(bool(changed[book.column]) for changed in cells.values())
    return Filled(
        name,
        book.sheet.changed(cells),
        f"{filled} filled in “{book.sheet.header[book.column]}”, out of "
        f"{book.points.normalize():f}",
        {title: names for title, names in lists.items() if names},
    )


def _commented(book: Gradebook, row: Row, comment: str) -> dict[int, str]:
    """The cells to change so that `comment` follows anyone else's, and replaces our earlier one."""
    sheet = book.sheet
    # Blackboard has a comment column for each item, and it follows that item's column.
    own = [c for c in sheet.columns("feedbacktolearner") if 0 < c - book.column <= 3]
    columns = sheet.columns("feedbackcomments") or own
    if not columns:
        return {}
    old, ours = row[columns[0]], comment and f"Autograder: {html.escape(comment)}."
    new, earlier = _COMMENT.subn(lambda _: ours, old)
    if not ours and not earlier:
        return {}
    cells = {columns[0]: (new if earlier else f"{old} {ours}").strip()}
    if columns[0] + 1 in sheet.columns("feedbackformat") and not row[columns[0] + 1]:
        cells[columns[0] + 1] = "SMART_TEXT"
    return cells


def _only_column(sheet: Sheet) -> int:
    titles = sheet.header.values
    columns = [
        column
        for column, title in enumerate(titles)
        if _ITEM.search(title) and not _CALCULATED.search(title)
    ]
    # Moodle, in every language, puts the grade just before its maximum.
    columns = columns or sheet.columns(*_GRADE_HEADINGS) or [c - 1 for c in _maxima(sheet)]
    return _the_one(sheet, columns, "column for grades")


def _named_column(sheet: Sheet, name: str) -> int:
    titles, wanted = sheet.header.values, heading(name)
    columns = (
        [column for column, title in enumerate(titles) if title == name]
        or sheet.columns(wanted)
        or [c for c, title in enumerate(titles) if heading(_ITEM.sub("", title)) == wanted]
    )
    if any(heading(titles[column]) in HEADINGS for column in columns):
        raise UnusableInput(f"{name!r} says who the students are; name a column for grades.")
    return _the_one(sheet, columns, f"column {name!r}")


def _the_one(sheet: Sheet, columns: list[int], what: str) -> int:
    if len(columns) == 1:
        return columns[0]
    titles = [sheet.header[column] for column in columns] or filter(None, sheet.header.values)
    raise UnusableInput(
        f"{sheet.path} has {'more than one' if columns else 'no'} {what}; "
        f"give --gradebook-column one of {', '.join(map(repr, titles))}."
    )


def _stated_points(sheet: Sheet, column: int) -> Decimal | None:
    stated = [row[column] for row in sheet.body if "pointspossible" in map(heading, row.values)]
    if not any(stated) and (found := _POINTS.search(sheet.header[column])):
        stated = [found[1] or found[2]]
    maxima = sheet.columns("maximumgrade") or [c for c in _maxima(sheet) if c == column + 1]
    stated += [row[maximum] for maximum in maxima for row in sheet.body[:1]]
    if not stated or re.fullmatch(r"\d+[.,]\d{3}", stated[0]):  # 1,000 may be 1 or 1000.
        return None
    return number(stated[0])


def _maxima(sheet: Sheet) -> list[int]:
    """The columns of a Moodle worksheet that hold one number on every row."""
    columns = range(1, len(sheet.header.cells)) if is_moodle(sheet) else ()
    values = {column: {number(row[column]) for row in sheet.body} for column in columns}
    return [column for column, seen in values.items() if len(seen) == 1 and None not in seen]


def _decimal_mark(sheet: Sheet) -> str:
    """The point or comma that the export's numbers use, or else the one for its separator."""
    values = (value for row in sheet.body for value in row.values)
    marks = [found[1] for value in values if (found := re.fullmatch(r"\d+([.,])\d\d?", value))]
    return max(".,", key=marks.count) if marks else "," if sheet.separator == ";" else "."
