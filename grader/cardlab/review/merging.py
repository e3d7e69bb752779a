"""One student's mark by hand, from what the markers saved."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardlab.course.model import ReviewItem
from cardlab.notice import Notice
from cardlab.report.listing import Code
from cardlab.report.words import number
from cardlab.review.saved import ItemMark, LineComment, Mark
from cardlab.score.model import Adjustment, ByHand, Comment, ItemScore
from cardlab.score.totals import exact_sum

_LINES_BEFORE = 2  # shown above a line with a comment, to help the student find it


@dataclass(frozen=True)
class MergedMarks:
    by_hand: ByHand
    markers: Sequence[str]  # whose marks count
    notices: Sequence[Notice]  # for the staff alone

    @property
    def is_complete(self) -> bool:
        return all(item["score"] is not None for item in self.by_hand["items"])


def digest_of(code: Code) -> str:
    return hashlib.sha256(ascii(sorted(code.items())).encode()).hexdigest()[:16]


def merge(marks: Mapping[str, Mark], items: Sequence[ReviewItem], code: Code) -> MergedMarks:
    """`marks` is by marker. The items have no score until every marker who is done agrees."""
    done = {marker: mark for marker, mark in sorted(marks.items()) if mark["done"]}
    digest = digest_of(code)
    current = {marker: mark for marker, mark in done.items() if mark["digest"] == digest}
    counted = current or done
    obstacle = _obstacle(counted, items)
    notices = [obstacle] if obstacle else []
    if done and not current:
        message = "The code has changed since it was marked by hand. The mark is kept."
        notices.append(Notice("marked-earlier", message, review=True))
    agreed = {} if obstacle or not counted else next(iter(counted.values()))["items"]
    comments = (comment for mark in counted.values() for comment in mark["comments"])
    by_hand: ByHand = {
        "items": [_item_score(item, agreed.get(item.name)) for item in items],
        "comments": [_placed(comment, code) for comment in sorted(comments, key=_position)],
        "summaries": [mark["summary"] for mark in counted.values() if mark["summary"].strip()],
    }
    return MergedMarks(by_hand, list(counted), notices)


def _obstacle(marks: Mapping[str, Mark], items: Sequence[ReviewItem]) -> Notice | None:
    """A notice of why the items can have no score yet; None if they can have one."""
    if items and not marks:
        return Notice("unmarked", "This work has not been marked by hand yet.")
    for item in items:
        for marker, mark in marks.items():
            if item.name not in mark["items"]:
                message = f"{marker} marked this work before the item “{item.name}” was added."
                return Notice("mark-outdated", message, review=True)
            for wording in mark["items"][item.name]["deductions"]:
                if wording not in item.deductions:
                    message = f"{marker} ticked “{wording}”, which the course file no longer has."
                    return Notice("mark-outdated", message, review=True)
    verdicts = {
        marker: [_item_score(item, mark["items"][item.name]) for item in items]
        for marker, mark in marks.items()
    }
    if len(set(map(repr, verdicts.values()))) > 1:
        told = (f"{marker} gave {_in_words(scores)}." for marker, scores in verdicts.items())
        return Notice("markers-disagree", " ".join(["The markers disagree:", *told]), review=True)
    return None


def _item_score(item: ReviewItem, mark: ItemMark | None) -> ItemScore:
    if mark is None:
        return {"name": item.name, "score": None, "max_score": item.points, "deductions": []}
    deductions: list[Adjustment] = [
        {"points": -points, "reason": wording}
        for wording, points in item.deductions.items()
        if wording in mark["deductions"]
    ]
    if other := min(mark["other"], item.points):
        deductions.append({"points": -other, "reason": "Other points"})
    score = max(exact_sum([item.points, *(each["points"] for each in deductions)]), 0)
    return {"name": item.name, "score": score, "max_score": item.points, "deductions": deductions}


def _in_words(scores: Sequence[ItemScore]) -> str:
    told = []
    for item in scores:
        reasons = "; ".join(deduction["reason"] for deduction in item["deductions"])
        told.append(f"{item['name']} {number(item['score'] or 0)} ({reasons or 'nothing off'})")
    return ", ".join(told)


def _position(comment: LineComment) -> tuple[str, int]:
    return comment["file"], comment["line"]


def _placed(comment: LineComment, code: Code) -> Comment:
    file, line = _position(comment)
    lines = code.get(file, "").split("\n")
    current = lines[line - 1 : line] == [comment["code"]]
    quoted = lines[max(line - 1 - _LINES_BEFORE, 0) : line] if current else [comment["code"]]
    return {"file": file, "line": line, "code": quoted, "current": current, "text": comment["text"]}
