import random
from time import sleep

from card import Card
from rank import Rank
from suit import Suit


class Deck:
    def __init__(self, cards=None):
        if cards is not None:
            self.deck = cards.copy()
            return
        self.deck = []
        for rank in Rank:
            self.deck += [Card(suit, rank) for suit in Suit]

    def __len__(self):
        return len(self.deck)

    def look(self, n=0):
        if n >= len(self):
            raise IndexError("🚫 there aren't that many cards")
        return self.deck[n]

    def draw(self):
        if not self.deck:
            raise IndexError("🚫 the deck is empty")
        return self.deck.pop(0)

    def add(self, card):
        self.add_at(len(self), card)

    def add_at(self, n, card):
        if n < 0 or n > len(self):
            raise IndexError("🚫 can't put a card there")
        self.deck.insert(n, card)

    def shuffle(self):
        print("🔀 Shuffling", end="")
        for _ in range(3):
            print(".", end="", flush=True)
            sleep(0.3)
        print()
        if not self.deck:
            return
        for _ in range(52):
            a = int(random.random() * len(self))
            b = int(random.random() * len(self))
            self.deck[a], self.deck[b] = self.deck[b], self.deck[a]

    def __str__(self):
        return ", ".join(str(c) for c in self.deck)

    def display(self):
        print("♠ ♥ ♦ ♣")
        print(self)
