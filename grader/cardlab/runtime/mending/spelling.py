"""Finds the names that may be misspellings of a name, for mends and for advice."""

from __future__ import annotations

import re
from collections.abc import Iterable

# For advice, these limit the edits between two names. The letters of both names count.
_EDITS_PER_LETTER, _MOST_EDITS = 0.18, 4


def meant_by(name: str, known: Iterable[str]) -> str | None:
    """The `known` name that is nearer to `name` than every other, if it is a slip of typing."""
    close = near(name, known)
    distances = [(_distance(_plain(name), _plain(each)), _distance(name, each)) for each in close]
    return close[0] if distances and distances.count(distances[0]) == 1 else None


def near(name: str, known: Iterable[str], for_advice: bool = False) -> list[str]:
    """The `known` names that are a few edits from `name`, the nearest first.

    Capitals and underscores are free. A changed letter often makes another word, so it counts as
    two edits unless the name is long: `loop` is not taken for `look`, nor `c5` for `c4`. Advice
    changes no mark, so it allows long names more: `add_an_item` is taken for `add_item`.
    """
    plain, distances = _plain(name), {}
    for other in known:
        letters = _plain(other)
        longer = max(len(plain), len(letters))
        most = _edits_allowed(longer)
        if for_advice:
            most = min(int(_EDITS_PER_LETTER * (len(plain) + len(letters))), _MOST_EDITS)
        elif re.findall(r"\d", name) != re.findall(r"\d", other):
            continue
        if other != name and abs(len(letters) - len(plain)) <= most:
            distance = _distance(plain, letters, most, may_change=not for_advice and longer > 5)
            if distance <= most:
                distances[other] = distance, _distance(name, other)
    return sorted(distances, key=distances.__getitem__)


def is_one_slip_from(word: str, other: str) -> bool:
    """Whether one letter is added, dropped or swapped."""
    return _distance(word, other, most=1, may_change=False) == 1


def _edits_allowed(letters: int) -> int:
    if letters < 3:
        return 0
    return 1 if letters < 8 else 2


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
