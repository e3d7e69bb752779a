"""Tests of SortedCardDeck.add. The fixtures are in conftest.py."""

import pytest
from sorted_card_deck import SortedCardDeck


class TestAdd:
    @pytest.mark.parametrize("gap", range(52))
    def test_missing_card_fills_its_gap(self, ascending, contents, gap):
        deck = SortedCardDeck(ascending[:gap] + ascending[gap + 1 :])
        deck.add(ascending[gap])
        assert contents(deck) == ascending

    @pytest.mark.parametrize("n", [0, 20, 51])
    def test_twin_sits_beside_the_original(self, ascending, contents, n):
        deck = SortedCardDeck()
        deck.add(ascending[n])
        assert contents(deck) == ascending[: n + 1] + ascending[n:]

    def test_empty_deck(self, ascending, contents):
        deck = SortedCardDeck([])
        deck.add(ascending[7])
        assert contents(deck) == [ascending[7]]
