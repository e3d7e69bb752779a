"""A deck of cards. They come in on the left of the deque and leave on the right."""

import sys
from collections import deque
from random import SystemRandom

from card import Card
from rank import Rank
from suit import Suit


class Deck:
    _random = SystemRandom()

    def __init__(self, cards=None):
        self.deck = deque()
        if cards is None:
            self.deck.extend(Card(suit, rank) for suit in Suit for rank in Rank)
            self.shuffle()  # a new deck is ready to play
        else:
            self.deck.extendleft(cards)

    def __len__(self):
        return len(self.deck)

    def look(self, n=0):
        return self.deck[~n]

    def draw(self):
        return self.deck.pop()

    def add(self, card):
        self.deck.appendleft(card)

    def add_at(self, n, card):
        if min(n, len(self) - n) < 0:
            raise IndexError("add_at: position out of range")
        self.deck.rotate(n)
        self.deck.append(card)
        self.deck.rotate(-n)

    def shuffle(self):
        self.deck = deque(sorted(self.deck, key=lambda _: self._random.random()))

    def __str__(self):
        return ", ".join(str(self.look(n)) for n in range(len(self)))

    def display(self):
        sys.stdout.write(f"{self}\n")
