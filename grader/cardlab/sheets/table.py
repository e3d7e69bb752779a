"""A table as spreadsheets save it, which can be written back with only some cells changed."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import islice
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.people.enrolment import Cells
from cardlab.people.names import heading, words
from cardlab.text import encoding_of

_MOST_MB = 50
_MOST_ROWS, _MOST_CELLS = 20_000, 2_000_000  # Empty rows count towards neither.
_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 20
_HEAD = 500_000  # the characters among which the header is looked for
_BREAK = re.compile(r"\r\n?|\n")
_QUOTED = re.compile(r'"[^"]*(""[^"]*)*"')


@dataclass(frozen=True)
class Row:
    """Cells as the file spells them, which the csv module does not keep."""

    line: int
    cells: tuple[str, ...]
    end: str  # the line break, with any empty rows that follow

    def __getitem__(self, column: int) -> str:
        """The cell's value; empty beyond the end of the row."""
        cell = self.cells[column].lstrip("\ufeff").strip() if column < len(self.cells) else ""
        quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
        return cell[1:-1].replace('""', '"').strip() if quoted else cell

    @cached_property
    def values(self) -> list[str]:
        return [self[column] for column in range(len(self.cells))]


@dataclass(frozen=True)
class Sheet:
    path: Path
    data: bytes
    separator: str
    rows: tuple[Row, ...]
    header: Row

    @cached_property
    def body(self) -> list[Row]:
        """The rows below the header that say something."""
        below = (row for row in self.rows if row.line > self.header.line)
        return [row for row in below if any(map(words, filter(None, row.values)))]

    def columns(self, *headings: str) -> list[int]:
        """The columns with these headings (as `heading` gives them), in the order asked for."""
        found = self._headings
        return [column for name in headings for column, seen in enumerate(found) if seen == name]

    @cached_property
    def _headings(self) -> list[str]:
        return [heading(value) for value in self.header.values]

    def where(self, row: Cells) -> str:
        return f"{self.path}, line {row.line}"

    def surplus(self, row: Row) -> list[str]:
        """What a row holds beyond the last heading."""
        return list(filter(None, row.values[self.width :]))

    @cached_property
    def width(self) -> int:
        """The number of columns, up to the last that has a heading."""
        return max((at + 1 for at, value in enumerate(self.header.values) if value), default=0)

    def refuse_lost_quotes(self) -> None:
        """A cell that lacks its closing quotation mark takes in the next students' rows."""
        for row in (self.header, *self.body):
            for cell in (cell.lstrip("\ufeff").strip() for cell in row.cells):
                if _BREAK.search(cell) and not _QUOTED.fullmatch(cell):
                    raise UnusableInput(
                        f"{self.where(row)} has a quotation mark that is not closed; close it."
                    )

    def changed(
        self, changes: Mapping[Cells, Mapping[int, str]], without: Collection[int] = ()
    ) -> bytes:
        """The file, byte for byte, but for the changed cells and the columns in `without`."""
        lines = []
        for row in self.rows:
            cells = list(row.cells)
            for column, value in changes.get(row, {}).items():
                cells += [""] * (column + 1 - len(cells))
                quoted = '"' in cells[column] or set(value) & {self.separator, *'"\r\n'}
                cells[column] = '"' + value.replace('"', '""') + '"' if quoted else value
            if row.line >= self.header.line:
                cells = [cell for column, cell in enumerate(cells) if column not in without]
            lines.append(self.separator.join(cells) + row.end)
        text = "".join(lines)
        if self.rows[0].cells[0].startswith("\ufeff"):  # The first column may have been left out.
            text = "\ufeff" + text.removeprefix("\ufeff")
        return text.encode(*_exact_codec(self.data))


def read_sheet(path: Path, known: Collection[str]) -> Sheet:
    """The header is the row, and the separator the one, that give most of the `known` headings."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_MB * 10**6 + 1)
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise UnusableInput(f"{path} is a workbook or an archive; save it as CSV.")
        if len(data) > _MOST_MB * 10**6:
            raise _too_large(path, f"{_MOST_MB} MB")
        text = data.decode(*_exact_codec(data))
    except OSError as error:
        raise UnusableInput(f"{path} cannot be read ({error.strerror}); check it.") from error
    except UnicodeError as error:
        raise UnusableInput(f"{path} is cut short or is not text; save it as CSV.") from error

    def likeness(reading: tuple[str, Row]) -> tuple[int, bool, int]:
        values = reading[1].values
        is_comment = values[0].startswith("#") and len(values[0]) > 1
        headings = {heading(value[:200]) for value in set(values) if value}
        return len(headings.intersection(known)), not is_comment, len(headings)

    readings = (
        (separator, row)
        for separator in _SEPARATORS
        for row in islice(_rows(path, text[:_HEAD], separator), _ROWS_ABOVE_HEADER)
    )
    separator, header = max(readings, key=likeness)
    rows = tuple(_rows(path, text, separator))
    return Sheet(path, data, separator, rows, next(row for row in rows if row.line == header.line))


def number(text: str) -> Decimal | None:
    """The value of 2.5, 2,5, '+2, −2, (2), 2- or 2 points."""
    text = unicodedata.normalize("NFKC", text).casefold().lstrip("'")
    text = re.sub(r"\s|(points?|pts?|marks?)$", "", re.sub("[−–]", "-", text))
    text = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", text)
    text = re.sub(r",(?=\d{3}\.)|\.(?=\d{3},)", "", text)  # 1,000.00 and 1.000,00
    found = re.fullmatch(r"[+-]?\d*[.,]?\d+(e[+-]\d\d?)?", text)
    return Decimal(text.replace(",", ".")) if found else None


def _exact_codec(data: bytes) -> tuple[str, str]:
    """A codec and error handler that give back every byte, the byte-order mark included."""
    encoding = encoding_of(data).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(b"\xff") else "-be"
    return encoding, "surrogatepass" if encoding.endswith(("le", "be")) else "surrogateescape"


def _rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    mark = re.escape(separator)
    cell = re.compile(f'((?:\ufeff? *"[^"]*(?:""[^"]*)*")?[^{mark}\r\n]*)({mark}|\r\n|\r|\n|\\Z)')
    # Excel may save a million empty rows. They are matched in batches, which keeps memory small.
    empty_rows = re.compile(f'(?:[{mark} ]*(?:""[{mark} ]*)*(?:\r\n?|\n)){{1,1000}}')
    line, at, rows_read, cells_read = 1, 0, 0, 0
    cells: list[str] = []
    while match := cell.match(text, at):
        cells.append(match[1])
        at, cells_read = match.end(), cells_read + 1
        if cells_read > _MOST_CELLS:
            raise _too_large(path, f"{_MOST_CELLS:,} cells")
        if match[2] == separator:
            continue
        while empty := empty_rows.match(text, at):
            at = empty.end()
        row = Row(line, tuple(cells), text[match.start(2) : at])
        if (rows_read := rows_read + 1) > _MOST_ROWS:
            raise _too_large(path, f"{_MOST_ROWS:,} rows")
        yield row
        if at == len(text):
            return
        line, cells = line + _line_breaks(separator.join(cells) + row.end), []


def _line_breaks(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def _too_large(path: Path, limit: str) -> UnusableInput:
    return UnusableInput(
        f"{path} is past a sheet's limit of {limit}; delete the rows and columns that are not used."
    )
