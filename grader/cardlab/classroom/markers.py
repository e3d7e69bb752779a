"""A class's marking by hand: the markers' pages go out, and their marks come back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from cardlab.classroom.record import ClassRecord, load_record
from cardlab.classroom.request import Request
from cardlab.classroom.results import Result, by_group
from cardlab.classroom.store import Store
from cardlab.report.listing import Code, given_code
from cardlab.review.folder import ReviewFolder, Staffing
from cardlab.review.groups import members, work_keys
from cardlab.review.merging import MergedMarks, merge
from cardlab.review.page import WorkToMark, marker_page
from cardlab.score.totals import with_totals


@dataclass(frozen=True)
class Progress:
    marker: str
    done: int
    total: int


class Markers:
    """Gives each student's mark by hand. The constructor only reads and checks the review files.

    A group's work is marked once, for all its members.
    """

    def __init__(
        self,
        request: Request,
        store: Store,
        record: ClassRecord,
        read_sections: Callable[[], Mapping[str, str]] = dict,
    ) -> None:
        self._request, self._store, self._keys = request, store, work_keys(record.leaders)
        last_run = load_record(store)
        keys = {*self._keys.values(), *work_keys(last_run.leaders if last_run else {}).values()}
        self._groups = {
            *store.recall_versioned("groups"),
            *(key for key in keys if len(members(key)) > 1),
        }
        renamed = {old: self._keys[member] for old, member in record.former_groups.items()}
        staffing = Staffing(
            request.markers,
            request.overlap,
            request.hide_names,
            request.marker_sections,
        )
        self._folder = ReviewFolder(
            request.out / "review", request.course, staffing, renamed, self._groups, read_sections
        )
        self._works: list[WorkToMark] = []

    def merged(self, key: str, code: Code) -> MergedMarks:
        return merge(self._folder.marks_of(self._keys[key], code), self._request.course.items, code)

    def write_pages(self, title: str, results: Sequence[Result]) -> list[Progress]:
        """Share out whoever has no marker yet, and bring every marker's page up to date."""
        self._store.remember_versioned("groups", sorted(self._groups))
        if not self._folder.has_markers:
            return []
        self._works = [self._work(*each) for each in by_group(results, self._keys).items()]
        progress, items, given = [], self._request.course.items, given_code(self._request.kit)
        not_set = self._request.paths_not_set
        for marker, works in self._folder.share_out(self._works).items():
            shown = title, marker, self._folder.shares, works, items, given, not_set
            self._store.refresh(f"review/{marker}.html", shown, partial(marker_page, *shown))
            done = sum(work.is_done_by(marker, items) for work in works)
            progress.append(Progress(marker, done, len(works)))
        return progress

    def notes(self) -> Iterator[str]:
        return self._folder.notes(self._keys, self._works)

    def _work(self, key: str, group: Sequence[Result]) -> WorkToMark:
        students, first = [member.student for member in group], group[0]
        return WorkToMark(
            key,
            names=[student.name for student in students],
            ids=[each for s in students for each in (s.id, s.readme_id, s.person.email)],
            code=first.code,
            # The reasons for adjustments may be private, and are no concern of a marker's.
            score=with_totals(self._store.published(first.student.key), {}),
            marks=self._folder.marks_of(key, first.code),
            other_names=[student.readme_name for student in students],
        )
