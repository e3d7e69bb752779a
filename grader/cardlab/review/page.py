"""A marker's page: one file that holds their students' code, and needs only a browser."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from cardlab.course.model import ReviewItem
from cardlab.report import words
from cardlab.report.listing import Code, listing
from cardlab.report.pages import render
from cardlab.review.merging import digest_of, merge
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

    def is_done_by(self, marker: str, items: Sequence[ReviewItem]) -> bool:
        """A mark that needs another look is not done."""
        mark = self.marks.get(marker)
        return bool(mark and mark["done"] and not merge({marker: mark}, items, self.code).notices)


def marker_page(
    title: str,
    marker: str,
    shares: Shares,
    works: Sequence[WorkToMark],
    items: Sequence[ReviewItem],
    given: Code,
) -> str:
    students = [
        {
            "key": work.key,
            "names": work.names,
            "ids": work.ids,
            "digest": digest_of(work.code),
            "disputes": [
                notice.message
                for notice in merge(work.marks, items, work.code).notices
                if notice.code == "markers-disagree"
            ],
        }
        for work in works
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
        data=data,
        listing=listing,
        words=words,
    )
