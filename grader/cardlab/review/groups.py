"""Which saved marks are a group's, when its members may have changed since it was marked.

Work is marked under a key that names everyone who handed it in, such as "ann" or "ann+bo".
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from cardlab.review.saved import Mark, SavedMark

_AND = "+"  # No student's key holds this character.


def work_keys(leaders: Mapping[str, str]) -> dict[str, str]:
    """The key of each student's work. Students who have the same leader are one group."""
    groups = defaultdict(list)
    for student in sorted(leaders):
        groups[leaders[student]].append(student)
    return {student: _AND.join(groups[leader]) for student, leader in leaders.items()}


@cache
def members(key: str) -> frozenset[str]:
    return frozenset(key.split(_AND))


def is_same_group(key: str, other: str) -> bool:
    """A group stays the same group when it only gains members, or only loses some."""
    return members(key) <= members(other) or members(other) <= members(key)


def marks_for(
    key: str,
    digest: str,
    saved: Sequence[SavedMark],
    groups: Collection[str],
    attempts_compete: bool = False,
) -> dict[str, Mark]:
    """Each marker's mark of the work that has this key, and whose code has this digest.

    `groups` holds the keys of past groups. A student who joined a group after it was marked is not
    named in the mark's key, and so is given a former partner's mark of the very same code.

    Where `attempts_compete`, an attempt that was marked is not given the marks of later ones.
    """
    own = members(key)
    partners = own.union(*(members(group) for group in groups if own & members(group)))
    related = [each for each in saved if partners & members(each.key)]
    of_this_code = [each for each in related if each.mark["digest"] == digest]
    current = [each for each in of_this_code if own & members(each.key)] or of_this_code
    of_this_group = [each for each in related if is_same_group(key, each.key)]
    in_order = [each.mark["digest"] for each in of_this_group]
    if attempts_compete and digest in in_order:
        so_far = in_order[: in_order.index(digest)]
        of_this_group = [each for each in of_this_group if each.mark["digest"] in so_far]
    # `saved` is oldest first, so a marker's latest mark wins, and one of this code wins over any.
    return {each.marker: each.mark for each in (*of_this_group, *current)}
