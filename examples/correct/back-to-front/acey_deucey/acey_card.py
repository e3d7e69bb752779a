"""A playing card for Acey Deucey."""

NAMES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
_VALUES = {name: value for value, name in enumerate(NAMES, start=2)}


class Card:
    def __init__(self, name="Jack", suit="Diamonds"):
        self.set_name(name)
        self.set_suit(suit)

    def _compare(self, other):
        """-1, 0 or 1."""
        return (self._value > other._value) - (self._value < other._value)

    def get_name(self):
        return self.name

    def set_name(self, name):
        self.name = name
        self._value = _VALUES[name]  # here, so that it can't go stale

    def get_suit(self):
        return self.suit

    def set_suit(self, suit):
        self.suit = suit

    def get_value(self):
        return self._value

    def __str__(self):
        return " of ".join([self.name, self.suit])
