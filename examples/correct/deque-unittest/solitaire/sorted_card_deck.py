"""A deck that stays sorted."""

from bisect import insort
from collections import deque

from deck import Deck


class SortedCardDeck(Deck):
    def __init__(self, cards=None):
        super().__init__(cards)
        self.deck = deque(sorted(self.deck))

    def add(self, card):
        insort(self.deck, card)

    def add_at(self, n, card):
        """Ignored: it would spoil the order."""

    def shuffle(self):
        """Ignored: it would spoil the order."""
