"""The folder results/review/: who marks whom, and every mark that has come back."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardlab.course.model import Course
from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.people.names import words
from cardlab.report.listing import Code
from cardlab.review.groups import marks_for, members
from cardlab.review.merging import digest_of, merge
from cardlab.review.page import WorkToMark
from cardlab.review.saved import SHARES, Mark, Shares, read_marks, read_shares, unread_files
from cardlab.review.sharing import is_in, new_shares, share_out, students_of
from cardlab.text import some_of


@dataclass(frozen=True)
class Staffing:
    """What the instructor changes in this run. Whatever is left out stays as it was."""

    markers: Sequence[str] = ()
    overlap: int | None = None
    hide_names: bool | None = None
    sections: Mapping[str, Sequence[str]] = field(default_factory=dict)  # each one's markers


class ReviewFolder:
    """Shares the work out, and finds its marks. The constructor only reads and checks the files.

    `renamed` gives today's key for each key that has changed, and `groups` holds the key of every
    group that there has been. `read_sections` gives each student's section.
    """

    def __init__(
        self,
        path: Path,
        course: Course,
        staffing: Staffing,
        renamed: Mapping[str, str],
        groups: Collection[str],
        read_sections: Callable[[], Mapping[str, str]],
    ) -> None:
        self._path, self._course, self._staffing, self._groups = path, course, staffing, groups
        self.shares = read_shares(path) or new_shares()
        for share in self.shares["markers"].values():
            share[:] = [renamed.get(key, key) for key in share]
        self._saved = [s._replace(key=renamed.get(s.key, s.key)) for s in read_marks(path)]
        self._markers = staffing.markers or list(self.shares["markers"])
        self._sections = _sections(self.shares, staffing, self._markers)
        self._cells = read_sections() if self._sections else {}
        _check_sections(staffing, self._sections, self._cells.values())

    @property
    def has_markers(self) -> bool:
        return bool(self._markers)

    def marks_of(self, key: str, code: Code) -> dict[str, Mark]:
        """Each marker's mark of this work."""
        attempts_compete = self._course.attempt == "best"
        return marks_for(key, digest_of(code), self._saved, self._groups, attempts_compete)

    def share_out(self, works: Sequence[WorkToMark]) -> dict[str, list[WorkToMark]]:
        """Give a marker to all work that needs one, and return what is on each marker's page."""
        before, staffing = self.shares, self._staffing
        marks = {work.key: dict(work.marks) for work in works}
        finished = {work.key for work in works if self._is_left_finished(work)}
        section_of = {key: self._section_of(key) for key in marks}
        shares = share_out(
            before, self._markers, list(marks), marks, self._sections, section_of, finished
        )
        if staffing.overlap is not None:
            shares["overlap"] = staffing.overlap
        if staffing.hide_names is not None:
            shares["hide_names"] = staffing.hide_names
        self.shares = shares
        for marker in before["markers"].keys() - shares["markers"].keys():
            (self._path / f"{marker}.html").unlink(missing_ok=True)
        write_whole(self._path / SHARES, json.dumps(shares, indent=2))
        pages = {marker: students_of(marker, shares, marks) for marker in shares["markers"]}
        return {marker: [w for w in works if w.key in own] for marker, own in pages.items()}

    def _is_left_finished(self, work: WorkToMark) -> bool:
        """Whether a marker who has left marked this work, and it needs no further look."""
        present = {marker.casefold() for marker in self._markers}
        merged = merge(work.marks, self._course.items, work.code)
        has_left = any(marker.casefold() not in present for marker in merged.markers)
        return has_left and not any(notice.review for notice in merged.notices)

    def _section_of(self, key: str) -> str:
        """The work's section. A group is in the section of each of its members."""
        return "; ".join(sorted({self._cells.get(each, "") for each in members(key)} - {""}))

    def notes(self, students: Collection[str], works: Sequence[WorkToMark]) -> Iterator[str]:
        """What the instructor should know about the folder, once the work is shared out."""
        items = self._course.items
        if unread := unread_files(self._path):
            yield f"In review/, but not merged, since they are not .json files: {some_of(unread)}."
        if gone := {key for each in self._saved for key in members(each.key)} - set(students):
            yield f"Marked by hand, but not in this download, so not counted: {some_of(gone)}."
        if self._markers and not items:
            yield "The course file has no items under [review], so markers can only comment."
        present = self.shares["markers"]
        by_former = (work for work in works if work.marks.keys() - present.keys())
        counts = Counter(m for w in by_former for m in merge(w.marks, items, w.code).markers)
        for marker in sorted(counts.keys() - present.keys()):
            yield f"{marker} no longer marks. Their marks that still count: {counts[marker]}."
        outside = [
            work.key
            for work in works
            if not any(is_in(self._section_of(work.key), name) for name in self._sections)
        ]
        if self._sections and outside:
            yield f"In no marker's section, so shared out separately: {some_of(outside)}."


def _check_sections(staffing: Staffing, sections: Collection[str], cells: Collection[str]) -> None:
    """Refuse a newly named section that is in none of the students' `cells`."""
    if sections and not any(cells):
        raise UnusableInput(
            "Markers have their own sections, but no student's section is known. Give `grade "
            "class` a --gradebook, and name its column in the course file, like "
            'sections = "Section". To clear a section, use --section "SECTION=".'
        )
    for section, markers in staffing.sections.items():
        if markers and not any(is_in(cell, section) for cell in cells):
            known = some_of(set(filter(None, cells)))
            raise UnusableInput(f"No student is in the section {section!r}; choose from {known}.")


def _sections(shares: Shares, staffing: Staffing, markers: Sequence[str]) -> dict[str, list[str]]:
    """The markers of each section: those given now, and those from before who still mark."""
    present = {marker.casefold() for marker in markers}
    for section, team in staffing.sections.items():
        for marker in team:
            if marker.casefold() not in present:
                raise UnusableInput(
                    f"{marker}, who is given the section {section!r}, is not a marker; "
                    "name every marker after --markers."
                )
    given = list(map(words, staffing.sections))
    kept = {
        name: team for name, team in shares.get("sections", {}).items() if words(name) not in given
    }
    teams = {
        section: [marker for marker in team if marker.casefold() in present]
        for section, team in {**kept, **staffing.sections}.items()
    }
    return {section: team for section, team in teams.items() if team}
