"""What the instructor's adjustments do to a final mark."""

from cardlab.course.facts import ADD_TO_FINAL, SET_FINAL, Adjustments
from cardlab.score.model import FinalMark
from cardlab.score.totals import exact_sum
from cardlab.text import number


def adjusted(final: FinalMark, adjustments: Adjustments) -> FinalMark:
    """Each adjustment is one more line of the sum. Lateness takes nothing from these lines."""
    for each in adjustments.get(SET_FINAL, ()):
        label = f"Set to {number(each['points'])} by your instructor: {each['reason']}"
        final = _with_line(final, label, exact_sum([each["points"], -final["score"]]))
        final["waiting"] = []  # No mark by hand can change a mark that is set.
    for each in adjustments.get(ADD_TO_FINAL, ()):
        final = _with_line(final, f"Adjusted by your instructor: {each['reason']}", each["points"])
    capped = min(max(final["score"], 0), final["max_score"])
    if excess := exact_sum([capped, -final["score"]]):
        final = _with_line(final, f"Capped at {number(capped)}", excess)
    return final


def without_a_score(adjustments: Adjustments, most: float) -> FinalMark | None:
    """The final mark of work that could not be graded, if the instructor has set one."""
    nothing = FinalMark(score=0, max_score=most, submitted=None, days_late=None, lines=[])
    return adjusted(nothing, adjustments) if SET_FINAL in adjustments else None


def _with_line(final: FinalMark, label: str, points: float) -> FinalMark:
    return {
        **final,
        "score": exact_sum([final["score"], points]),
        "lines": [*final["lines"], {"label": label, "points": points, "out_of": None}],
    }
