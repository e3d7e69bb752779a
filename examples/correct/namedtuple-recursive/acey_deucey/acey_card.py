"""A playing card for Acey Deucey."""

from dataclasses import dataclass

PICTURES = {"Jack": 11, "Queen": 12, "King": 13, "Ace": 14}
NAMES = [str(n) for n in range(2, 11)] + list(PICTURES)
SUITS = ["Hearts", "Spades", "Diamonds", "Clubs"]


# A namedtuple can't have setters, so this one is a dataclass.
@dataclass
class Card:
    name: str = "7"
    suit: str = "Diamonds"

    def get_name(self):
        return self.name

    def set_name(self, name):
        self.name = name
        return self

    def get_suit(self):
        return self.suit

    def set_suit(self, suit):
        self.suit = suit
        return self

    def get_value(self):
        return PICTURES.get(self.name) or int(self.name)

    def __str__(self):
        return f"{self.name} of {self.suit}"
