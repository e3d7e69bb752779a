"""Tests of SortedCardDeck.add. Run them with: python -m pytest test_sorted_card_deck.py

Good tests pass on every correct deck, and fail on a deck whose add has a fault.
They use the deck's methods (look, draw, len, str), never deck.deck.
"""

from card import Card
from rank import Rank
from sorted_card_deck import SortedCardDeck
from suit import Suit


def test_add_in_the_middle():
    # TODO A9: Write this test, then one for each other way in which add could go wrong.
    raise NotImplementedError
