"""A deck for Acey Deucey."""

import random

from acey_card import NAMES, SUITS, Card


class OutOfCardsError(IndexError):
    """All 52 have been dealt."""


class Deck:
    def __init__(self):
        self.deck = [Card(NAMES[i % 13], SUITS[i // 13]) for i in range(51, -1, -1)]
        self.top = 0

    def _ensure(self, count):
        if self.top + count > 52:
            self.reset()
            self.shuffle()

    def deal(self):
        if self.top >= 52:
            raise OutOfCardsError
        card = self.deck[self.top]
        self.top += 1
        return card

    def reset(self):
        self.top = 0

    def shuffle(self):
        cards = self.deck[:]
        for _ in range(200):
            i, j = random.sample(range(52), 2)  # two different positions
            cards[i], cards[j] = cards[j], cards[i]
        self.deck = cards
        return cards
