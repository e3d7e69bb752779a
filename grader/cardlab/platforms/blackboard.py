"""Blackboard."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from cardlab.people.enrolment import Cells, Enrolled
from cardlab.people.model import Part, Person
from cardlab.platforms.base import Platform, matching
from cardlab.platforms.columns import GROUPS
from cardlab.platforms.download import Download, Item
from cardlab.sheets.table import Sheet

_NAME = re.compile(  # the word before the time is "attempt", in the site's language
    r"(?P<stem>(?P<head>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5}))(?:_(?P<file>.+)|\.txt)?",
    re.I,
)
_CALCULATED = re.compile(r"\[[^\[]*: up to ", re.I)
# A title may have brackets of its own. Blackboard's are the last, and come before its number.
_POINTS = re.compile(
    r"\[(?=total pts|[^\[]*\]\s*\|\s*\d+$)[^\[:]*:\s*([\d.,]+)"
    r"(?:\]| (?!percentage|letter|text|complete))",
    re.I,
)


class Blackboard(Platform):
    name = "blackboard"
    names_only_files = True
    grade_title = re.compile(r"\s*((\[[^\[]*\]\s*)?\|\s*\d+|\[total pts[^\[]*\])$", re.I)
    export_has_its_ids = True
    import_step = "In Blackboard's gradebook, choose Upload and give it {}."

    def parts(
        self, download: Download, items: list[Item], enrolled: Sequence[Enrolled] = ()
    ) -> Iterator[tuple[Item, Part]]:
        found = matching(_NAME, items)
        title = os.path.commonprefix([match["head"] for _, match in found]).rpartition("_")[0]
        people: dict[str, Person] = {}
        originals: dict[str, str] = {}
        for item, match in found:
            if not match["file"] and not item.is_folder:
                receipt = download.text(item.path)
                who = re.match(r".*?: *(.*) \((.+)\) *$", receipt, re.M)
                if who and match["head"].endswith(f"_{who[2]}"):
                    people[match["head"]] = Person(self.name, who[2], who[1], who[2])
                pairs = re.findall(r"^\t.*?: (.+)\n\t.*?: (.+)$", receipt, re.M)
                originals |= {saved.strip(): original.strip() for original, saved in pairs}
        # With usernames such as lab_ann and lab_bo, only a receipt shows where the title ends.
        title = next((head[: -len(who.id) - 1] for head, who in people.items()), title)
        for item, match in found:
            user = match["head"].removeprefix(f"{title}_")
            person = people.get(match["head"]) or Person(self.name, user, id=user)
            source = item.path if match["file"] or item.is_folder else ""
            file = originals.get(item.name) or match["file"] or ""
            time = None
            with suppress(ValueError):
                time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
            yield item, Part(person, source, file, time, match["time"])

    def id_column(self, sheet: Sheet) -> int | None:
        return next(iter(sheet.columns("username")), None)

    def grade_columns(self, sheet: Sheet) -> list[int]:
        columns = super().grade_columns(sheet)
        return [column for column in columns if not _CALCULATED.search(sheet.header[column])]

    def stated_points(self, sheet: Sheet, column: int) -> str:
        found = _POINTS.search(sheet.header[column])
        return found[1] if found else ""

    def comment_column(self, sheet: Sheet, column: int) -> int | None:
        """Each item has a column for comments, which follows its column for grades."""
        for at in range(column + 1, column + 4):
            if at in sheet.columns("feedbacktolearner"):
                return at
            if self.grade_title.search(sheet.header[at]):
                break
        return None

    def comment_cells(self, sheet: Sheet, row: Cells, column: int, text: str) -> dict[int, str]:
        if column + 1 in sheet.columns("feedbackformat") and not row[column + 1]:
            return {column: text, column + 1: "SMART_TEXT"}
        return {column: text}

    def columns_to_leave_out(self, sheet: Sheet) -> list[int]:
        return sheet.columns(*GROUPS, "section")
