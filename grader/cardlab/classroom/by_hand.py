"""A class's marking by hand: the markers' pages go out, and their marks come back."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from cardlab.classroom.record import ClassRecord, load_record
from cardlab.classroom.request import Request
from cardlab.classroom.results import Result, by_group
from cardlab.classroom.store import Store
from cardlab.files import write_whole
from cardlab.intake.model import some_of
from cardlab.report.listing import Code, given_code
from cardlab.review.groups import marks_for, members, work_keys
from cardlab.review.merging import MergedMarks, digest_of, merge
from cardlab.review.page import WorkToMark, marker_page
from cardlab.review.saved import (
    SHARES,
    Mark,
    SavedMarks,
    Shares,
    read_marks,
    read_shares,
    unread_files,
)
from cardlab.review.sharing import new_shares, share_out, students_of
from cardlab.score.totals import with_totals


@dataclass(frozen=True)
class Progress:
    marker: str
    done: int
    total: int


class HandMarking:
    """Gives each student's mark by hand. The constructor only reads and checks the review files.

    A group's work is marked once, for all its members.
    """

    def __init__(self, request: Request, store: Store, record: ClassRecord) -> None:
        self._request, self._store, self._folder = request, store, request.out / "review"
        self._keys = work_keys(record.leaders)
        self._new_keys = {old: self._keys[member] for old, member in record.former_groups.items()}
        self._shares = read_shares(self._folder)
        self._saved = [
            each._replace(key=self._new_keys.get(each.key, each.key))
            for each in read_marks(self._folder)
        ]
        last_run = load_record(store)
        keys = {*self._keys.values(), *work_keys(last_run.leaders if last_run else {}).values()}
        self._groups = {
            *store.recall_versioned("groups"),
            *(key for key in keys if len(members(key)) > 1),
        }

    def merged(self, key: str, code: Code) -> MergedMarks:
        return merge(self._marks_of(self._keys[key], code), self._request.course.items, code)

    def write_pages(self, title: str, results: Sequence[Result]) -> list[Progress]:
        """Share out whoever has no marker yet, and bring every marker's page up to date."""
        request, store, groups = self._request, self._store, by_group(results, self._keys)
        store.remember_versioned("groups", sorted(self._groups))
        marks = {key: self._marks_of(key, group[0].code) for key, group in groups.items()}
        if not (shares := self._share_out(marks)):
            return []
        progress, items, given = [], request.course.items, given_code(request.kit)
        for marker in shares["markers"]:
            own = students_of(marker, shares, marks)
            works = [self._work(key, groups[key], marks[key]) for key in groups if key in own]
            shown = title, marker, shares, works, items, given
            store.refresh(f"review/{marker}.html", shown, partial(marker_page, *shown))
            done = sum(work.is_done_by(marker, items) for work in works)
            progress.append(Progress(marker, done, len(works)))
        return progress

    def notes(self) -> Iterator[str]:
        if unread := unread_files(self._folder):
            yield f"In review/, but not merged, since they are not .json files: {some_of(unread)}."
        if gone := {key for each in self._saved for key in members(each.key)} - self._keys.keys():
            yield f"Marked by hand, but not in this download, so not counted: {some_of(gone)}."
        if self._shares and not self._request.course.items:
            yield "The course file has no items under [review], so markers can only comment."

    def _marks_of(self, key: str, code: Code) -> dict[str, Mark]:
        return marks_for(key, digest_of(code), self._saved, self._groups)

    def _share_out(self, marks: SavedMarks) -> Shares | None:
        request, before = self._request, self._shares or new_shares()
        if not (markers := request.markers or list(before["markers"])):
            return None
        for share in before["markers"].values():
            share[:] = [self._new_keys.get(key, key) for key in share]
        self._shares = shares = share_out(before, markers, list(marks), marks)
        if request.markers:
            shares["overlap"], shares["hide_names"] = request.overlap, request.hide_names
        write_whole(self._folder / SHARES, json.dumps(shares, indent=2))
        for marker in before["markers"].keys() - shares["markers"].keys():
            (self._folder / f"{marker}.html").unlink(missing_ok=True)
        return shares

    def _work(self, key: str, group: Sequence[Result], marks: Mapping[str, Mark]) -> WorkToMark:
        students, first = [member.student for member in group], group[0]
        return WorkToMark(
            key,
            names=[student.name for student in students],
            ids=[each for student in students for each in (student.id, student.readme_id)],
            code=first.code,
            # The reasons for adjustments may be private, and are no concern of a marker's.
            score=with_totals(self._store.published(first.student.key), {}),
            marks=marks,
        )
