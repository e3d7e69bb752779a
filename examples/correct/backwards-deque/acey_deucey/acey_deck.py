"""A deck for Acey Deucey."""

from random import SystemRandom

from acey_card import NAMES, SUITS, Card


class Deck:
    def __init__(self):
        self.random = SystemRandom()
        self.deck = [Card(name, suit) for suit in SUITS for name in NAMES]
        self.top = 0
        self.shuffle()

    def deal(self):
        if self.top not in range(52):
            raise IndexError("deal: no cards left")
        try:
            return self.deck[self.top]
        finally:
            self.top += 1

    def reset(self):
        self.top = 0

    def shuffle(self):
        swaps = 0
        while swaps < 156:
            i, j = self.random.sample(range(len(self.deck)), k=2)
            self.deck[i], self.deck[j] = self.deck[j], self.deck[i]
            swaps += 1
