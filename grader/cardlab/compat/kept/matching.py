"""Release 0.1 matched students with a whole sheet, and gave its rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardlab.people import matching
from cardlab.people.model import Submitter
from cardlab.platforms.export import HEADINGS, enrolled_in, is_moodle
from cardlab.sheets.table import Row, Sheet

__all__ = ["HEADINGS", "Matches", "is_moodle", "match"]


@dataclass(frozen=True)
class Matches:
    rows: dict[str, tuple[Row, str]]  # by the student's key: their row, and who it says they are
    absent: list[str]
    strangers: list[str]
    doubtful: list[str]


def match(sheet: Sheet, students: Sequence[Submitter]) -> Matches:
    found = matching.match(enrolled_in(sheet), students)
    rows = {key: (sheet.row_at(entry.line), entry.who) for key, entry in found.rows.items()}
    return Matches(rows, [entry.who for entry in found.absent], found.strangers, found.doubtful)
