"""Helpers for my tests."""

from card import Card
from rank import Rank
from sorted_card_deck import SortedCardDeck
from suit import Suit


def make(words):
    """make("king clubs") is the King of Clubs."""
    rank, suit = words.upper().split()
    return Card(Suit[suit], Rank[rank])


def check_add(below, new, above):
    """The new card must land between the cards below it and the cards above it."""
    deck = SortedCardDeck([make(words) for words in above + below])
    deck.add(make(new))
    expected = [make(words) for words in [*below, new, *above]]
    assert len(deck) == len(expected)
    for position, card in enumerate(expected):
        assert deck.look(position) == card
