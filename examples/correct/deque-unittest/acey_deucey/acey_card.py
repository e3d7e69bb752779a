"""A playing card for Acey Deucey."""

from functools import total_ordering

NAMES = [*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]


@total_ordering
class Card:
    """Suits never matter in this game, so cards compare by value alone."""

    def __init__(self, name="2", suit="Clubs"):
        self.name, self.suit = name, suit

    def get_name(self):
        return self.name

    def set_name(self, name):
        self.name = name

    def get_suit(self):
        return self.suit

    def set_suit(self, suit):
        self.suit = suit

    def get_value(self):
        return NAMES.index(self.name) + 2

    def __eq__(self, other):
        return isinstance(other, Card) and self.get_value() == other.get_value()

    def __lt__(self, other):
        return self.get_value() < other.get_value()

    def __str__(self):
        return f"{self.name} of {self.suit}"
