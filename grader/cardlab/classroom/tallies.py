"""How the class did on each level and test, and which mistakes its students share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cardlab.kit.model import Level
from cardlab.people.model import Submitter
from cardlab.score.model import Score
from cardlab.score.totals import waived_tests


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
    is_named: bool = False  # It is a slip or a known cause, and not only a check that failed.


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
            slip = Mistake(student, name, f"mend-{place}", lines[:300], hint="", is_named=True)
            tally.causes.setdefault(mend["about"], {}).setdefault(student.key, slip)
        waived = waived_tests(level)
        for test in level["tests"]:
            counts = tally.tests.setdefault(test["id"], TestTally(name, test["title"]))
            counts.outcomes[test["outcome"]] += 1
            if test["outcome"] == "failed" and test["id"] not in waived:
                cause, message = test.get("cause"), test["message"][:300]
                failure = Mistake(student, name, test["id"], message, test["hint"], bool(cause))
                tally.causes.setdefault(cause or test["title"], {}).setdefault(student.key, failure)
                if test["id"] == level["fix_first"]:
                    counts.first_for.append(student)
                    counts.messages[failure.message] += 1
                    counts.hint = counts.hint or failure.hint


@dataclass
class Topic:
    """A mistake to reteach, with one failure of each student who made it."""

    title: str
    failures: list[Mistake]
    also_failed: list[str] = field(default_factory=list)  # titles of checks that failed with it


def topics(tallies: Mapping[str, LevelTally], levels: Sequence[Level]) -> list[Topic]:
    """The class's mistakes, most students first.

    One mistake often fails several checks. So a check joins another topic when just the same
    students failed both, in the same function. A mistake that has a name is always its own topic.
    """
    causes: dict[str, dict[str, Mistake]] = {}
    for tally in tallies.values():
        for cause, failures in tally.causes.items():
            causes[cause] = failures | causes.get(cause, {})
    judged = {
        (level.name, test.id): (test.file, test.judges)
        for level in levels
        for test in level.criteria
        if test.judges
    }
    found = [Topic(cause, list(failures.values())) for cause, failures in causes.items()]
    first_at: dict[object, Topic] = {}
    distinct = []
    for topic in sorted(found, key=lambda topic: not topic.failures[0].is_named):
        places = frozenset(
            (each.student.key, each.level, judged.get((each.level, each.anchor), each.anchor))
            for each in topic.failures
        )
        first = first_at.setdefault(places, topic)
        if first is topic or topic.failures[0].is_named:
            distinct.append(topic)
        else:
            first.also_failed.append(topic.title)
    return sorted(distinct, key=lambda topic: -len(topic.failures))
