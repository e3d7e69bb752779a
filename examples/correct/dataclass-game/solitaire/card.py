"""One playing card."""

from __future__ import annotations

from dataclasses import dataclass, field

from rank import Rank
from suit import Suit


@dataclass(frozen=True, order=True)
class Card:
    """The dataclass writes ==, hash and the ordering, all from sort_key."""

    suit: Suit = field(compare=False)
    rank: Rank = field(compare=False)
    sort_key: tuple[int, int] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sort_key", (self.suit.value, self.rank.value))

    @property
    def colour(self) -> str:
        return "black" if self.suit in {Suit.CLUBS, Suit.SPADES} else "red"

    def __str__(self) -> str:
        return f"{self.rank!s} of {self.suit!s}"
