"""A playing card for Acey Deucey."""

import random

NAMES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]


class Card:
    """Card() is a surprise card."""

    def __init__(self, name=None, suit=None):
        self._name = random.choice(NAMES) if name is None else name
        self._suit = random.choice(SUITS) if suit is None else suit

    def get_name(self):
        return self._name

    def set_name(self, name):
        self._name = name

    def get_suit(self):
        return self._suit

    def set_suit(self, suit):
        self._suit = suit

    name = property(get_name, set_name)
    suit = property(get_suit, set_suit)

    def get_value(self):
        return 2 + NAMES.index(self._name)

    __int__ = get_value

    def __repr__(self):
        return f"{self._name} of {self._suit}"
