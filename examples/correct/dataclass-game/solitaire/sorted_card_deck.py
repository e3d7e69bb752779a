"""A deck that stays sorted."""

import logging

from card import Card
from deck import Deck

log = logging.getLogger(__name__)


class SortedCardDeck(Deck):
    """Deck.__init__ fills the deck with self.add, so it is sorted from the start."""

    def add(self, card: Card) -> None:
        super().add_at(sum(other <= card for other in self.deck), card)

    def add_at(self, n: int, card: Card) -> None:
        log.warning("add_at(%s, %s) ignored", n, card)

    def shuffle(self) -> None:
        log.warning("shuffle() ignored")
