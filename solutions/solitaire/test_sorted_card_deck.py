"""Tests of SortedCardDeck.add. Run them with: python -m pytest test_sorted_card_deck.py

Good tests pass on every correct deck, and fail on a deck whose add has a fault.
They use the deck's methods (look, draw, len, str), never deck.deck.
"""

from card import Card
from rank import Rank
from sorted_card_deck import SortedCardDeck
from suit import Suit

LOW = Card(Suit.CLUBS, Rank.FIVE)  # > solution only
MIDDLE = Card(Suit.HEARTS, Rank.FIVE)  # > solution only
HIGH = Card(Suit.SPADES, Rank.FIVE)  # > solution only


def after_adding(card, cards):  # > solution only
    """Add the card to a sorted deck of these cards, and return all of its cards, front first."""
    deck = SortedCardDeck(cards)
    deck.add(card)
    return [deck.look(n) for n in range(len(deck))]


def test_add_in_the_middle():
    # > TODO A9: Write this test, then one for each other way in which add could go wrong.
    assert after_adding(MIDDLE, [LOW, HIGH]) == [LOW, MIDDLE, HIGH]


def test_add_to_an_empty_deck():  # > solution only
    assert after_adding(MIDDLE, []) == [MIDDLE]


def test_add_the_lowest_card():  # > solution only
    assert after_adding(LOW, [MIDDLE, HIGH]) == [LOW, MIDDLE, HIGH]


def test_add_the_highest_card():  # > solution only
    assert after_adding(HIGH, [LOW, MIDDLE]) == [LOW, MIDDLE, HIGH]


def test_add_a_twin():  # > solution only
    assert after_adding(MIDDLE, [LOW, MIDDLE, HIGH]) == [LOW, MIDDLE, MIDDLE, HIGH]


def test_the_suit_counts_before_the_rank():  # > solution only
    ace = Card(Suit.CLUBS, Rank.ACE)
    assert after_adding(ace, [LOW, MIDDLE]) == [LOW, ace, MIDDLE]


def test_the_rank_decides_within_a_suit():  # > solution only
    two = Card(Suit.HEARTS, Rank.TWO)
    ace = Card(Suit.HEARTS, Rank.ACE)
    assert after_adding(MIDDLE, [two, ace]) == [two, MIDDLE, ace]


def test_an_ace_is_above_a_king():  # > solution only
    king = Card(Suit.HEARTS, Rank.KING)
    ace = Card(Suit.HEARTS, Rank.ACE)
    assert after_adding(ace, [king, HIGH]) == [king, ace, HIGH]
