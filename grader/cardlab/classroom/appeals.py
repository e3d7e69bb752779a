"""What the instructor's adjustments do to a final mark, and the words that describe them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from cardlab.course.facts import ADD_TO_FINAL, SET_FINAL
from cardlab.report import words
from cardlab.score.model import Adjustment, FinalMark, Score
from cardlab.score.totals import exact_sum

ByLevel = Mapping[str, Sequence[Adjustment]]  # one student's


def adjusted(final: FinalMark, adjustments: ByLevel) -> FinalMark:
    """Each adjustment is one more line of the sum. Lateness takes nothing from these lines."""
    for each in adjustments.get(SET_FINAL, ()):
        label = f"Set to {words.number(each['points'])} by your instructor: {each['reason']}"
        final = _with_line(final, label, exact_sum([each["points"], -final["score"]]))
    for each in adjustments.get(ADD_TO_FINAL, ()):
        final = _with_line(final, f"Adjusted by your instructor: {each['reason']}", each["points"])
    capped = min(max(final["score"], 0), final["max_score"])
    if excess := exact_sum([capped, -final["score"]]):
        final = _with_line(final, f"Capped at {words.number(capped)}", excess)
    return final


def without_a_score(adjustments: ByLevel, most: float) -> FinalMark | None:
    """The final mark of work that could not be graded, if the instructor has set one."""
    nothing = FinalMark(score=0, max_score=most, submitted=None, days_late=None, lines=[])
    return adjusted(nothing, adjustments) if SET_FINAL in adjustments else None


def in_words(adjustments: ByLevel, score: Score | None = None) -> list[str]:
    """For the staff: each adjustment that counts, and why it may have left the letter as it was."""
    told = []
    for name, level in score["levels"].items() if score else ():
        for each in level["adjustments"]:
            told.append(f"{name} {words.signed(each['points'])}: {words.reason(each)}")
        if score and level["score"] > level["automatic_score"]:
            told += _why_no_letter(name, score)
    for each in adjustments.get(SET_FINAL, ()):
        told.append(f"Final mark set to {words.number(each['points'])}: {each['reason']}")
    for each in adjustments.get(ADD_TO_FINAL, ()):
        told.append(f"Final mark {words.signed(each['points'])}: {each['reason']}")
    return told


def _why_no_letter(name: str, score: Score) -> Iterator[str]:
    level, ladder = score["levels"][name], score["kit"]["ladder"]
    waived = {each.get("waives") for each in level["adjustments"]}
    required = (t for t in level["tests"] if t["required"] and t["outcome"] != "passed")
    barring = [f"“{test['title']}” ({test['id']})" for test in required if test["id"] not in waived]
    passed = {other for other, each in score["levels"].items() if each["passed"]}
    below = takewhile(name.__ne__, ladder) if name in ladder else ()
    if barring:
        yield f"{name} is still not passed, because it requires {' and '.join(barring)}."
    elif not level["passed"]:
        yield f"{name} is still not passed. {words.standing(level)}"
    elif unpassed := [other for other in below if other not in passed]:
        yield f"{name} is passed, but gives no letter until {unpassed[0]} is."


def _with_line(final: FinalMark, label: str, points: float) -> FinalMark:
    return {
        **final,
        "score": exact_sum([final["score"], points]),
        "lines": [*final["lines"], {"label": label, "points": points, "out_of": None}],
    }
