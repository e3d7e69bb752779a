"""One playing card."""

from cardlib import OrderedByKey


class Card(OrderedByKey):
    def __init__(self, suit, rank):
        self.suit = suit
        self.rank = rank

    def key(self):
        return (self.suit.value, self.rank.value)

    def __str__(self):
        return f"{self.rank!s} of {self.suit!s}"
