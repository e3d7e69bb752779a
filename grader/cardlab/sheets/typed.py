"""The one reader of the sheets that an instructor types, each line of which is about a student.

Whatever is not understood is refused, or else reported in a note.
"""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.kit.model import Level
from cardlab.people.finder import StudentFinder
from cardlab.people.names import heading
from cardlab.sheets.table import Row, read_sheet
from cardlab.text import some_of


@dataclass(frozen=True)
class Column:
    """A column that a sheet may have. Headings are in lower case and run together: "duedate"."""

    name: str
    headings: tuple[str, ...]  # A sheet with two of these is unclear.
    fallbacks: tuple[str, ...] = ()  # Without any of the headings, the first of these will do.
    required: bool = True

    @property
    def optional(self) -> "Column":
        return replace(self, required=False)


_NAMES = ("folder", "id", "studentid", "name", "studentname", "username", "email", "emailaddress")
_STUDENT = Column("student", ("student",), (*_NAMES, "fullname", "students"))
LEVEL = Column("level", ("level",), ("levels",))
_NOT_YET = (
    " If they have not handed in yet, name them as the export given with --gradebook does, "
    "or put '# ' before the line."
)


@dataclass(frozen=True)
class Levels:
    in_kit: Sequence[Level]  # A sheet may name any of these.
    in_course: Sequence[Level]

    @property
    def choices(self) -> str:
        return ", ".join(level.name for level in self.in_course)

    def named(self, text: str) -> Level | None:
        for level in self.in_kit:
            if heading(text) in map(heading, (level.name, f"level {level.name}", level.title)):
                return level
        return None


@dataclass(frozen=True)
class Line:
    row: Row
    where: str  # for a message
    places: Mapping[Column, int]  # the place in the row of each column that the sheet has

    def __getitem__(self, column: Column) -> str:
        return self.row[self.places[column]] if column in self.places else ""

    @property
    def who(self) -> str:
        return self[_STUDENT]

    def too_many_cells(self) -> UnusableInput:
        return UnusableInput(f"{self.where} has too many cells; quote any that holds a comma.")


class TypedSheet:
    """A sheet with a column of students, and `columns`.

    `accepted` says that an earlier run took this very sheet. Since an earlier release checked less,
    such a sheet still opens, with a note for each doubt.
    """

    def __init__(
        self, path: Path, columns: Sequence[Column], finder: StudentFinder, accepted: bool = False
    ) -> None:
        self.finder, self._accepted = finder, accepted
        self.notes: list[str] = []
        columns = (_STUDENT, *columns)
        self.table = table = read_sheet(
            path, [name for each in columns for name in (*each.headings, *each.fallbacks)]
        )
        self._places = self._find_columns(columns)
        table.refuse_lost_quotes()
        self._names = table.columns(*_STUDENT.headings, *_STUDENT.fallbacks)
        self._check_rows_above_headings()
        lines = (Line(row, table.where(row), self._places) for row in table.body)
        self.lines = [line for line in lines if self._is_an_entry(line)]
        self._check_other_columns(columns)

    def doubt(self, problem: str, meanwhile: str = "it is read as it was then") -> None:
        if not self._accepted:
            raise UnusableInput(problem)
        self.notes.append(f"{problem} An earlier run took this sheet, so {meanwhile}.")

    def student(self, line: Line, advice: str = _NOT_YET) -> str:
        """The student's key. One who has handed in nothing is known by their gradebook row."""
        first, *others = [line.row[at] for at in self._names if line.row[at]] or [""]
        key = self.finder.key(first, line.where, advice)
        for other in others:
            if (fitting := self.finder.fitting(other)) and key not in fitting:
                self.doubt(f"{line.where}: {first!r} and {other!r} are two students; correct one.")
        return key

    def handed_in_by(self, line: Line) -> str:
        """The key of a student who must be in the download."""
        key = self.student(line, advice="")
        if not self.finder.has_handed_in(key):
            raise UnusableInput(
                f"{line.where}: {key} is not in this download; put '# ' before the line until "
                "they hand in, or enter their mark in the gradebook."
            )
        return key

    def _find_columns(self, columns: Sequence[Column]) -> dict[Column, int]:
        table, places = self.table, dict[Column, int]()
        for column in columns:
            found = table.columns(*column.headings, *column.fallbacks)
            if free := [at for at in found if at not in places.values()]:
                places[column] = free[0]
            elif column.required:
                first_line = ",".join(each.name for each in columns if each.required)
                raise UnusableInput(
                    f"{table.path} has no {column.name!r} column; begin it with the line "
                    f"{first_line}."
                )
        return places

    def _check_rows_above_headings(self) -> None:
        """Doubts each entry above the headings, where sorting a sheet can put it."""
        for row in self.table.rows:
            if row.line == self.table.header.line:
                return
            who = row[self._places[_STUDENT]]
            is_comment = row[0].startswith("#") or who.startswith("#")
            if not is_comment and self.finder.fitting(who) and _filled_cells(row) > 1:
                self.doubt(f"{self.table.where(row)} is above the headings; move it below them.")

    def _is_an_entry(self, line: Line) -> bool:
        """False for a comment, a spreadsheet's total, and the headings when they come again."""
        who = line.who
        if heading(who) == heading(self.table.header[self._places[_STUDENT]]):
            return False
        if heading(who) == "total" and not line[LEVEL]:
            return False
        # A # before a number in another column is a count, as in "#2 was unclear".
        if not who.startswith("#") and not re.match(r"#(?!\d)", line.row[0]):
            return True
        if re.fullmatch(r"#[^#\s]+", who) and self.finder.fitting(who):
            # Some gradebooks begin every ID with #, and an ID may be pasted from there.
            if not self.finder.is_in_gradebook(who):
                self.doubt(
                    f"{line.where}: {who!r} may be an ID or a comment; delete the # to use the "
                    "line, or put a space after it to turn the line off."
                )
            return True
        if self.finder.fitting(who.lstrip("# ")):
            self.notes.append(f"{line.where} is turned off by its #.")
        return False

    def _check_other_columns(self, columns: Sequence[Column]) -> None:
        table, unread = self.table, []
        absent = [each.name for each in columns if each not in self._places]
        for at in range(table.width):
            if at in self._places.values() or at in self._names:
                continue
            if not any(line.row[at] for line in self.lines):
                continue
            title, name = table.header[at], heading(table.header[at])
            if twice := [each.name for each in columns if name in each.headings]:
                self.doubt(f"{table.path} has two columns for {twice[0]!r}; delete one.")
            elif near := difflib.get_close_matches(name, absent, cutoff=0.7):
                self.doubt(f"{table.path} has a column {title!r}; head it {near[0]!r}.")
            else:
                unread.append(repr(title) if title else f"column {at + 1}")
        if unread:
            known = ", ".join(each.name for each in columns)
            self.notes.append(
                f"Not read in {table.path}: {some_of(unread)}. Its columns can be {known}."
            )


def _filled_cells(row: Row) -> int:
    return sum(bool(value) for value in row.values)
