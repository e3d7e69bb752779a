"""A marker's page: one file that holds their students' code, and needs only a browser."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from cardlab.course.model import ReviewItem
from cardlab.report import words
from cardlab.report.listing import Code, listing
from cardlab.report.pages import render
from cardlab.review.hiding import names_to_hide
from cardlab.review.merging import MergedMarks, digest_of, in_words, merge
from cardlab.review.saved import Mark, Shares
from cardlab.score.model import Score


@dataclass(frozen=True)
class WorkToMark:
    """What is marked once: the code of a student, or of a group."""

    key: str
    names: Sequence[str]
    ids: Sequence[str]
    code: Code
    score: Score
    marks: Mapping[str, Mark]  # by marker
    other_names: Sequence[str] = ()  # such as the one in the readme; these are only for hiding

    def is_done_by(self, marker: str, items: Sequence[ReviewItem]) -> bool:
        """A mark that needs another look, or that another marker disputes, is not done."""
        mark = self.marks.get(marker)
        if not mark or not mark["done"] or merge({marker: mark}, items, self.code).notices:
            return False
        return not _disputes(merge(self.marks, items, self.code))


def marker_page(
    title: str,
    marker: str,
    shares: Shares,
    works: Sequence[WorkToMark],
    items: Sequence[ReviewItem],
    given: Code,
    not_set: tuple[str, ...] = (),
) -> str:
    """The page's HTML. A file whose path begins with one of `not_set` is shown closed."""
    shown = [([*work.names, *work.other_names], work.ids, _text_of(work)) for work in works]
    hidden = names_to_hide(shown, "\n".join(given.values()))
    students = [
        _student(work, marker, shares, items) | {"hidden": phrases}
        for work, phrases in zip(works, hidden, strict=True)
    ]
    data = {
        "version": shares["version"],
        "review": shares["review"],
        "marker": marker,
        "hideNames": shares["hide_names"],
        # Pairs keep the course file's order, which the keys of a JavaScript object may not.
        "items": [asdict(item) | {"deductions": [*item.deductions.items()]} for item in items],
        "students": students,
        "marks": {work.key: work.marks[marker] for work in works if marker in work.marks},
    }
    return render(
        "marker.html",
        title=title,
        works=works,
        given=given,
        not_set=not_set,
        data=data,
        listing=listing,
        words=words,
    )


def _student(
    work: WorkToMark, marker: str, shares: Shares, items: Sequence[ReviewItem]
) -> dict[str, object]:
    """A `Student` of marker-rules.js. A colleague's mark is shown only in a dispute."""
    merged = merge(work.marks, items, work.code)
    others = {name: work.marks[name] for name in merged.markers if name != marker}
    former = {name: mark for name, mark in others.items() if name not in shares["markers"]}
    rivals = [mark for name, mark in others.items() if name not in former]
    disputes = _disputes(merged)
    return {
        "key": work.key,
        "names": work.names,
        "ids": work.ids,
        "digest": digest_of(work.code),
        "disputes": disputes,
        "rivals": [mark["items"] for mark in rivals] if disputes else [],
        "former": [
            {"marker": name, "gave": in_words(mark, items), "mark": mark}
            for name, mark in former.items()
        ],
    }


def _disputes(merged: MergedMarks) -> list[str]:
    return [notice.message for notice in merged.notices if notice.code == "markers-disagree"]


def _text_of(work: WorkToMark) -> str:
    """All that the page may show of a student's own writing."""
    quoted = (each["code"] for mark in work.marks.values() for each in mark["comments"])
    result = json.dumps(work.score["levels"], ensure_ascii=False).replace("\\n", "\n")
    return "\n".join([*work.code, *work.code.values(), *quoted, result])
