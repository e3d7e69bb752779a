"""Which failures are one problem, and which problem to fix first."""

from collections.abc import Hashable, Mapping, Sequence

from cardlab.score.model import LevelScore, Score, TestScore


def shared_by(test: TestScore) -> Hashable:
    """A key that is equal for tests that fail in the same way; None if this failure is its own."""
    place = test["location"] and (test["location"]["file"], test["location"]["line"])
    if test.get("cause"):
        return test.get("cause"), place or test["file"]
    if test["expected"] or test["actual"]:
        return None
    if place:  # an error on one line is one problem, whichever calls led to it
        return place
    said = test["message"], test["note"], test["exhibit"]
    return said if any(said) and not test["code"] else None


def first_test(tests: Sequence[TestScore], judged: Mapping[str, Hashable]) -> str | None:
    """The test that stands for a level's costliest problem. `judged` is each test's function.

    Wrong results of one function count as one problem. A rubric lists the plainest test of a
    function first, and lists the functions in the order of the work.
    """
    problems: dict[Hashable, list[TestScore]] = {}
    for test in tests:
        if test["outcome"] == "failed":
            problems.setdefault(shared_by(test) or judged[test["id"]], []).append(test)
        elif test["outcome"] == "not_started":
            problems.setdefault("not started", []).append(test)

    def weight(problem: list[TestScore]) -> tuple[bool, bool, float]:
        is_required = any(test["required"] for test in problem)
        return is_required, problem[0]["outcome"] == "failed", sum(t["max_score"] for t in problem)

    return max(problems.values(), key=weight)[0]["id"] if problems else None


def first_level(score: Score) -> str | None:
    """The level to fix first.

    That is the first with a slip, since a slip stops the program. Failing that, it is the one that
    holds back the letter, or else the one that has lost the most points.
    """
    levels = score["levels"]
    ladder = [name for name in score["kit"]["ladder"] if name in levels]
    unfinished = [name for name, level in levels.items() if _has_more_to_win(level)]
    if with_slips := [name for name in unfinished if levels[name].get("mends")]:
        return with_slips[0]
    for index, name in enumerate(ladder):
        # A level that is not handed in may not be due yet, unless a later one is there.
        has_later = any(levels[later]["status"] == "graded" for later in ladder[index + 1 :])
        is_skipped = has_later and levels[name]["status"] == "missing"
        if not levels[name]["passed"] and (name in unfinished or is_skipped):
            return name
    return min(unfinished, key=lambda name: levels[name]["score"], default=None)


def _has_more_to_win(level: LevelScore) -> bool:
    """An adjustment may have given a level with failures all that there is to win."""
    was_raised_to_full = level["automatic_score"] < level["score"] == level["max_score"]
    if was_raised_to_full and level["passed"]:
        return False
    return bool(level["fix_first"] or level.get("mends"))
