"""How the class did on each level and test, and which mistakes its students share."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from cardlab.people.model import Submitter
from cardlab.score.model import Score


@dataclass
class TestTally:
    level: str
    title: str
    outcomes: Counter[str] = field(default_factory=Counter)
    # Only scripts written for version 0.1 read these. They count those who must fix this first.
    first_for: list[Submitter] = field(default_factory=list)
    messages: Counter[str] = field(default_factory=Counter)
    hint: str = ""


@dataclass
class Mistake:
    """One student's failed test, or a slip that was mended before their work was marked."""

    student: Submitter
    level: str
    anchor: str  # its name on the student's page
    message: str
    hint: str


@dataclass
class LevelTally:
    handed_in: list[float] = field(default_factory=list)
    passed: int = 0
    missing: int = 0
    tests: dict[str, TestTally] = field(default_factory=dict)
    # By named cause, or by the title of a test that has none, and then by student's key.
    causes: dict[str, dict[str, Mistake]] = field(default_factory=dict)


def count(tallies: Mapping[str, LevelTally], student: Submitter, score: Score) -> None:
    """Add one student's score to the tallies."""
    for name, level in score["levels"].items():
        tally = tallies[name]
        tally.passed += level["passed"]
        if level["status"] == "missing":
            tally.missing += 1
        else:
            tally.handed_in.append(level["score"])
        for place, mend in enumerate(level.get("mends", ()), 1):
            lines = "\n".join(change["before"].strip() for change in mend["changes"][:3])
            slip = Mistake(student, name, f"mend-{place}", lines[:300], hint="")
            tally.causes.setdefault(mend["about"], {}).setdefault(student.key, slip)
        for test in level["tests"]:
            counts = tally.tests.setdefault(test["id"], TestTally(name, test["title"]))
            counts.outcomes[test["outcome"]] += 1
            if test["outcome"] == "failed":
                failure = Mistake(student, name, test["id"], test["message"][:300], test["hint"])
                cause = test.get("cause") or test["title"]
                tally.causes.setdefault(cause, {}).setdefault(student.key, failure)
                if test["id"] == level["fix_first"]:
                    counts.first_for.append(student)
                    counts.messages[failure.message] += 1
                    counts.hint = counts.hint or failure.hint
