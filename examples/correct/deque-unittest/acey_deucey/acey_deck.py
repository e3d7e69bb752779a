"""A deck for Acey Deucey."""

from itertools import product, starmap
from random import randrange

from acey_card import NAMES, SUITS, Card


class Deck:
    def __init__(self):
        self.deck = list(starmap(Card, product(NAMES, SUITS)))
        self.reset()

    def __len__(self):
        """The number of undealt cards."""
        return len(self.deck) - self.top

    def deal(self):
        if len(self) == 0:
            raise IndexError("all the cards have been dealt")
        self.top += 1
        return self.deck[self.top - 1]

    def reset(self):
        self.top = 0

    def shuffle(self):
        """Fisher-Yates."""
        cards = self.deck
        for i in reversed(range(1, len(cards))):
            j = randrange(i + 1)
            cards[i], cards[j] = cards[j], cards[i]
        self.reset()
