"""One playing card."""

import operator


def _comparison(op):
    def method(self, other):
        if isinstance(other, Card):
            return op(int(self), int(other))
        return NotImplemented

    return method


class Card:
    def __init__(self, suit, rank):
        self._suit = suit
        self._rank = rank

    suit = property(lambda self: self._suit)
    rank = property(lambda self: self._rank)

    def __int__(self):
        """0 for the 2 of Clubs up to 51 for the Ace of Spades."""
        return 13 * (self._suit.value - 1) + self._rank.value - 2

    def __str__(self):
        return str(self._rank) + " of " + str(self._suit)

    __hash__ = __int__
    __eq__ = _comparison(operator.eq)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)
