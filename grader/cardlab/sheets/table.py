"""A table as spreadsheets save it, which can be written back with only some cells changed."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.people.names import heading, words
from cardlab.text import encoding_of

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 20
_BREAK = re.compile(r"\r\n?|\n")
_QUOTED = re.compile(r'"[^"]*(""[^"]*)*"')


@dataclass(frozen=True)
class Row:
    """Cells as the file spells them, which the csv module does not keep."""

    line: int
    cells: tuple[str, ...]
    end: str

    def __getitem__(self, column: int) -> str:
        """The cell's value; empty beyond the end of the row."""
        cell = self.cells[column].lstrip("\ufeff").strip() if column < len(self.cells) else ""
        quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
        return cell[1:-1].replace('""', '"').strip() if quoted else cell

    @property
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
        return [row for row in below if any(map(words, row.values))]

    def columns(self, *headings: str) -> list[int]:
        """The columns with these headings (as `heading` gives them), in the order asked for."""
        found = self._headings
        return [column for name in headings for column, seen in enumerate(found) if seen == name]

    @cached_property
    def _headings(self) -> list[str]:
        return [heading(value) for value in self.header.values]

    def row_at(self, line: int) -> Row:
        return self._by_line[line]

    @cached_property
    def _by_line(self) -> dict[int, Row]:
        return {row.line: row for row in self.rows}

    def where(self, row: Row) -> str:
        return f"{self.path}, line {row.line}"

    def surplus(self, row: Row) -> list[str]:
        """What a row holds beyond the last heading."""
        return list(filter(None, row.values[self._width :]))

    @cached_property
    def _width(self) -> int:
        return max((at + 1 for at, value in enumerate(self.header.values) if value), default=0)

    def refuse_lost_quotes(self) -> None:
        """A cell that lacks its closing quotation mark takes in the next students' rows."""
        for row in (self.header, *self.body):
            for cell in (cell.lstrip("\ufeff").strip() for cell in row.cells):
                if _BREAK.search(cell) and not _QUOTED.fullmatch(cell):
                    raise UnusableInput(
                        f"{self.where(row)} has a quotation mark that is not closed; close it."
                    )

    def filled(self, column: int, values: Mapping[Row, str]) -> bytes:
        """The file, byte for byte, but for these cells of one column."""
        return self.changed({row: {column: value} for row, value in values.items()})

    def changed(self, changes: Mapping[Row, Mapping[int, str]]) -> bytes:
        """The file, byte for byte, but for these cells: by row, then by column."""
        lines = []
        for row in self.rows:
            cells = list(row.cells)
            for column, value in changes.get(row, {}).items():
                cells += [""] * (column + 1 - len(cells))
                quoted = '"' in cells[column] or set(value) & {self.separator, *'"\r\n'}
                cells[column] = '"' + value.replace('"', '""') + '"' if quoted else value
            lines.append(self.separator.join(cells) + row.end)
        return "".join(lines).encode(*_exact_codec(self.data))


def read_sheet(path: Path, known: Collection[str]) -> Sheet:
    """The header is the row, and the separator the one, that give most of the `known` headings."""
    try:
        data = path.read_bytes()
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise UnusableInput(f"{path} is a workbook or an archive; save it as CSV.")
        text = data.decode(*_exact_codec(data))
    except OSError as error:
        raise UnusableInput(f"{path} cannot be read ({error.strerror}); check it.") from error
    except UnicodeError as error:
        raise UnusableInput(f"{path} is cut short or is not text; save it as CSV.") from error

    def likeness(sheet: Sheet) -> tuple[int, int]:
        headings = {heading(value) for value in sheet.header.values if value}
        return len(headings.intersection(known)), len(headings)

    splits = {separator: tuple(_rows(text, separator)) for separator in _SEPARATORS}
    readings = (
        Sheet(path, data, separator, rows, header)
        for separator, rows in splits.items()
        for header in rows[:_ROWS_ABOVE_HEADER]
    )
    return max(readings, key=likeness)


def read_columns(path: Path, columns: Mapping[str, Sequence[str]]) -> tuple[Sheet, list[int]]:
    """A sheet that an instructor types. `columns` gives the headings that each may have."""
    sheet = read_sheet(path, [name for names in columns.values() for name in names])
    for name, headings in columns.items():
        if not sheet.columns(*headings):
            raise UnusableInput(
                f"{path} has no {name!r} column; begin it with the line {','.join(columns)}."
            )
    sheet.refuse_lost_quotes()
    return sheet, [sheet.columns(*headings)[0] for headings in columns.values()]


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


def _rows(text: str, separator: str) -> Iterator[Row]:
    mark = re.escape(separator)
    cell = re.compile(f'((?:\ufeff? *"[^"]*(?:""[^"]*)*")?[^{mark}\r\n]*)({mark}|\r\n|\r|\n|\\Z)')
    line, cells = 1, []
    for match in cell.finditer(text):
        cells.append(match[1])
        if match[2] != separator:
            yield Row(line, tuple(cells), match[2])
            line, cells = line + 1 + len(_BREAK.findall("".join(cells))), []
