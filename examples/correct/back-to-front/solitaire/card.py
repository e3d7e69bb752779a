"""One playing card."""

from suit import Suit


class Card:
    __slots__ = ("rank", "suit")

    def __init__(self, suit, rank):
        self.suit = suit
        self.rank = rank

    def _compare(self, other):
        """Like compareTo in Java: negative, zero or positive."""
        return (self.suit.value - other.suit.value) or (self.rank.value - other.rank.value)

    def _is_red(self):
        return self.suit in (Suit.DIAMONDS, Suit.HEARTS)

    def __str__(self):
        return " of ".join([str(self.rank), str(self.suit)])

    def __eq__(self, other):
        return type(other) is Card and self._compare(other) == 0

    def __hash__(self):
        return hash(str(self))

    def __lt__(self, other):
        return self._compare(other) < 0

    def __le__(self, other):
        return self._compare(other) <= 0

    def __gt__(self, other):
        return self._compare(other) > 0

    def __ge__(self, other):
        return self._compare(other) >= 0
