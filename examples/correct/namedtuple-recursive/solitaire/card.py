"""One playing card, as a namedtuple."""

from collections import namedtuple


def key(card):
    return card.suit.value, card.rank.value


class Card(namedtuple("Card", "suit rank")):
    __slots__ = ()

    def __str__(self):
        return " of ".join(map(str, reversed(self)))

    # A plain tuple would count as equal to a card, so == and != are both replaced.
    def __eq__(self, other):
        return isinstance(other, Card) and key(self) == key(other)

    def __ne__(self, other):
        return not self == other

    __hash__ = tuple.__hash__

    def __lt__(self, other):
        return key(self) < key(other)

    def __le__(self, other):
        return not other < self

    def __gt__(self, other):
        return other < self

    def __ge__(self, other):
        return not self < other
