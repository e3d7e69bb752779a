"""Finding the student whom a line of an instructor's sheet names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from cardlab.errors import UnusableInput
from cardlab.people.matching import Matches
from cardlab.people.model import Submitter
from cardlab.people.names import heading, letters, plain_id, same_name, words


class StudentFinder:
    """Looks students up. `matches` adds the gradebook's IDs, and those who handed in nothing."""

    def __init__(self, students: Sequence[Submitter], matches: Matches | None = None) -> None:
        self._keys = {student.key for student in students}
        self._ids: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._names: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for student in students:
            person = student.person
            self._add(student.key, "platform", (person.id, person.email), student.name)
            self._add(student.key, "readme", (student.readme_id,), person.label)
        enrolled = matches.rows | {entry.who: entry for entry in matches.absent} if matches else {}
        for key, entry in enrolled.items():
            self._add(key, "gradebook", (*entry.ids, *entry.own_ids.values()), entry.name)
        self._enrolled = list(enrolled.values())

    def _add(self, key: str, source: str, ids: Sequence[str], name: str) -> None:
        for each in filter(None, ids):
            self._ids[source, plain_id(each)].add(key)
        self._names[letters(name)].append((key, name))

    def has_handed_in(self, key: str) -> bool:
        return key in self._keys

    def is_in_gradebook(self, text: str) -> bool:
        """Whether a cell of the gradebook is spelt just so, as an ID with a # before it may be."""
        return text.casefold() in self._gradebook_cells

    @cached_property
    def _gradebook_cells(self) -> set[str]:
        return {cell.casefold() for entry in self._enrolled for cell in entry.row.values}

    def refuse_second_row(self, text: str, second_cell: str, where: str) -> None:
        """Refuse a cell that has swallowed the next row, after a lost line end or quotation mark.

        The sign of this is a student's name or ID in `text`, then the pattern `second_cell`, with a
        separator near by.
        """
        for found in re.finditer(f"(?={second_cell})", text, re.I):
            before, after = text[: found.start()][-200:], text[found.start() :]
            in_cells = re.search(r'[,;|"\t\r\n]', before[-2:] + after[:12])
            if in_cells and heading(before).endswith(self._endings):
                raise UnusableInput(
                    f"{where} seems to run on into another row; check its quotation marks and end."
                )

    @cached_property
    def _endings(self) -> tuple[str, ...]:
        names = [name for alike in self._names.values() for _, name in alike]
        parts = (word for name in names for word in words(name) if len(word) > 2)
        whole = map(heading, (*self._keys, *names, *(id for _, id in self._ids)))
        return tuple({*parts, *whole} - {""})

    def fitting(self, text: str) -> list[str]:
        """The keys of the students whom `text` may name."""
        searches = (  # What the platform says comes before what a student says.
            self._keys & {text.casefold()},
            *(
                self._ids.get((source, plain_id(text)))
                for source in ("platform", "gradebook", "readme")
            ),
            {key for key, name in self._names[letters(text)] if same_name(text, name)},
        )
        return sorted(next(filter(None, searches), ()))

    def key(self, text: str, where: str, advice: str = "") -> str:
        found = self.fitting(text)
        if len(found) > 1:
            keys = " or ".join(found)
            raise UnusableInput(f"{where}: {text!r} fits {len(found)} students; write {keys}.")
        if not found:
            raise UnusableInput(
                f"{where}: {text!r} is not in this download; give a name, id or folder from "
                f"grades.csv.{advice}"
            )
        return found[0]
