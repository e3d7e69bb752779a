"""Level A: checks of SortedCardDeck, and of the second game.

There is just one test of add here. Writing the others is your job, in test_sorted_card_deck.py.
"""

import contextlib
import importlib

import pytest
from card import Card
from deck import Deck
from rank import Rank
from sorted_card_deck import SortedCardDeck
from suit import Suit

THREE = Card(Suit.CLUBS, Rank.THREE)
SEVEN = Card(Suit.DIAMONDS, Rank.SEVEN)
JACK = Card(Suit.SPADES, Rank.JACK)


def test_init_holds_52_cards_in_order():
    """SortedCardDeck() is a Deck of all 52 cards, from the 2 of Clubs to the Ace of Spades."""
    deck = SortedCardDeck()
    assert isinstance(deck, Deck)
    assert len(deck) == 52
    assert str(deck.look(0)) == "2 of Clubs"
    assert str(deck.look(13)) == "2 of Diamonds"
    assert str(deck.look(51)) == "Ace of Spades"


def test_init_sorts_its_own_copy():
    """SortedCardDeck(cards) sorts a copy, and leaves the list as it was."""
    cards = [JACK, THREE, SEVEN]
    assert str(SortedCardDeck(cards)) == "3 of Clubs, 7 of Diamonds, Jack of Spades"
    assert cards == [JACK, THREE, SEVEN]


def test_init_keeps_twins():
    """A card that is in the list twice is in the deck twice."""
    assert len(SortedCardDeck([JACK, THREE, JACK])) == 3


def test_init_puts_the_lowest_card_in_front():
    """draw() works as for any Deck, and so gives the lowest card."""
    assert SortedCardDeck([JACK, THREE, SEVEN]).draw() == THREE


def test_init_with_an_empty_list():
    """SortedCardDeck([]) is empty, and has a list of its own."""
    cards = []
    deck = SortedCardDeck(cards)
    assert len(deck) == 0
    cards.append(JACK)
    assert len(deck) == 0


def test_adding_between_two_cards():
    """add(card) puts the card where it keeps the order."""
    deck = SortedCardDeck([THREE, JACK])
    deck.add(SEVEN)
    assert str(deck) == "3 of Clubs, 7 of Diamonds, Jack of Spades"


def test_add_at_changes_nothing():
    """add_at changes nothing and raises nothing, whatever the position."""
    deck = SortedCardDeck([THREE, SEVEN])
    deck.add_at(0, JACK)
    deck.add_at(99, JACK)
    assert str(deck) == "3 of Clubs, 7 of Diamonds"


def test_shuffle_changes_nothing():
    """shuffle changes nothing and raises nothing."""
    deck = SortedCardDeck()
    before = str(deck)
    deck.shuffle()
    assert str(deck) == before


@pytest.fixture
def solitaire(monkeypatch):
    """Your solitaire.py. A sorted game's later turns are all alike, so they use few cards."""
    module = importlib.import_module("solitaire")
    play_turn, results = module.play_turn, []

    def quick_turn(deck, *more, **options):
        if not isinstance(deck, SortedCardDeck):
            return play_turn(deck, *more, **options)
        if len(results) < 20:
            results.append(play_turn(deck, *more, **options))
        else:
            play_turn(SortedCardDeck([deck.look(n) for n in range(5)]), *more, **options)
        return results[-1]

    monkeypatch.setattr(module, "play_turn", quick_turn)
    return module


def test_main_plays_two_games(solitaire, screen):
    """main() plays a shuffled Deck, and then a new SortedCardDeck()."""
    with contextlib.suppress(SystemExit):  # main() may end with quit().
        solitaire.main()
    games = screen.count("You win.") + screen.count("You lose.")
    second = [str(SortedCardDeck()), "End of the game, 40 cards left.", "You lose."]
    if games == 1 and not screen.shows(*second):
        raise NotImplementedError("main() plays only level B's game so far.")
    in_order = screen.shows("You win.", *second) or screen.shows("You lose.", *second)
    assert in_order, "After the first game, 52 sorted cards should lose with 40 left."


test_main_plays_two_games.explains_itself = True
