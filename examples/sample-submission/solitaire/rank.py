"""The thirteen ranks. Provided: use this file as it is."""

from enum import Enum


class Rank(Enum):
    """Rank.FOUR prints as 4 and Rank.QUEEN as Queen. Rank.QUEEN.value is 12."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    def __str__(self):
        if self.value <= 10:
            return str(self.value)
        return self.name.title()
