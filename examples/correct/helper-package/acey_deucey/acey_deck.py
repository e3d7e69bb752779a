"""A deck for Acey Deucey."""

import helpers
from acey_card import NAMES, SUITS, Card


class Deck:
    def __init__(self):
        self.deck = []
        for suit in SUITS:
            self.deck.extend(Card(name=name, suit=suit) for name in NAMES)
        self.top = 0

    def deal(self):
        card = self.deck[self.top]
        self.top += 1
        print("[debug] top:", self.top)
        return card

    def reset(self):
        self.top = 0

    def shuffle(self):
        for _ in range(52):
            helpers.swap_two(self.deck)
