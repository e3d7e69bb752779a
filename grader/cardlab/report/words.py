"""What the terminal, the page and Gradescope all say in the same way."""

from collections.abc import Hashable

from cardlab.course.final import rounded
from cardlab.score.model import Adjustment, FinalMark, LevelScore, MendScore, Score, TestScore
from cardlab.score.problems import first_level, shared_by
from cardlab.text import number as number


def signed(value: float) -> str:
    return number(value) if value < 0 else f"+{number(value)}"


def who(score: Score) -> str:
    """The student as their readme names them, or else the submission."""
    name, student_id = score["student"]["name"], score["student"]["id"]
    name = name or score["submission"]["name"]
    return f"{name} ({student_id})" if student_id else name


def verdict(level: LevelScore) -> str:
    if level["passed"]:
        return "passed, marked by hand" if level["status"] == "missing" else "passed"
    if level["status"] == "missing":
        return "marked by hand" if level["score"] else "not handed in"
    if {test["outcome"] for test in level["tests"]} == {"not_started"}:
        return "not started"
    return "a required check fails" if level["score"] >= level["pass_mark"] else "not passed yet"


def fix_first(level: LevelScore) -> TestScore | None:
    return next((test for test in level["tests"] if test["id"] == level["fix_first"]), None)


def in_order_to_fix(score: Score) -> list[tuple[str, LevelScore]]:
    """The levels, with the one to fix first in front."""
    first = first_level(score)
    return sorted(score["levels"].items(), key=lambda item: item[0] != first)


def boxes(score: Score) -> dict[str, list[list[TestScore]]]:
    """Each level's problems, as the groups of tests that share a box on the feedback page.

    A group that has the same cause as one in an earlier level joins that level's box.
    """
    by_level: dict[str, list[list[TestScore]]] = {}
    earlier: dict[Hashable, list[TestScore]] = {}
    for name, level in in_order_to_fix(score):
        by_level[name] = []
        for group in problems(level):
            shared = group[0]["outcome"] == "failed" and shared_by(group[0])
            if shared and shared in earlier:
                earlier[shared] += [{**test, "title": f"{name}: {test['title']}"} for test in group]
            else:
                by_level[name].append(group)
                earlier[shared] = group
    return by_level


def problems(level: LevelScore) -> list[list[TestScore]]:
    """The test to fix first, then the other failures. Tests that say the same are grouped."""
    first = fix_first(level)
    failed = [test for test in level["tests"] if test["outcome"] == "failed" and test is not first]
    return _grouped([first, *failed] if first else failed)


def remarks(level: LevelScore) -> list[list[TestScore]]:
    """The passed tests that have a note or an exhibit. Tests that say the same are grouped."""
    passed = [test for test in level["tests"] if test["outcome"] == "passed"]
    return _grouped([test for test in passed if test["note"] or test["exhibit"]])


def _grouped(tests: list[TestScore]) -> list[list[TestScore]]:
    groups: dict[Hashable, list[TestScore]] = {}
    for test in tests:
        groups.setdefault(shared_by(test) or test["id"], []).append(test)
    return list(groups.values())


def standing(level: LevelScore) -> str:
    """The level's points and what they mean, in a sentence or two."""
    points = f"{number(level['score'])} of {number(level['max_score'])} points"
    if level["passed"] or (level["status"] == "missing" and level["score"]):
        return f"{points}: {verdict(level)}."
    if level["score"] >= level["pass_mark"] and level["status"] == "graded":
        return f"{points}. That is enough, but a check that this level requires has not passed yet."
    return f"{points}: {verdict(level)}. The pass mark is {number(level['pass_mark'])}."


def reason(adjustment: Adjustment) -> str:
    if "waives" not in adjustment:
        return adjustment["reason"]
    title = adjustment.get("title", adjustment["waives"])
    also = ", and so is what its mend cost" if adjustment.get("refund") else ""
    return f"The check “{title}” is waived{also}: {adjustment['reason']}"


def final_to_show(score: Score) -> FinalMark | None:
    """The final mark, unless its sum would only repeat the levels' scores."""
    final = score.get("final") or score.get("provisional")
    levels = [(level["score"], level["max_score"]) for level in score["levels"].values()]
    repeats = final and [(line["points"], line["out_of"]) for line in final["lines"]] == levels
    return None if repeats else final


def out_of(final: FinalMark) -> str:
    return f"{number(rounded(final['score']))} of {number(final['max_score'])}"


def letter(score: Score) -> str:
    """The letter grade in words, or nothing if none of the graded levels gives a letter."""
    if not score["levels"].keys() & score["kit"]["ladder"]:
        return ""
    return f"letter {score['letter']}" if score["letter"] else "no letter"


def mend_in_full(mend: MendScore) -> str:
    lines = [mend["about"]]
    for change in mend["changes"][:3]:
        lines += [f"In your {change['file']}, line {change['line']}:", change["before"]]
        lines += ["was marked as:", change["after"]]
    return "\n".join(lines)
