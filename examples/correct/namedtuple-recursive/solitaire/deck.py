"""A deck of cards. No list is ever changed: each method builds a new one."""

import secrets

from card import Card
from rank import Rank
from suit import Suit

FULL = tuple(Card(s, r) for s in Suit for r in Rank)


def mixed(cards):
    """Split into two random piles, mix each, and stack them."""
    if len(cards) < 2:
        return cards
    piles = ([], [])
    for card in cards:
        piles[secrets.randbelow(2)].append(card)
    return mixed(piles[0]) + mixed(piles[1])


class Deck:
    def __init__(self, cards=None):
        self.deck = [*(FULL if cards is None else cards)]

    def __len__(self):
        return len(self.deck)

    def look(self, n=0):
        return self.deck[n]

    def draw(self):
        front, self.deck = self.deck[0], self.deck[1:]
        return front

    def add(self, card):
        self.deck = [*self.deck, card]
        return self

    def add_at(self, n, card):
        if n < 0 or n > len(self):
            raise IndexError("bad position")
        self.deck = [*self.deck[:n], card, *self.deck[n:]]
        return self

    def shuffle(self):
        self.deck = mixed(self.deck)
        return self

    def __str__(self):
        return ", ".join([str(card) for card in self.deck])

    def display(self):
        print(self)
