"""Mends a student's slips, marks the mended program, and works out what each mistake costs."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache

from cardlab.kit.model import Criterion, Level
from cardlab.marking.model import ChargedMend, Outcome, Outcomes
from cardlab.runtime import outline
from cardlab.runtime.mending.mend import (
    MOST_MENDS,
    Failure,
    Mend,
    Mends,
    Suspect,
    applied,
    lines_of,
    mistakes_in,
    together,
)
from cardlab.runtime.mending.trying import Verdict, find_mends, shown

_MOST_ROUNDS = 8
_OF_THE_COPY = "This is the result of the mended copy, and not of your files as they are."


class Mender:
    def __init__(
        self,
        sources: Mapping[str, str],
        levels: Sequence[Level],
        mark: Callable[[Mends], Outcomes],
        find_suspects: Callable[[Mapping[str, str], Mapping[str, int]], list[Suspect]],
    ) -> None:
        """`levels` are all those handed in, so a mark never depends on which were asked for."""
        self._sources, self._levels = sources, levels
        self._mark, self._find_suspects = cache(mark), find_suspects
        self._suspects = cache(self._search)
        self.limits: list[str] = []  # a sentence for each limit that kept a slip from being mended

    def best(self) -> tuple[Mends, dict[str, list[ChargedMend]]]:
        """The mends that help, and by level what they cost. No level ends below its plain mark."""
        if not self._suspects(()):  # Then the levels that were not asked for need no marking.
            return (), {}
        mends = find_mends(self._propose, self._judge, _MOST_ROUNDS)
        gains = self._gains(mends, ()) if mends else {}
        if not any(gain > 0 for gain in gains.values()):
            return (), {}
        charged: dict[str, list[ChargedMend]] = {}
        for mistake in mistakes_in(mends):
            level, cost, tests = self._price(mistake, mends)
            earlier = charged.setdefault(level.name, [])
            unspent = max(gains[level.name], Decimal()) - sum(each.cost for each in earlier)
            mend = together(mistake, self._sources, applied(self._sources, mends))
            earlier.append(ChargedMend(mend, min(cost, unspent), tests))
        return mends, charged

    def better_outcomes(self, level: Level, mends: Mends) -> Mapping[str, Outcome]:
        """The mended copy's outcomes, unless they are worse. Each new failure gets a note."""
        plain = self._mark(()).get(level.name, {})
        if self._gains(mends, ())[level.name] < 0:
            return plain
        outcomes = dict(self._mark(mends)[level.name])
        for test, outcome in outcomes.items():
            if outcome.status == "failed" and outcome != plain[test]:
                outcomes[test] = replace(outcome, note=f"{_OF_THE_COPY} {outcome.note}".strip())
        return outcomes

    def _search(self, mends: Mends) -> list[Suspect]:
        made = self._counts(mends)
        room = {f: MOST_MENDS - made[level.name] for level in self._levels for f in level.files}
        return self._find_suspects(applied(self._sources, mends), room)

    def _propose(self, mends: Mends) -> list[Suspect]:
        allowed, self.limits = [], []
        for suspect in shown(self._suspects(mends), self._judge(mends).failures):
            if not suspect.ways:
                if suspect.limit:
                    self.limits.append(suspect.limit)
            elif max(self._counts(mends + suspect.ways[0]).values(), default=0) <= MOST_MENDS:
                allowed.append(suspect)
                mends += suspect.ways[0]
            else:
                change = suspect.ways[0][0].changes[0]
                self.limits.append(
                    f"Line {change.line} of {change.file} was not mended, because a level has at "
                    f"most {MOST_MENDS} different slips mended."
                )
        return allowed

    def _counts(self, mends: Mends) -> Counter[str]:
        """How many mistakes each level has mended. What is left out does not count."""
        first_ones = (mistake[0] for mistake in mistakes_in(mends))
        return Counter(self._owner(mend).name for mend in first_ones if mend.kind != "left-out")

    def _judge(self, mends: Mends) -> Verdict:
        outcomes = self._mark(mends)
        failures = [
            _failure(test, outcome)
            for level in self._levels
            for test in level.criteria
            if (outcome := outcomes[level.name][test.id]).status != "passed"
        ]
        return Verdict(float(sum(self._points(mends).values())), failures)

    def _price(self, mistake: Mends, mends: Mends) -> tuple[Level, Decimal, tuple[str, ...]]:
        """The level that pays, the cost, and the tests that the mistake would fail there.

        A mistake costs slip_cost, or what it would lose unmended if that is less.
        """
        others = tuple(mend for mend in mends if mend not in mistake)
        gains, owners = self._gains(mends, others), [self._owner(mend) for mend in mistake]
        # A slip may lie in one level's function, on a path that only another level's tests take.
        levels = sorted(self._levels, key=lambda level: level not in owners)
        level = next((level for level in levels if gains[level.name] > 0), None)
        if not level:
            return owners[0], Decimal(), ()
        cost = min(level.slip_cost, gains[level.name])
        if mistake[0].kind == "left-out":  # it must not come cheaper than a slip that is mended
            cost = max(cost - self._lost_in(mistake, mends, level), Decimal())
        unmended = self._passed(others, level)
        return level, cost, tuple(t.id for t in self._passed(mends, level) if t not in unmended)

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
        return (judging or holding or self._levels)[0]

    def _lost_in(self, left_out: Mends, mends: Mends, level: Level) -> Decimal:
        """The points of the level's tests that fail in the code that was left out."""
        outcomes = self._mark(mends)[level.name]
        places = {test: outcomes[test.id].place for test in level.criteria}
        lost = [t for t, at in places.items() if at and (at.file, at.line) in lines_of(left_out)]
        return sum((test.points for test in lost), Decimal())

    def _gains(self, mends: Mends, over: Mends) -> dict[str, Decimal]:
        before = self._points(over)
        return {name: points - before[name] for name, points in self._points(mends).items()}

    def _points(self, mends: Mends) -> dict[str, Decimal]:
        return {
            level.name: sum((test.points for test in self._passed(mends, level)), Decimal())
            for level in self._levels
        }

    def _passed(self, mends: Mends, level: Level) -> list[Criterion]:
        outcomes = self._mark(mends)[level.name]
        return [test for test in level.criteria if outcomes[test.id].status == "passed"]


def _failure(test: Criterion, outcome: Outcome) -> Failure:
    said = Failure(test.file, tuple(test.judges), f"{outcome.message}\n{outcome.actual}")
    return said.with_trouble(outcome.trouble) if outcome.trouble else said
