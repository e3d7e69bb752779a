import time

import ui
from card import Card
from rank import Rank
from sorted_card_deck import SortedCardDeck
from suit import Suit

LADDER = [
    Card(Suit.CLUBS, Rank.QUEEN),
    Card(Suit.HEARTS, Rank.THREE),
    Card(Suit.HEARTS, Rank.EIGHT),
    Card(Suit.HEARTS, Rank.KING),
    Card(Suit.HEARTS, Rank.ACE),
    Card(Suit.SPADES, Rank.TWO),
]


def expect(deck, cards):
    assert len(deck) == len(cards), "❌ wrong size"
    for card in cards:
        assert deck.draw() == card, "❌ expected " + ui.mini(card)
    print(ui.paint("✔ passed", ui.GREEN))
    time.sleep(0.2)


def test_every_rung_goes_back():
    for card in LADDER:
        deck = SortedCardDeck([c for c in LADDER if c != card])
        deck.add(card)
        expect(deck, LADDER)


def test_twins():
    deck = SortedCardDeck(LADDER)
    deck.add(LADDER[2])
    expect(deck, LADDER[:3] + LADDER[2:])


def test_from_nothing():
    deck = SortedCardDeck([])
    for card in reversed(LADDER):
        deck.add(card)
    expect(deck, LADDER)
