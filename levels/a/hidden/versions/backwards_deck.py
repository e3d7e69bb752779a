"""A correct Deck that is built quite differently: a deque, with the front at its end."""

import random
from collections import deque

from card import Card
from rank import Rank
from suit import Suit


class Deck:
    def __init__(self, cards=None):
        if cards is None:
            cards = [Card(suit, rank) for rank in Rank for suit in Suit]
        self.deck = deque()
        self.deck.extendleft(cards)

    def __len__(self):
        return len(self.deck)

    def look(self, n=0):
        return self.deck[-1 - n]

    def draw(self):
        return self.deck.pop()

    def add(self, card):
        self.deck.appendleft(card)

    def add_at(self, n, card):
        if not 0 <= n <= len(self):
            raise IndexError(n)
        self.deck.insert(len(self) - n, card)

    def shuffle(self):
        random.shuffle(self.deck)

    def __str__(self):
        return ", ".join(map(str, reversed(self.deck)))

    def display(self):
        print(self)
