"""Release 0.1 matched students with a whole sheet, and gave its rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardlab.compat.kept import platforms
from cardlab.compat.kept.platforms import is_moodle
from cardlab.people.enrolment import Cells
from cardlab.people.model import Submitter
from cardlab.platforms.columns import HEADINGS
from cardlab.platforms.export import enrolled_in
from cardlab.sheets.table import Sheet

__all__ = ["HEADINGS", "Matches", "is_moodle", "match"]


@dataclass(frozen=True)
class Matches:
    rows: dict[str, tuple[Cells, str]]  # by the student's key: their row, and who it says they are
    absent: list[str]
    strangers: list[str]
    doubtful: list[str]


def match(sheet: Sheet, students: Sequence[Submitter]) -> Matches:
    found = platforms.match(enrolled_in(sheet), students)
    rows = {key: (entry.row, entry.who) for key, entry in found.rows.items()}
    return Matches(rows, [entry.who for entry in found.absent], found.strangers, found.doubtful)
