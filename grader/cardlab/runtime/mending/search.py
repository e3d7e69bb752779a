"""Tries the suspects' mends on the tests, and keeps those that help."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable, NamedTuple

from .mend import Mend, Suspect

Mends = tuple[Mend, ...]
_MOST_RUNAWAYS = 3  # trials in which code ran away, each of which takes seconds


class Verdict(NamedTuple):
    """What the tests make of the program with some mends."""

    points: float
    failures: frozenset[str]  # what each failing test says
    ran_away: bool = False


def search(
    propose: Callable[[Mends], Sequence[Suspect]], judge: Callable[[Mends], Verdict], trials: int
) -> Mends:
    """Both functions are given the mends made so far. At most `trials` others are judged."""
    kept: Mends = ()
    suspects = list(propose(kept))
    runaways = 0
    while suspects and (current := judge(kept)).failures:
        suspect, tried = suspects.pop(0), []
        for way in suspect.ways:
            if not trials or runaways >= _MOST_RUNAWAYS:
                break
            verdict = judge(kept + way)
            trials, runaways = trials - 1, runaways + verdict.ran_away
            # A second slip may hide what the first mend gains, but the failures still change.
            moved_on = suspect.certain or suspect.name and _names(suspect.name, current)
            moved_on = moved_on and verdict.failures != current.failures
            if verdict.points > current.points or (verdict.points == current.points and moved_on):
                tried.append((verdict.points, way))
            if not verdict.failures:
                break
        if tried:
            kept += max(tried, key=lambda pair: pair[0])[1]
            suspects = list(propose(kept))
    return kept


def _names(name: str, verdict: Verdict) -> bool:
    return any(f"'{name}'" in failure for failure in verdict.failures)
