"""Tests of SortedCardDeck.add."""

import unittest

from card import Card
from rank import Rank
from sorted_card_deck import SortedCardDeck
from suit import Suit


class AddTests(unittest.TestCase):
    def setUp(self):
        self.start = [
            Card(Suit.DIAMONDS, Rank.FIVE),
            Card(Suit.DIAMONDS, Rank.JACK),
            Card(Suit.HEARTS, Rank.THREE),
            Card(Suit.SPADES, Rank.EIGHT),
        ]

    def assert_holds(self, deck, expected):
        self.assertEqual([deck.look(i) for i in range(len(deck))], expected)

    def test_each_position(self):
        cases = [
            (Suit.CLUBS, Rank.TWO, 0),
            (Suit.CLUBS, Rank.KING, 0),
            (Suit.DIAMONDS, Rank.SEVEN, 1),
            (Suit.DIAMONDS, Rank.ACE, 2),
            (Suit.HEARTS, Rank.THREE, 2),
            (Suit.SPADES, Rank.TWO, 3),
            (Suit.SPADES, Rank.KING, 4),
        ]
        for suit, rank, position in cases:
            card = Card(suit, rank)
            with self.subTest(card=str(card)):
                deck = SortedCardDeck(self.start)
                deck.add(card)
                self.assert_holds(deck, [*self.start[:position], card, *self.start[position:]])

    def test_empty(self):
        deck = SortedCardDeck([])
        deck.add(self.start[0])
        self.assert_holds(deck, self.start[:1])
        with self.assertRaises(IndexError):
            deck.look(1)


if __name__ == "__main__":
    unittest.main()
