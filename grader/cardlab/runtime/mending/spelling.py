"""Finds the names that may be misspellings of a name, for mends and for advice."""

from __future__ import annotations

from collections.abc import Iterable

# For advice, these limit the edits between two names. The letters of both names count.
_EDITS_PER_LETTER, _MOST_EDITS = 0.18, 4


def near(name: str, known: Iterable[str], for_advice: bool = False) -> list[str]:
    """The `known` names that are a few edits from `name`, the nearest first.

    The tests weed out a wrong mend, so a mend may take any name within one or two edits. Nothing
    weeds out wrong advice, so there a changed letter counts as two edits, and only longer names
    are allowed more: `loop` is not taken for `look`, but `add_an_item` is for `add_item`.
    """
    plain, distances = _plain(name), {}
    for other in known:
        letters, most = _plain(other), 1 if len(name) <= 5 else 2
        if for_advice:
            most = min(int(_EDITS_PER_LETTER * (len(plain) + len(letters))), _MOST_EDITS)
        if other != name and abs(len(letters) - len(plain)) <= most:
            distance = _distance(plain, letters, most, may_change=not for_advice)
            if distance <= most:
                distances[other] = distance
    close = sorted(distances, key=distances.__getitem__)
    return [other for other in close if not _has_closer_twin(other, name, close)]


def _has_closer_twin(other: str, name: str, close: list[str]) -> bool:
    """Twins differ only in capitals and underscores: `itme` is closer to `item` than to `Item`."""
    twins = (each for each in close if _plain(each) == _plain(other) != _plain(name))
    return any(_distance(name, twin) < _distance(name, other) for twin in twins)


def _plain(name: str) -> str:
    return name.lower().replace("_", "")[:60]


def _distance(one: str, other: str, most: int = 2, may_change: bool = True) -> int:
    """How many letters must be added, dropped, swapped or changed. Counting stops past `most`."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if not (one and other):
        return len(one or other)
    if not most:
        return 1
    rests = [(one[1:], other), (one, other[1:])]
    if may_change:
        rests.append((one[1:], other[1:]))
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return 1 + min(_distance(*rest, most - 1, may_change) for rest in rests)
