"""A deck of cards."""

import copy
import random

from card import Card
from helpers import trace
from rank import Rank
from suit import Suit


class Deck:
    def __init__(self, cards=None):
        if cards is None:
            cards = [Card(Suit(s), Rank(r)) for s in range(1, 5) for r in range(14, 1, -1)]
        self.deck = copy.deepcopy(cards)
        self._changed()

    def _changed(self):
        """Called whenever cards have come in. Subclasses can tidy up here."""

    def __len__(self):
        return len(self.deck)

    def __getitem__(self, n):
        return self.deck[n]

    def look(self, n=0):
        return self[n]

    def draw(self):
        card = self.look()
        self.deck.remove(card)  # takes out the first match, which is the front card
        return card

    def add(self, card):
        self.deck.append(card)
        self._changed()

    def add_at(self, n, card):
        trace("add_at", n)
        if not 0 <= n <= len(self):
            raise IndexError(f"{n} is not between 0 and {len(self)}")
        self.deck.insert(n, card)
        self._changed()

    def shuffle(self):
        old, self.deck = self.deck, []
        while old:
            self.deck.append(old.pop(random.randrange(len(old))))
        trace("after shuffle", self)

    def __str__(self):
        return ", ".join(map(str, self[:]))

    def display(self):
        print(self)
