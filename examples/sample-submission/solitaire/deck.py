import random

from card import Card
from rank import Rank
from suit import Suit


class Deck:
    def __init__(self, cards=None):
        if cards is None:
            cards = [Card(suit, rank) for suit in Suit for rank in Rank]
        self.deck = cards[:]

    def __len__(self):
        return len(self.deck)

    def look(self, n=0):
        return self.deck[n]

    def draw(self):
        return self.deck.pop(0)

    def add(self, card):
        self.deck.append(card)

    def add_at(self, n, card):
        self.deck.insert(n, card)

    def shuffle(self):
        random.shuffle(self.deck)

    def __str__(self):
        return ", ".join(str(card) for card in self.deck)

    def display(self):
        print(self)
