"""Ranking pairs of programs against what is usual in their class."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cardlab.report.listing import Code
from cardlab.similarity.fingerprints import Fingerprints, Hashes, all_hashes, fingerprints
from cardlab.similarity.model import STANDS_OUT, ComparedProgram, Pair

_CLOSEST = 20  # matches kept for each student, among classmates and again among other sources
_FEWEST_FINGERPRINTS = 40  # a program with fewer is too short to be evidence of copying
_SHORT = 250  # fingerprints, or about 30 lines; honest programs below this are often the same


class Comparer:
    """Compares programs that began from the `given` code. Each file is fingerprinted only once."""

    def __init__(self, given: Code) -> None:
        self.given = given
        self._known: dict[str, Fingerprints] = {}
        self._starter = all_hashes(map(self.fingerprints, given.values()))

    def fingerprints(self, text: str) -> Fingerprints:
        if text not in self._known:
            self._known[text] = fingerprints(text)
        return self._known[text]

    def own_hashes(self, code: Code, folder: str = "") -> Hashes:
        """The fingerprints of the files under `folder`, without the starter's."""
        texts = (text for path, text in code.items() if path.startswith(folder))
        return np.setdiff1d(all_hashes(map(self.fingerprints, texts)), self._starter)

    def pairs(self, programs: Sequence[ComparedProgram], assignments: Sequence[str]) -> list[Pair]:
        """The closest pairs, highest score first. Each is scored on its most alike assignment."""
        by_assignment = np.array([self._scores(programs, name) for name in assignments])
        scores, where = by_assignment.max(axis=0), by_assignment.argmax(axis=0)
        in_class = np.array([program.in_class for program in programs])
        kept = set()
        for one in np.flatnonzero(in_class).tolist():
            closest = np.argsort(-scores[one], kind="stable")
            closest = closest[closest != one]
            for other in closest[in_class[closest]][:_CLOSEST]:
                kept.add((min(one, other), max(one, other)))
            kept |= {(one, other) for other in closest[~in_class[closest]][:_CLOSEST]}
        pairs = [
            Pair(programs[a].key, programs[b].key, float(scores[a, b]), assignments[where[a, b]])
            for a, b in sorted(kept)
        ]
        return sorted(pairs, key=lambda pair: -pair.score)

    def _scores(self, programs: Sequence[ComparedProgram], assignment: str) -> NDArray[np.float64]:
        """A score for each pair of programs.

        The class's median pair scores 0, a pair far outside the class's spread scores STANDS_OUT,
        and identical programs score 1 unless they are short.
        """
        hashes = [self.own_hashes(program.code, f"{assignment}/") for program in programs]
        written = np.array([len(own) >= _FEWEST_FINGERPRINTS for own in hashes])
        both_written = np.outer(written, written)
        if written.sum() < 2:
            return np.zeros(both_written.shape)
        overlaps = _overlaps(hashes) * both_written
        low, middle, high = np.percentile(overlaps[np.triu(both_written, 1)], [25, 50, 75])
        students = written & np.array([program.in_class for program in programs])
        far = max(high + 3 * (high - low), _unusually_close(overlaps[np.ix_(students, students)]))
        # The bounds matter in a very varied class, and in one where most have copied one source.
        usual, unusual = min(middle, 0.4), np.clip(far, 0.45, 0.8)
        return np.asarray(np.interp(overlaps, [usual, unusual, 1], [0, STANDS_OUT, 1]).round(3))


def _unusually_close(overlaps: NDArray[np.float64]) -> float:
    """An overlap well above what a usual student has with their closest classmate.

    In a large class nearly everyone is close to someone by chance, although most pairs are not.
    """
    if len(overlaps) < 2:
        return 0
    closest = (overlaps - np.diag(overlaps.diagonal())).max(axis=1)
    low, middle = np.percentile(closest, [25, 50])
    return float(middle + 2 * (middle - low))


def _overlaps(hashes: Sequence[Hashes]) -> NDArray[np.float64]:
    """For each pair, how much of the shorter program is in the other. Rare code counts most."""
    holders = defaultdict(list)
    for program, own in enumerate(hashes):
        for value in own.tolist():
            holders[value].append(program)
    shared = np.zeros((len(hashes), len(hashes)))
    for group, count in Counter(map(tuple, holders.values())).items():
        shared[np.ix_(group, group)] += count * np.log((len(hashes) + 1) / len(group))
    sizes = shared.diagonal()
    # A barely started program would fit inside many honest ones, so it is taken to be longer.
    sizes = np.maximum(sizes, np.median(sizes[sizes > 0]) / 3)
    # A short program is scored as if a quarter of what it lacks were rare code that is not shared.
    lacking = np.maximum(_SHORT - np.array([len(own) for own in hashes]), 0)
    sizes += lacking / 4 * np.log((len(hashes) + 1) / 2)
    return np.asarray(shared / np.minimum.outer(sizes, sizes))
