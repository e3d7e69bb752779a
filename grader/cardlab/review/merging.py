"""One student's mark by hand, from what the markers saved."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardlab.course.model import ReviewItem
from cardlab.notice import Notice
from cardlab.report.listing import Code
from cardlab.review.saved import ItemMark, LineComment, Mark
from cardlab.score.model import Adjustment, ByHand, Comment, ItemScore
from cardlab.score.totals import exact_sum
from cardlab.text import number

_LINES_BEFORE = 2  # shown above a line with a comment, to help the student find it


@dataclass(frozen=True)
class MergedMarks:
    by_hand: ByHand
    markers: Sequence[str]  # whose marks count
    notices: Sequence[Notice]  # for the staff alone


def digest_of(code: Code) -> str:
    return hashlib.sha256(ascii(sorted(code.items())).encode()).hexdigest()[:16]


def merge(marks: Mapping[str, Mark], items: Sequence[ReviewItem], code: Code) -> MergedMarks:
    """Joins the marks, which are by marker. Items have no score until all that count agree."""
    digest = digest_of(code)
    counted, notices = _counted(marks, items)
    if obstacle := _obstacle(counted, items, digest):
        notices.insert(0, obstacle)
    if counted and all(mark["digest"] != digest for mark in counted.values()):
        message = "The code has changed since it was marked by hand. The mark is kept."
        notices.append(Notice("marked-earlier", message, review=True))
    agreed = {} if obstacle or not counted else next(iter(counted.values()))["items"]
    # Two markers who took over one mark both hold its comments, which the student sees once.
    placed = (_placed(comment, code) for mark in counted.values() for comment in mark["comments"])
    comments = {(each["file"], each["line"], each["text"]): each for each in placed}
    summaries = dict.fromkeys(mark["summary"] for mark in counted.values())
    by_hand: ByHand = {
        "items": [_item_score(item, agreed.get(item.name)) for item in items],
        "comments": sorted(comments.values(), key=lambda each: (each["file"], each["line"])),
        "summaries": [summary for summary in summaries if summary.strip()],
    }
    return MergedMarks(by_hand, list(counted), notices)


def _counted(
    marks: Mapping[str, Mark], items: Sequence[ReviewItem]
) -> tuple[dict[str, Mark], list[Notice]]:
    """The marks that count, and a notice of each that was taken over.

    A finished mark counts, even for new code, until its marker changes it or another takes it over.
    """
    counted = {marker: mark for marker, mark in sorted(marks.items()) if mark["done"]}
    notices = []
    for successor, mark in list(counted.items()):
        for marker, time in mark.get("replaces", {}).items():
            if marker != successor and marker in counted and counted[marker]["time"] == time:
                gave = in_words(counted.pop(marker), items)
                message = f"{successor} took over from {marker}, who gave {gave}."
                notices.append(Notice("mark-taken-over", message))
    return counted, notices


def _obstacle(marks: Mapping[str, Mark], items: Sequence[ReviewItem], digest: str) -> Notice | None:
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
    verdicts = [[_item_score(i, mark["items"][i.name]) for i in items] for mark in marks.values()]
    if all(verdict == verdicts[0] for verdict in verdicts):
        return None
    told = ["The markers disagree:"]
    for marker, mark in marks.items():
        code = "" if mark["digest"] == digest else ", on another attempt"
        told.append(f"{marker} gave {in_words(mark, items)}{code}.")
    return Notice("markers-disagree", " ".join(told), review=True)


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


def in_words(mark: Mark, items: Sequence[ReviewItem]) -> str:
    """What a marker gave. A tick that the course file no longer has leaves the points unknown."""
    told = []
    for item in items:
        if given := mark["items"].get(item.name):
            reasons = [*given["deductions"], *(["Other points"] if given["other"] else [])]
            is_known = item.deductions.keys() >= set(given["deductions"])
            points = f" {number(_item_score(item, given)['score'] or 0)}" if is_known else ""
            told.append(f"{item.name}{points} ({'; '.join(reasons) or 'nothing off'})")
    return ", ".join(told) or "no points for today's items"


def _placed(comment: LineComment, code: Code) -> Comment:
    file, text = comment["file"], comment["text"]
    lines = code.get(file, "").removesuffix("\n").split("\n")
    line = _line_now(comment, [each.strip() for each in lines])
    if line is None:
        line, quoted = comment["line"], [comment["code"]]
        return {"file": file, "line": line, "code": quoted, "current": False, "text": text}
    quoted = lines[max(line - 1 - _LINES_BEFORE, 0) : line]
    return {"file": file, "line": line, "code": quoted, "current": True, "text": text}


def _line_now(comment: LineComment, lines: Sequence[str]) -> int | None:
    """Where the comment's line is in this code; None if it is gone, or could be one of several.

    `lineNow` in marker-rules.js follows the same rule.
    """
    found = [n for n, line in enumerate(lines, 1) if line == comment["code"].strip()]
    if "between" in comment:
        found = [n for n in found if _neighbours(lines, n) == comment["between"]]
    if comment["line"] in found:
        return comment["line"]
    return found[0] if len(found) == 1 else None


def _neighbours(lines: Sequence[str], line: int) -> list[str]:
    above, below = reversed(lines[: line - 1]), lines[line:]
    return [next(filter(None, above), ""), next(filter(None, below), "")]
