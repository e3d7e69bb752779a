"""A correct sorted deck on backwards_deck.py. It is silent, and puts a twin behind the first."""

from collections import deque

from deck import Deck


class SortedCardDeck(Deck):
    def __init__(self, cards=None):
        super().__init__(cards)
        self.deck = deque(sorted(self.deck, key=_key, reverse=True))

    def add(self, card):
        self.deck.insert(sum(_key(other) > _key(card) for other in self.deck), card)

    def add_at(self, n, card):
        pass

    def shuffle(self):
        pass


def _key(card):
    return card.suit.value * 100 + card.rank.value
