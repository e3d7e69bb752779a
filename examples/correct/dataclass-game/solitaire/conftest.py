"""Fixtures for my tests."""

import pytest
from card import Card
from rank import Rank
from suit import Suit


@pytest.fixture
def ascending():
    """All 52 cards, lowest first."""
    return [Card(suit, rank) for suit in Suit for rank in Rank]


@pytest.fixture
def contents():
    return lambda deck: [deck.look(n) for n in range(len(deck))]
