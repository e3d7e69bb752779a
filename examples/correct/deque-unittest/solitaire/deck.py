"""A deck of cards, kept in a deque so that drawing is O(1)."""

from collections import deque
from itertools import product
from random import shuffle

from card import Card
from rank import Rank
from suit import Suit


class Deck:
    def __init__(self, cards=None):
        if cards is None:
            cards = (Card(suit, rank) for rank, suit in product(Rank, Suit))
        self.deck = deque(cards)

    def __len__(self):
        return len(self.deck)

    def __iter__(self):
        return iter(self.deck)

    def look(self, n=0):
        return self.deck[n]

    def draw(self):
        return self.deck.popleft()

    def add(self, card):
        self.deck.append(card)

    def add_at(self, n, card):
        if n not in range(len(self) + 1):
            raise IndexError(f"no position {n} in a deck of {len(self)}")
        self.deck.insert(n, card)

    def shuffle(self):
        shuffle(self.deck)

    def __str__(self):
        return ", ".join(map(str, self))

    def display(self):
        print(self)
