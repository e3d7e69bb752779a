"""A table as spreadsheets save it, which can be written back with only some cells changed."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from cardlab.classroom.names import words
from cardlab.errors import UnusableInput
from cardlab.text import encoding_of

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 20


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

    @property
    def body(self) -> list[Row]:
        """The rows below the header that say something."""
        below = (row for row in self.rows if row.line > self.header.line)
        return [row for row in below if any(map(words, row.values))]

    def columns(self, *headings: str) -> list[int]:
        """The columns with these headings (as `heading` gives them), in the order asked for."""
        found = [heading(value) for value in self.header.values]
        return [column for name in headings for column, seen in enumerate(found) if seen == name]

    def filled(self, column: int, values: Mapping[Row, str]) -> bytes:
        """The file, byte for byte, but for these cells of one column."""
        lines = []
        for row in self.rows:
            cells = list(row.cells)
            if row in values:
                cells += [""] * (column + 1 - len(cells))
                quoted = cells[column].strip().startswith('"') or self.separator in values[row]
                cells[column] = f'"{values[row]}"' if quoted else values[row]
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


def heading(text: str) -> str:
    return "".join(words(text))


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
    return encoding, "surrogateescape" if encoding in ("utf-8", "cp1252") else "surrogatepass"


def _rows(text: str, separator: str) -> Iterator[Row]:
    mark = re.escape(separator)
    cell = re.compile(f'((?:\ufeff? *"[^"]*(?:""[^"]*)*")?[^{mark}\r\n]*)({mark}|\r\n|\r|\n|\\Z)')
    line, cells = 1, []
    for match in cell.finditer(text):
        cells.append(match[1])
        if match[2] != separator:
            yield Row(line, tuple(cells), match[2])
            line, cells = line + 1 + "".join(cells).count("\n"), []
