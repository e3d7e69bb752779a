"""A deck that stays sorted."""

import sys
from collections import deque

from deck import Deck


class SortedCardDeck(Deck):
    def __init__(self, cards=None):
        super().__init__(cards)
        self.deck = deque(sorted(self.deck, key=int, reverse=True))

    def add(self, card):
        # Put it at the back, then let it move forward past every higher card.
        super().add(card)
        cards = self.deck
        for i in range(len(cards) - 1):
            if cards[i] >= cards[i + 1]:
                break
            cards[i], cards[i + 1] = cards[i + 1], cards[i]

    def _refuse(self, *args, **kwargs):
        print("note: a sorted deck keeps its order", file=sys.stderr)

    add_at = shuffle = _refuse
