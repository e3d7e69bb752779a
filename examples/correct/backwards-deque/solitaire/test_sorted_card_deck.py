"""Tests of SortedCardDeck.add, on the decks that came with the assignment."""

import pytest
from card import Card
from fixed_deck import read_cards
from rank import Rank
from sorted_card_deck import SortedCardDeck
from suit import Suit

UNSORTED = read_cards("unsorted")


def in_words(cards):
    return ", ".join(str(card) for card in sorted(cards))


def test_insertions():
    cards = list(UNSORTED)
    deck = SortedCardDeck(cards)
    for card in read_cards("insertions"):
        deck.add(card)
        cards.append(card)
        assert str(deck) == in_words(cards)


@pytest.mark.parametrize("name", ["unsorted", "insertions", "win", "rule-1"])
def test_whole_file_twice_into_an_empty_deck(name):
    cards = [*read_cards(name), *read_cards(name)]
    deck = SortedCardDeck([])
    for card in cards:
        deck.add(card)
    assert str(deck) == in_words(cards)


@pytest.mark.parametrize("suit", list(Suit))
@pytest.mark.parametrize("rank", [Rank.TWO, Rank.SIX, Rank.ACE])
def test_into_the_rule_4_deck(suit, rank):
    cards = read_cards("rule-4")
    deck = SortedCardDeck(cards)
    deck.add(Card(suit, rank))
    assert str(deck) == in_words([*cards, Card(suit, rank)])
