"""Mends a student's slips, marks the mended program, and works out what each mend costs."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from cardlab.kit.model import Level
from cardlab.marking.model import ChargedMend, Outcome
from cardlab.runtime import outline
from cardlab.runtime.mending.mend import MOST_MENDS, Mend, Suspect, applied
from cardlab.runtime.mending.search import Mends, Verdict, search

_MOST_TRIALS = 16  # for one assignment

Outcomes = Mapping[str, Mapping[str, Outcome]]  # level -> test -> outcome


@dataclass(frozen=True)
class Marked:
    """All the levels of one assignment, with some mends made."""

    outcomes: Outcomes
    ran_away: bool
    own_tests: int  # how many of the student's own tests pytest found


class Mending:
    def __init__(
        self,
        sources: Mapping[str, str],
        levels: Sequence[Level],
        mark: Callable[[Mends], Marked],
        find_suspects: Callable[[Mapping[str, str], Mapping[str, int]], list[Suspect]],
    ) -> None:
        """`levels` are all those handed in, so a mark never depends on which were asked for."""
        self._sources, self._levels = sources, levels
        self._mark, self._find_suspects = cache(mark), find_suspects
        self._judged: list[Mends] = [()]

    def best(self) -> tuple[Mends, dict[str, list[ChargedMend]]]:
        """The mends that help, and by level what each costs. No level ends below its plain mark."""
        mends = search(self._propose, cache(self._judge), _MOST_TRIALS)
        gains = self._gains(mends, ()) if mends else {}
        if not any(gain > 0 for gain in gains.values()):
            return (), {}
        charged: dict[str, list[ChargedMend]] = {}
        for mend in mends:
            level, cost = self._price(mend, mends)
            earlier = charged.setdefault(level.name, [])
            if mend.kind == "habit" and mend.about in (each.mend.about for each in earlier):
                cost = Decimal()
            unspent = max(gains[level.name], Decimal()) - sum(each.cost for each in earlier)
            earlier.append(ChargedMend(mend, min(cost, unspent)))
        return mends, charged

    def better_outcomes(self, level: Level, mends: Mends) -> Mapping[str, Outcome]:
        is_worse = self._gains(mends, ())[level.name] < 0
        return self._mark(() if is_worse else mends).outcomes[level.name]

    def _propose(self, mends: Mends) -> list[Suspect]:
        made = self._counts(mends)
        room = {f: MOST_MENDS - made[level.name] for level in self._levels for f in level.files}
        suspects = self._find_suspects(applied(self._sources, mends), room)
        return [
            suspect
            for suspect in suspects
            if max(self._counts(mends + suspect.ways[0]).values(), default=0) <= MOST_MENDS
        ]

    def _counts(self, mends: Mends) -> Counter[str]:
        """How many mends each level has. A habit counts once, and what is left out not at all."""
        distinct = {
            (self._owner(mend).name, mend.about if mend.kind == "habit" else mend)
            for mend in mends
            if mend.kind != "left-out"
        }
        return Counter(level for level, _ in distinct)

    def _judge(self, mends: Mends) -> Verdict:
        marked = self._mark(mends)
        failures = frozenset(
            f"{test} {outcome.message}"
            for tests in marked.outcomes.values()
            for test, outcome in tests.items()
            if outcome.status != "passed"
        )
        points = float(sum(self._points(mends).values()))
        earlier = max((each for each in self._judged if mends[: len(each)] == each), key=len)
        self._judged.append(mends)
        hides_a_test = marked.own_tests < self._mark(()).own_tests
        if hides_a_test or _only_breaks(self._mark(earlier).outcomes, marked.outcomes):
            points = -1  # Such a change may gain points, but it is no mend.
        return Verdict(points, failures, marked.ran_away)

    def _price(self, mend: Mend, mends: Mends) -> tuple[Level, Decimal]:
        """A mend costs slip_cost, or what its slip would lose unmended if that is less."""
        others = tuple(other for other in mends if other is not mend)
        gains = self._gains(mends, others)
        if not any(gain > 0 for gain in gains.values()):
            return self._owner(mend), Decimal()
        # Such as a slip in B's main() that only level A's second game runs into.
        gaining = [level for level in [self._owner(mend), *self._levels] if gains[level.name] > 0]
        level = gaining[0]
        cost = min(level.slip_cost, gains[level.name])
        if mend.kind == "left-out":  # it must not come cheaper than a slip that can be mended
            cost = max(cost - self._lost_in(mend, mends, level), Decimal())
        return level, cost

    def _owner(self, mend: Mend) -> Level:
        """The level that marks the function with the slip, or else the one that has its file."""
        change = mend.changes[0]
        source = applied(self._sources, [mend])[change.file]
        function = outline.definition_at(source, change.line)
        judging = [
            level
            for level in self._levels
            for test in level.criteria
            if function and test.file == change.file and function.name in test.judges
        ]
        holding = [level for level in self._levels if change.file in level.files]
        return [*judging, *holding, *self._levels][0]

    def _lost_in(self, mend: Mend, mends: Mends, level: Level) -> Decimal:
        """The points of the level's tests that fail in the code that was left out."""
        outcomes = self._mark(mends).outcomes[level.name]
        places = {test: outcomes[test.id].place for test in level.criteria}
        lost = [t for t, at in places.items() if at and (at.file, at.line) in _lines(mend)]
        return sum((test.points for test in lost), Decimal())

    def _gains(self, mends: Mends, over: Mends) -> dict[str, Decimal]:
        before = self._points(over)
        return {name: points - before[name] for name, points in self._points(mends).items()}

    def _points(self, mends: Mends) -> dict[str, Decimal]:
        outcomes = self._mark(mends).outcomes
        return {
            level.name: sum(
                (t.points for t in level.criteria if outcomes[level.name][t.id].status == "passed"),
                Decimal(),
            )
            for level in self._levels
        }


def _only_breaks(before: Outcomes, after: Outcomes) -> bool:
    """Whether a change breaks a test, and gains others only because our code now stands in."""
    changed = [
        outcome
        for level, tests in after.items()
        for test, outcome in tests.items()
        if (outcome.status == "passed") != (before[level][test].status == "passed")
    ]
    gained = [outcome for outcome in changed if outcome.status == "passed"]
    return len(gained) < len(changed) and all(outcome.rescued for outcome in gained)


def _lines(mend: Mend) -> set[tuple[str, int]]:
    return {(change.file, change.line) for change in mend.changes}
