"""A deck for Acey Deucey."""

from secrets import randbelow

from acey_card import NAMES, SUITS, Card


class Deck:
    def __init__(self):
        self.deck, self.top = [Card(n, s) for n in NAMES for s in SUITS], 0

    def deal(self):
        card, self.top = self.deck[self.top], self.top + 1
        return card

    def reset(self):
        self.top = 0
        return self

    def shuffle(self):
        for i, j in [(i, randbelow(52)) for i in range(52)]:
            self.deck[i], self.deck[j] = self.deck[j], self.deck[i]
        return self
