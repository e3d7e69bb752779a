"""Whether one name may be a slip for another."""

from __future__ import annotations

from collections.abc import Iterable


def near(name: str, known: Iterable[str]) -> list[str]:
    """The names within a typing slip or two of `name`, the nearest first."""
    plain, most = _plain(name), 1 if len(name) <= 5 else 2
    found = {
        other: _distance(plain, _plain(other))
        for other in known
        if other != name and abs(len(_plain(other)) - len(plain)) <= most
    }
    close = sorted((other for other in found if found[other] <= most), key=found.__getitem__)
    return [other for other in close if not _has_closer_twin(other, name, close)]


def _has_closer_twin(other: str, name: str, close: list[str]) -> bool:
    """`itme` is a slip for `item` sooner than for `Item`."""
    twins = (each for each in close if _plain(each) == _plain(other) != _plain(name))
    return any(_distance(name, twin) < _distance(name, other) for twin in twins)


def _plain(name: str) -> str:
    return name.lower().replace("_", "")[:60]


def _distance(one: str, other: str, room: int = 2) -> int:
    """How many letters must be added, dropped, changed or swapped, up to just past `room`."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if not (one and other and room):
        return len(one or other) if not (one and other) else 1
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return 1 + min(_distance(*rest, room - 1) for rest in rests)
