"""Canvas."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from cardlab.people.enrolment import Cells, Enrolled
from cardlab.people.model import Part, Person
from cardlab.people.names import different_people, heading, same_name
from cardlab.platforms.base import Platform
from cardlab.platforms.columns import GROUPS, StudentColumns
from cardlab.platforms.download import Download, Item
from cardlab.sheets.table import Sheet

_FILE = r"(?:(?P<serial>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_NUMBERED = re.compile(rf"(?P<late>late_)?(?P<id>[1-9]\d*)_{_FILE}", re.I)
_ANONYMOUS = re.compile(rf"(?P<late>LATE_|late_)?(?P<id>anon_[A-Za-z\d]{{5}})_{_FILE}")
# Canvas calls a file that is uploaded again card-1.py, and in the end card-<a UUID>.py.
_COPY_MARK = re.compile(r"-(\d+|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=(\.tar)?\.\w+$)", re.I)


class Canvas(Platform):
    name = "canvas"
    ids_are_private = True
    names_only_files = True
    names_are_distinct = False
    says_who_is_late = True
    late_policy_warning = (
        "Lateness is deducted here. Turn Canvas's own late policy off, or it costs twice."
    )
    grade_title = re.compile(r"\s*\(\d+\)$")
    export_has_its_ids = True
    import_step = "In Canvas, under Grades, choose Import and give it {}."
    feedback_step = "On the Canvas assignment's page, choose Re-Upload Submissions and give it {}."

    def parts(
        self, download: Download, items: list[Item], enrolled: Sequence[Enrolled] = ()
    ) -> Iterator[tuple[Item, Part]]:
        found = {item: match for item in items if (match := _ANONYMOUS.fullmatch(item.name))}
        named = _named(items, enrolled)
        is_a_student_called_anon = all(_NUMBERED.match(item.name, len("anon_")) for item in found)
        if is_a_student_called_anon or len(found) <= len(named) / 2:
            found = named
        if _is_coincidence(download, found):
            return
        for item, match in found.items():
            name, late = _name(match), bool(match["late"])
            person = Person(self.name, f"{name} {match['id']}".strip(), name, match["id"])
            file = _COPY_MARK.sub("", match["file"] or match["page"])
            letters = re.sub("[^a-zA-Z]", "", name)
            # Canvas takes the first two numbers of an upload's name, and renames it to the
            # student's own file, so a page can go back only inside a zip, and only for a zip.
            reply_to = f"{letters}_{match['id']}_{match['serial']}_feedback.zip"
            yield (
                item,
                Part(
                    person,
                    item.path,
                    file,
                    attempt="late" if late else "",
                    late=late,
                    serial=int(match["serial"] or 0),
                    reply_to=reply_to.lstrip("_") if file.lower().endswith(".zip") else "",
                ),
            )

    def is_a_group(self, person: Person) -> bool:
        return super().is_a_group(person) or bool(re.search(r"_\d+$", person.name))

    def is_a_group_with_id_of(self, person: Person, member: Enrolled) -> bool:
        """Canvas names a group's file after the group, but numbers it after one member."""
        return different_people(person.name, member.name) or self.is_a_group(person)

    def is_export(self, sheet: Sheet) -> bool:
        return self.id_column(sheet) is not None

    def id_column(self, sheet: Sheet) -> int | None:
        has_its_columns = sheet.columns("section", "sisuserid", "sisloginid")
        if sheet.columns("student", "lastname") and (has_its_columns or self.grade_columns(sheet)):
            return next(iter(sheet.columns("id")), None)
        return None

    def student_columns(self, sheet: Sheet, usual: StudentColumns) -> StudentColumns:
        own = self.id_column(sheet)
        return replace(usual, ids=[column for column in usual.ids if column != own])

    def stated_points(self, sheet: Sheet, column: int) -> str:
        rows = (row for row in sheet.body if "pointspossible" in map(heading, row.values))
        return next((row[column] for row in rows), "")

    def is_locked(self, sheet: Sheet, row: Cells, column: int) -> bool:
        return heading(row[column]) == "na"

    def columns_to_leave_out(self, sheet: Sheet) -> list[int]:
        return sheet.columns(*GROUPS)

    def shares_one_grade(self, person: Person) -> bool:
        """The download has the group's name, and not each member's, when it is graded as one."""
        return bool(person.group_label)

    def readers(self, part: Part) -> Hashable:
        """A group's members share a file's number, and all get what is uploaded for that file."""
        return part.serial or part.person


def _named(items: list[Item], enrolled: Sequence[Enrolled]) -> dict[Item, re.Match[str]]:
    """The likeliest reading of each item's name, for a download that is not anonymous.

    A group may be called team_1 and a file 2025_notes.txt, so a name can be read in two ways.
    """
    readings = {
        item: [
            match
            for start in re.finditer(r"^|(?<=_)", item.name)
            if (match := _NUMBERED.fullmatch(item.name, start.start()))
        ]
        for item in items
    }
    certain = {(_name(only[0]), only[0]["id"]) for only in readings.values() if len(only) == 1}
    names = {entry.own_ids.get(Canvas.name): entry.name for entry in enrolled}

    def likelihood(match: re.Match[str]) -> tuple[object, ...]:
        name, user = _name(match), match["id"]
        known = (name, user) in certain or same_name(name, names.get(user, ""))
        return bool(match["late"]), known, user in names, len(user) > 2, -match.start()

    return {item: max(matches, key=likelihood) for item, matches in readings.items() if matches}


def _name(match: re.Match[str]) -> str:
    return match.string[: match.start()].removesuffix("_")


def _is_coincidence(download: Download, found: dict[Item, re.Match[str]]) -> bool:
    """Whether the names look like Canvas's only by chance.

    ann_2024_12_hw.zip and bo_2024_12_hw.zip have the right shape, but Canvas would have given the
    two students different numbers.
    """
    ids = {match["id"] for match in found.values()}
    if 2 * len(ids) <= len(set(map(_name, found.values()))):
        return True
    zips = (match for item, match in found.items() if item.name.lower().endswith(".zip"))
    if len(ids) == 1 and len({_COPY_MARK.sub("", match["file"]) for match in zips}) > 1:
        return True  # cs_101_7_ann.zip and cs_101_8_bo.zip
    # The members of a group do share a file's number, and then they share its bytes too.
    files = defaultdict(list)
    for item, match in found.items():
        files[match["serial"] or item.name].append(item)
    versions = sum(
        len({hash(download.data(item.path) or item.path) for item in same}) if len(same) > 1 else 1
        for same in files.values()
    )
    return 2 * len(files) <= versions
