"""All that the grader asks of a platform. The answers here are those for a plain folder."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from cardlab.course.model import Course
from cardlab.notice import Notice
from cardlab.people.enrolment import Cells, Enrolled
from cardlab.people.model import Part, Person
from cardlab.people.names import plain_id
from cardlab.people.naming import Naming
from cardlab.platforms.columns import StudentColumns
from cardlab.platforms.download import Download, Item
from cardlab.sheets.table import Sheet

PAGE = "feedback.html"


@dataclass(frozen=True)
class Status:
    """What a gradebook's export says about one student's hand-in."""

    time: datetime | None = None
    late: bool = False
    extension: datetime | None = None
    notices: tuple[Notice, ...] = ()


class Platform(Naming):
    """To add a platform, override what differs in a file of its own, and list it in known.py."""

    name = "folder"

    # The download

    own_files: tuple[str, ...] = ()  # what it adds to the download, which needs no mention
    names_only_files = False  # whether a folder with such a name only wraps the download
    names_are_distinct = True  # False if ordinary files can have such names by chance

    def parts(
        self, download: Download, items: list[Item], enrolled: Sequence[Enrolled] = ()
    ) -> Iterator[tuple[Item, Part]]:
        """The items that are named as this platform names them, each with what its name says."""
        return iter(())

    def notices(self, parts: Sequence[Part]) -> list[Notice]:
        """What the instructor should know about a hand-in with these parts."""
        return []

    # Times

    says_who_is_late = False  # whether the download marks late work, though it gives no times
    where_times_are = "a sheet of times with --times"  # what to give, if the download has none
    late_policy_warning = ""  # to be shown when the course deducts for lateness

    def statuses(self, sheet: Sheet, course: Course) -> Mapping[Cells, Status]:
        """What each row of its export says about that student's hand-in."""
        return {}

    # The gradebook

    grade_title: re.Pattern[str] | None = None  # how the title of a column for grades ends
    export_has_its_ids = False  # whether a column holds the IDs that are in the download
    empty_cell_clears_grade = True
    export_step = "To have your gradebook filled in, export it and run again with --gradebook FILE."
    import_step = "Import {} into your gradebook."

    def is_export(self, sheet: Sheet) -> bool:
        ending = self.grade_title
        return bool(ending and any(ending.search(title) for title in sheet.header.values))

    def id_column(self, sheet: Sheet) -> int | None:
        """The column of the IDs that are in its download, if the sheet has one."""
        return None

    def id_in(self, cell: str) -> str:
        return plain_id(cell)

    def student_columns(self, sheet: Sheet, usual: StudentColumns) -> StudentColumns:
        """`usual` holds the columns that have well-known headings."""
        return usual

    def grade_columns(self, sheet: Sheet) -> list[int]:
        """The columns that take grades."""
        ending, titles = self.grade_title, sheet.header.values
        return [column for column, title in enumerate(titles) if ending and ending.search(title)]

    def stated_points(self, sheet: Sheet, column: int) -> str:
        """What the column is out of, as the export writes it; empty if it does not say."""
        return ""

    def is_locked(self, sheet: Sheet, row: Cells, column: int) -> bool:
        return False

    def comment_column(self, sheet: Sheet, column: int) -> int | None:
        """The column for comments on the grades in `column`."""
        return next(iter(sheet.columns("feedbackcomments")), None)

    def comment_cells(self, sheet: Sheet, row: Cells, column: int, text: str) -> dict[int, str]:
        """The cells to change so that `text` stands in the comment column."""
        return {column: text}

    def columns_to_leave_out(self, sheet: Sheet) -> list[int]:
        """The columns that were added for the grader, and that an import would take for grades."""
        return []

    def shares_one_grade(self, person: Person) -> bool:
        """Whether a grade for this student goes to their whole group."""
        return False

    # Handing feedback back

    feedback_step = ""  # empty if there is no bulk upload

    def readers(self, part: Part) -> Hashable:
        """Equal for the parts whose feedback the same students will see."""
        return part.reply_to or part.person


def matching(pattern: re.Pattern[str], items: list[Item]) -> list[tuple[Item, re.Match[str]]]:
    return [(item, match) for item in items if (match := pattern.fullmatch(item.name))]
