"""A score as Gradescope's results.json."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from cardlab.course.facts import Attempt, Facts
from cardlab.course.final import mark
from cardlab.course.model import Course
from cardlab.notice import Notice
from cardlab.publish.gradescope.plan import VISIBILITY, Plan
from cardlab.report import words
from cardlab.report.reveal import revealed
from cardlab.runtime.recording.trace import Row, lines_of
from cardlab.score.model import FinalMark, LevelScore, Score, TestScore
from cardlab.score.problems import first_level
from cardlab.text import printable

Result = dict[str, Any]

_DECIMALS = 4


def unusable(reason: str) -> Result:
    return _result(
        0, [f"Nothing was graded: {reason}", "Please upload your work again."], graded=False
    )


def full_marks(score: Score, plan: Plan, assignment_total: float | None) -> float:
    """What a perfect final mark is worth on Gradescope, including the items marked by hand."""
    final = _final(score)
    if not plan.points:
        return assignment_total or final["max_score"]
    # --points gives the worth of the levels alone, so the items marked by hand come on top.
    levels = sum(line["out_of"] or 0 for line in final["lines"][: len(score["levels"])])
    return plan.points * (final["max_score"] / levels) if levels else plan.points


def graded(
    score: Score,
    upload_notices: Sequence[Notice],
    plan: Plan,
    points: float,
    uploaded: Score | None = None,
) -> Result:
    """The result for work that was graded, scaled so that a perfect final mark is `points`.

    `uploaded` is the score of the upload alone, if `score` keeps levels of earlier uploads.
    """
    final = _final(score)
    scale = points / (final["max_score"] or 1)
    shown = revealed(score, plan.feedback)
    entries = [_entry("Summary", _summary(shown, upload_notices, points))]
    # The final mark's first lines are the levels, in order, and say what each is worth.
    for (name, level), line in zip(shown["levels"].items(), final["lines"], strict=False):
        level_scale = scale * (line["out_of"] or 0) / level["max_score"]
        entries += _level_entries(name, level, level_scale, is_first=name == first_level(shown))
    # Students see these lines at once, so nothing in them comes from running their code.
    lines = []
    for name, level in (uploaded or score)["levels"].items():
        found = "no files found" if level["status"] == "missing" else "files found"
        lines.append(f"{name}: {level['title']}: {found}.")
    lines += [notice.message for notice in upload_notices]
    lines.append(f"Your results appear {VISIBILITY[plan.visibility]}.")
    result = _result(round(final["score"] * scale, _DECIMALS), lines, graded=True)
    return result | {"tests": [entry | {"visibility": plan.visibility} for entry in entries]}


def _final(score: Score) -> FinalMark:
    """Without a course file, the final mark is the plain sum of the levels' scores."""
    return score.get("final") or mark(Facts([Attempt(score)]), Course()).report()["final"]


def _result(points: float, lines: Sequence[str], graded: bool) -> Result:
    return {
        "score": points,
        "output": printable("\n".join(lines)),
        "output_format": "text",  # Gradescope's default would render HTML that a student wrote.
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"graded": graded},
    }


def _summary(score: Score, already_shown: Sequence[Notice], points: float) -> str:
    total = f"{words.number(score['score'])} of {words.number(score['max_score'])} points"
    lines = [", ".join(filter(None, [total, words.letter(score)])) + "."]
    if final := words.final_to_show(score):
        sums = [
            f"{each['label']} counts {words.number(each['points'])}." for each in final["lines"]
        ]
        lines = [f"Final mark: {words.out_of(final)}.", *sums, f"The levels' scores: {lines[0]}"]
    if "final" in score:
        lines += [f"{date['label']}: {date['when']}." for date in score["final"].get("dates", ())]
    if "final" in score and not score["final"]["submitted"]:
        lines.append("Gradescope gave no time for this upload, so it does not count as late.")
    if points != (final or score)["max_score"]:
        lines.append(f"On Gradescope, full marks are scaled to {words.number(points)}.")
    known = {notice.message for notice in already_shown}
    lines += [notice["message"] for notice in score["notices"] if notice["message"] not in known]
    return "\n".join(lines)


def _level_entries(name: str, level: LevelScore, scale: float, is_first: bool) -> Iterator[Result]:
    """A heading, then the mends, then the tests. `is_first` marks the level to fix first."""
    lead = "(fix this first) " if is_first else ""  # Only the first entry below the heading has it.
    standing = f"{words.standing(level)} {level.get('kept', '')}".strip()
    heading = _entry(f"{name}: {level['title']}", standing, level["passed"])
    # The entries must add up to the level's score, so the heading has the points if no test shows.
    yield heading if level["tests"] else heading | _points(level, scale)
    for mend in level.get("mends", ()):
        cost = round(mend["cost"] * scale, _DECIMALS)
        entry = _entry(f"{name}: {lead}mended before marking", words.mend_in_full(mend), False)
        lead = ""
        yield entry | {"score": -cost, "max_score": 0}
    for test in sorted(level["tests"], key=lambda test: test["id"] != level["fix_first"]):
        title, passed = f"{name}: {lead}{test['title']}", test["outcome"] == "passed"
        yield _entry(title, _feedback(test), passed) | _points(test, scale)
        lead = ""


def _entry(name: str, output: str, passed: bool = True) -> Result:
    return {
        "name": printable(name),
        "name_format": "text",
        "output": printable(output),
        "output_format": "text",
        "status": "passed" if passed else "failed",
    }


def _points(part: LevelScore | TestScore, scale: float) -> Result:
    return {
        "score": round(part["score"] * scale, _DECIMALS),
        "max_score": round(part["max_score"] * scale, _DECIMALS),
    }


def _feedback(test: TestScore) -> str:
    place = test["location"]
    parts = [
        f"Likely cause: {test['cause']}" if test.get("cause") else "",
        test["message"] or ("Not started yet." if test["outcome"] == "not_started" else ""),
    ]
    if test["required"] and test["outcome"] != "passed":
        parts.append("This check is needed to pass the level.")
    if test["expected"] or test["actual"]:
        parts += [_quoted("Expected", test["expected"]), _quoted("Your code gave", test["actual"])]
    parts.append(test.get("difference", ""))
    if trace := test.get("trace"):
        rows = [Row(**row) for row in trace["rows"]]
        parts.append(_quoted(trace["title"].removesuffix(":"), "\n".join(lines_of(rows))))
    if place:
        parts.append(_quoted(f"In your {place['file']}, line {place['line']}", place["text"]))
    use = (
        "Where the test failed"
        if test.get("excerpt")
        else "To see it yourself, paste this into Python"
    )
    parts += [
        test["code"] and f"{use}:\n{test['code']}",
        test["exhibit"] and _quoted(f"From your {test['file']}", test["exhibit"]),
        test["note"] and f"Note: {test['note']}",
        test["hint"] and f"Hint: {test['hint']}",
    ]
    return "\n\n".join(filter(None, parts))


def _quoted(label: str, text: str) -> str:
    return f"{label}:\n{textwrap.indent(text or '(nothing)', '    ')}"
