"""Mends the slips that the failures point to. The tests may veto a mend, but never choose one."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Callable, NamedTuple

from .mend import Failure, Mends, Suspect, lines_of, mistakes_in


class Verdict(NamedTuple):
    """What the tests make of the program with some mends."""

    points: float
    failures: Collection[Failure]


Propose = Callable[[Mends], Sequence[Suspect]]
Judge = Callable[[Mends], Verdict]


def find_mends(propose: Propose, judge: Judge, trials: int) -> Mends:
    """The mends to keep. `propose` and `judge` are each given the mends made so far.

    One slip can hide another, so mending goes on for up to `trials` rounds.
    """
    kept: Mends = ()
    needed: Mends = ()  # without these Python cannot read a file
    for _ in range(trials):
        before, failures = kept, judge(kept).failures
        if not failures:
            break
        for suspect in shown(propose(kept), failures):
            if not suspect.ways or lines_of(suspect.ways[0]) & lines_of(kept[len(before) :]):
                continue  # a second slip on one line is found again in the next round
            way = suspect.ways[-1] if _crashes(suspect, kept, judge) else suspect.ways[0]
            kept += way
            if suspect.certain:
                needed += way
        if kept == before:
            break
    for mistake in reversed(mistakes_in(mend for mend in kept if mend not in needed)):
        others = tuple(mend for mend in kept if mend not in mistake)
        if judge(others).points >= judge(kept).points:
            kept = others
    return kept


def shown(suspects: Sequence[Suspect], failures: Collection[Failure]) -> list[Suspect]:
    """The suspects that some failure points to."""
    return [each for each in suspects if any(map(each.is_shown_by, failures))]


def _crashes(suspect: Suspect, earlier: Mends, judge: Judge) -> bool:
    """Whether a line that could be read in another way raises a TypeError as it was read."""
    if len(suspect.ways) == 1:
        return False
    sure = lines_of(mend for mend in suspect.ways[1] if mend.kind != "left-out")
    doubtful = lines_of(suspect.ways[0]) - sure
    failures = judge(earlier + suspect.ways[0]).failures
    return any(each.line in doubtful and "TypeError" in each.error for each in failures)
