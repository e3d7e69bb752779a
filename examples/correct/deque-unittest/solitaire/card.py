"""One playing card."""

from functools import total_ordering


@total_ordering
class Card:
    """A card. total_ordering works out <=, > and >= from < and ==."""

    def __init__(self, suit, rank):
        self.suit = suit
        self.rank = rank

    def __str__(self):
        return f"{self.rank!s} of {self.suit!s}"

    __repr__ = __str__

    def __eq__(self, other):
        if not isinstance(other, Card):
            return NotImplemented
        return (self.suit, self.rank) == (other.suit, other.rank)

    def __hash__(self):
        return hash((self.suit, self.rank))

    def __lt__(self, other):
        if not isinstance(other, Card):
            return NotImplemented
        if self.suit is other.suit:
            return self.rank.value < other.rank.value
        return self.suit.value < other.suit.value
