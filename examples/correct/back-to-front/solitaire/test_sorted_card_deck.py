"""Tests of SortedCardDeck.add. QC is the Queen of Clubs."""

import pytest
from card import Card
from rank import Rank
from sorted_card_deck import SortedCardDeck
from suit import Suit

SUITS = {suit.name[0]: suit for suit in Suit}
RANKS = {str(rank)[0]: rank for rank in Rank}


def parse(text):
    return [Card(SUITS[word[-1]], RANKS[word[0]]) for word in text.split()]


@pytest.fixture
def deck(request):
    return SortedCardDeck(parse(request.param))


@pytest.mark.parametrize(
    ("deck", "new", "after"),
    [
        pytest.param("2C 9S", "5H", "2C 5H 9S", id="middle"),
        pytest.param("KC 3S", "7D", "KC 7D 3S", id="suit before rank"),
        pytest.param("3H 10H QH", "9H", "3H 9H 10H QH", id="rank in a suit"),
        pytest.param("2D KD 4S", "AD", "2D KD AD 4S", id="ace is high"),
        pytest.param("4C 8H JS", "8H", "4C 8H 8H JS", id="twin"),
        pytest.param("4C 8H", "KS", "4C 8H KS", id="highest"),
        pytest.param("4D 8H", "2C", "2C 4D 8H", id="lowest"),
        pytest.param("", "6S", "6S", id="empty"),
    ],
    indirect=["deck"],
)
def test_add(deck, new, after):
    deck.add(*parse(new))
    assert [deck.draw() for _ in range(len(deck))] == parse(after)
