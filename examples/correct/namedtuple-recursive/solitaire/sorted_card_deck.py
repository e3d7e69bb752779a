"""A deck that stays sorted."""

from card import key
from deck import FULL, Deck


class SortedCardDeck(Deck):
    def __init__(self, cards=None):
        super().__init__(sorted(FULL if cards is None else cards, key=key))

    def add(self, card):
        # Base case: it belongs in front.
        if len(self) == 0 or card <= self.look():
            return super().add_at(0, card)
        # Otherwise lift off the front card, add to the rest, and put it back.
        front = self.draw()
        self.add(card)
        return super().add_at(0, front)

    def add_at(self, n, card):
        return self

    def shuffle(self):
        return self
