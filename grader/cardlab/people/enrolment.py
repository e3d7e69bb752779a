"""A student as the gradebook lists them."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Enrolled:
    """One student's row."""

    line: int  # of the export
    name: str
    ids: frozenset[str]  # the IDs that a student may know, and write in a readme
    own_ids: Mapping[str, str]  # by platform: the id in that platform's file names
    groups: frozenset[str]  # the cells that may name the student's group, as `heading` gives them
    who: str  # for a message
