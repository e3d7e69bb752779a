"""A deck that stays sorted."""

from card import Card
from deck import Deck
from helpers import trace


class SortedCardDeck(Deck):
    """Deck calls _changed from __init__ and add, so that is all the sorting it needs."""

    def _changed(self):
        self.deck.sort(key=Card.key)

    def add_at(self, n, card):
        trace("ignored", "add_at")

    def shuffle(self):
        trace("ignored", "shuffle")
