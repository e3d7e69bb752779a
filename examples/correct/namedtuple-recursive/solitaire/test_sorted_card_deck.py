"""Whatever is added, the deck must match Python's own sorting."""

import random

from card import Card
from rank import Rank
from sorted_card_deck import SortedCardDeck
from suit import Suit


def random_card():
    return Card(random.choice(list(Suit)), random.choice(list(Rank)))


def check(start, extra):
    deck = SortedCardDeck(start)
    so_far = list(start)
    for card in extra:
        deck.add(card)
        so_far.append(card)
        so_far.sort(key=lambda c: (c.suit.value, c.rank.value))
        assert str(deck) == ", ".join(map(str, so_far))


def test_random_cards_into_an_empty_deck():
    for _ in range(20):
        check([], [random_card() for _ in range(30)])


def test_random_cards_into_random_decks():
    for _ in range(200):
        check([random_card() for _ in range(random.randint(1, 8))], [random_card()])


def test_sixty_cards_must_include_twins():
    check([random_card()], [random_card() for _ in range(60)])
