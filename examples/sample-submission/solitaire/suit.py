"""The four suits. Provided: use this file as it is."""

from enum import Enum


class Suit(Enum):
    """Suit.CLUBS prints as Clubs, and Suit.CLUBS.value is 1."""

    CLUBS = 1
    DIAMONDS = 2
    HEARTS = 3
    SPADES = 4

    def __str__(self):
        return self.name.title()
