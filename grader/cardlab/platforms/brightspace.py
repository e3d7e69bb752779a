"""Brightspace."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from cardlab.people.enrolment import Enrolled
from cardlab.people.model import Part, Person
from cardlab.platforms.base import PAGE, Platform, matching
from cardlab.platforms.download import Download, Item
from cardlab.sheets.table import Sheet

_NAME = re.compile(
    r"(?P<number>\d+-\d+) - (?P<name>.+?) - (?P<time>(?:(?! - ).)*\d{4}.*?)(?: ?- (?P<file>.+))?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


class Brightspace(Platform):
    name = "brightspace"
    grade_title = re.compile(r"\s*points grade\s*(<.*>)?$", re.I)
    import_step = "In Brightspace, under Grades, choose Import and give it {}."
    feedback_step = "In the Brightspace assignment, choose Add Feedback Files and give it {}."

    def parts(
        self, download: Download, items: list[Item], enrolled: Sequence[Enrolled] = ()
    ) -> Iterator[tuple[Item, Part]]:
        found = matching(_NAME, items)
        # Some sites put a username before every name, and a name seldom begins as a username does.
        firsts = {match["name"].partition(" ")[0] for _, match in found}
        with_usernames = len(firsts) == len({match["number"] for _, match in found}) and all(
            re.search(r"\d", first) or (first.islower() and len(firsts) > 1) for first in firsts
        )
        for item, match in found:
            number, shown, when = match["number"], match["name"], match["time"].strip()
            user, _space, name = shown.partition(" ") if with_usernames else ("", "", shown)
            person = Person(self.name, f"{shown} {number}", name, user, number=number)
            time, reply_to = _time(when), f"{number} - {shown} - {when}/{PAGE}"
            yield item, Part(person, item.path, match["file"] or "", time, when, reply_to=reply_to)

    def stated_points(self, sheet: Sheet, column: int) -> str:
        found = re.search(r"max ?points:\s*([\d.,]+)", sheet.header[column], re.I)
        return found[1] if found else ""


def _time(text: str) -> datetime | None:
    """Read "Dec 5, 2024 149 PM" or "05 December 2024 13_49". Other languages give None."""
    found = re.fullmatch(
        r"(\d*) ?([a-z]{3})[a-z]* ?(\d*),? (\d{4}),? (\d\d?)\D?(\d\d) ?(?:([ap])m)?",
        " ".join(text.casefold().replace(".", "").split()),
    )
    if not found:
        return None
    before, month, after, year, hour, minute, half = found.groups()
    hours = int(hour) % 12 if half else int(hour)
    if half == "p":
        hours += 12
    with suppress(ValueError):
        day = int(before or after)
        return datetime(int(year), _MONTHS.index(month) + 1, day, hours, int(minute))
    return None
