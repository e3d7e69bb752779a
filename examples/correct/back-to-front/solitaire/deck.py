"""A deck of cards. The front card is LAST in the list, so draw is just pop()."""

import random

from card import Card
from rank import Rank
from suit import Suit


class DeckError(IndexError):
    """There is no such position in the deck."""


class Deck:
    def __init__(self, cards=None):
        if cards is None:
            self.deck = [Card(suit, rank) for suit in Suit for rank in Rank]
        else:
            self.deck = cards[::-1]

    def _check(self, n, highest):
        if not 0 <= n <= highest:
            raise DeckError(f"position {n} is out of range")

    def _put(self, n, card):
        self.deck.insert(len(self.deck) - n, card)

    def _take(self, count):
        return [self.draw() for _ in range(count)]

    def _add_all(self, *cards):
        for card in cards:
            self.add(card)

    def __len__(self):
        return len(self.deck)

    def look(self, n=0):
        self._check(n, len(self) - 1)
        return self.deck[-1 - n]

    def draw(self):
        self._check(0, len(self) - 1)
        return self.deck.pop()

    def add(self, card):
        self._put(len(self), card)

    def add_at(self, n, card):
        self._check(n, len(self))
        self._put(n, card)

    def shuffle(self):
        self.deck = random.sample(self.deck, len(self.deck))
        return self.deck

    def __str__(self):
        return ", ".join(str(card) for card in reversed(self.deck))

    def display(self):
        print(self)
