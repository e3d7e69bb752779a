"""A student as the gradebook lists them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol


class Cells(Protocol):
    """A row of a sheet."""

    @property
    def line(self) -> int: ...

    @property
    def values(self) -> list[str]: ...

    def __getitem__(self, column: int) -> str: ...


@dataclass(frozen=True, eq=False)
class Enrolled:
    """One student's row."""

    row: Cells
    name: str
    ids: frozenset[str]  # the IDs that a student may know, and write in a readme
    own_ids: Mapping[str, str]  # by platform: the id in that platform's file names
    groups: frozenset[str]  # the cells that may name the student's group, as `heading` gives them
    who: str  # for a message
