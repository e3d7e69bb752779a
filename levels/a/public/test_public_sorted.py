"""Level A: checks of SortedCardDeck, and of the second game.

There is just one test of add here. Writing more is your job, in test_sorted_card_deck.py.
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
    assert cards == [JACK, THREE, SEVEN], "SortedCardDeck(cards) changed the list it was given."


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


def test_init_gives_each_deck_its_own_list():
    """Drawing from one new deck does not change the next."""
    SortedCardDeck().draw()
    assert len(SortedCardDeck()) == 52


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


def test_add_at_leaves_an_empty_deck_empty():
    """add_at adds nothing, even to an empty deck."""
    deck = SortedCardDeck([])
    deck.add_at(0, JACK)
    assert len(deck) == 0


def test_shuffle_changes_nothing():
    """shuffle changes nothing and raises nothing."""
    deck = SortedCardDeck()
    before = str(deck)
    deck.shuffle()
    assert str(deck) == before


@pytest.mark.parametrize(
    "before, after",
    [("2C 3D 4D 5D 6D", "2C 3D 4D 5D 6D"), ("2C 3C 4C 2D 9S", "3C 4C 9S")],
)
def test_turn_on_a_sorted_deck(before, after):
    """play_turn works on a SortedCardDeck too, where a card that is added may go to the front."""
    by_name = {f"{rank}{suit.name[0]}": Card(suit, rank) for suit in Suit for rank in Rank}
    deck = SortedCardDeck([by_name[name] for name in before.split()])
    importlib.import_module("solitaire").play_turn(deck)
    assert str(deck) == ", ".join(str(by_name[name]) for name in after.split()), (
        f"A turn on the sorted deck {before} should leave {after}, but yours did not."
    )


def sorted_turns_of_main(monkeypatch):
    """Run main(), and return how many cards each turn on a SortedCardDeck began with.

    A sorted game's later turns are all alike, so they use few cards.
    """
    solitaire = importlib.import_module("solitaire")
    play_turn, sizes, results = solitaire.play_turn, [], []

    def quick_turn(deck, *more, **options):
        if not isinstance(deck, SortedCardDeck):
            return play_turn(deck, *more, **options)
        sizes.append(len(deck))
        if len(results) < 20 or len(deck) < 5:
            results.append(play_turn(deck, *more, **options))
        else:
            play_turn(SortedCardDeck([deck.look(n) for n in range(5)]), *more, **options)
        return results[-1]

    with monkeypatch.context() as patch, contextlib.suppress(SystemExit):  # main() may quit().
        patch.setattr(solitaire, "play_turn", quick_turn)
        solitaire.main()
    return sizes


def test_main_plays_two_games(screen, monkeypatch):
    """main() plays a shuffled Deck, and then a new SortedCardDeck()."""
    second = [str(SortedCardDeck()), "End of the game, 40 cards left.", "You lose."]
    short_runs, first_verdicts = 0, set()
    # The first game is random, so main() runs a few times, to see it both won and lost.
    for run in range(1, 5):
        screen.clear()
        sizes = sorted_turns_of_main(monkeypatch)
        games = screen.count("You win.") + screen.count("You lose.")
        first_verdicts.add(screen.shows("You win."))
        if games == 1 and not sizes:
            short_runs += 1
        elif not sizes:
            pytest.fail(f"main() showed {games} games, but played no turn on a SortedCardDeck.")
        elif sizes[0] != 52:
            pytest.fail(f"The sorted game began with {sizes[0]} cards, but a new deck has 52.")
        elif not screen.shows(*second):
            pytest.fail(
                "main() did not print these, in this order: the 52 sorted cards, "
                f'"{second[1]}" and "{second[2]}"'
            )
        elif not (screen.shows("You win.", *second) or screen.shows("You lose.", *second)):
            pytest.fail("main() showed no whole game with a shuffled Deck before the sorted one.")
        if short_runs not in (0, run):
            pytest.fail("main() played the sorted game on some runs, but not on others.")
        if len(first_verdicts) == 2:
            break
    if short_runs:
        pytest.fail(
            "main() played one game, and no turn on a SortedCardDeck.\n"
            "At level A, after that game, play a second one with a new SortedCardDeck."
        )


# check.py shows the lines of a failed test, but these would only distract.
test_turn_on_a_sorted_deck.explains_itself = True
test_main_plays_two_games.explains_itself = True
# Nor does it show a run from this test, which cuts the sorted game's turns short.
test_main_plays_two_games.uses_stand_ins = True
