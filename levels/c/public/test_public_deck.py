"""Level C: checks of Deck."""

import importlib
import sys

import pytest
from card import Card
from deck import Deck
from rank import Rank
from suit import Suit

QUEEN = Card(Suit.CLUBS, Rank.QUEEN)
FOUR = Card(Suit.CLUBS, Rank.FOUR)
ACE = Card(Suit.SPADES, Rank.ACE)
WRONG_CARDS = "After the call, the deck does not hold the right cards in the right order."


def names(deck):
    """Return the deck's cards in words, front first."""
    return [str(deck.look(n)) for n in range(len(deck))]


# The first tests peek at deck.deck, only because len and look may not be written yet.


def test_init_makes_52_cards():
    """Deck() puts each of the 52 cards in self.deck, once."""
    deck = Deck()
    assert len(deck.deck) == 52
    objects = len({id(card) for card in deck.deck})
    assert objects > 1, "The deck holds one and the same object 52 times."
    different = len({(card.suit, card.rank) for card in deck.deck})
    assert different == 52, (
        f"The deck holds 52 cards, but only {different} without the repeats. "
        f"One of them has the suit {deck.deck[0].suit!r} and the rank {deck.deck[0].rank!r}."
    )


def test_init_puts_suit_and_rank_the_right_way_round():
    """The cards of Deck() are made as Card(suit, rank), from members of Suit and Rank."""
    card = Deck().deck[0]
    assert isinstance(card.suit, Suit), f"The first card's suit is {card.suit!r}, not a Suit."
    assert isinstance(card.rank, Rank), f"The first card's rank is {card.rank!r}, not a Rank."


def test_init_with_a_list():
    """Deck(cards) holds just those cards."""
    deck = Deck([QUEEN, FOUR, QUEEN])
    assert len(deck.deck) == 3


def test_init_gives_each_deck_its_own_list():
    """Changing one new deck does not change the next."""
    Deck().deck.pop()
    assert len(Deck().deck) == 52


def test_init_with_an_empty_list():
    """Deck([]) is empty."""
    deck = Deck([])
    assert len(deck.deck) == 0


def test_init_copies_the_list():
    """A deck keeps its own copy of the list."""
    cards = [QUEEN, FOUR]
    deck = Deck(cards)
    cards.append(ACE)
    assert len(deck.deck) == 2


def test_init_copies_an_empty_list_too():
    """A deck keeps its own copy of the list, even of an empty one."""
    cards = []
    deck = Deck(cards)
    cards.append(ACE)
    assert len(deck.deck) == 0


def test_len_counts_the_cards():
    """len(deck) is how many cards the deck holds."""
    assert len(Deck()) == 52
    assert len(Deck([QUEEN, FOUR])) == 2
    assert len(Deck([])) == 0


def test_look_at_a_position():
    """look(n) returns the card at position n, and look() the front card."""
    deck = Deck([QUEEN, FOUR, ACE])
    assert deck.look() == QUEEN
    assert deck.look(1) == FOUR
    assert deck.look(2) == ACE


def test_look_changes_nothing():
    """Looking leaves the card in the deck."""
    deck = Deck([QUEEN, FOUR])
    deck.look(0)
    assert len(deck) == 2


def test_look_past_the_end():
    """Looking past the end raises IndexError."""
    deck = Deck([QUEEN, FOUR])
    with pytest.raises(IndexError):
        deck.look(2)


def test_draw_returns_the_front_card():
    """draw() returns the front card."""
    deck = Deck([QUEEN, FOUR, ACE])
    assert deck.draw() == QUEEN


def test_draw_removes_the_card():
    """The card that is drawn leaves the deck."""
    deck = Deck([QUEEN, FOUR, ACE])
    deck.draw()
    assert names(deck) == ["4 of Clubs", "Ace of Spades"], WRONG_CARDS


def test_draw_leaves_a_twin():
    """Only the front card leaves, even if the deck has another like it."""
    deck = Deck([QUEEN, FOUR, QUEEN])
    deck.draw()
    assert names(deck) == ["4 of Clubs", "Queen of Clubs"], WRONG_CARDS


def test_draw_the_last_card():
    """The last card of a deck can be drawn too."""
    deck = Deck([QUEEN])
    assert deck.draw() == QUEEN


def test_draw_from_an_empty_deck():
    """Drawing from an empty deck raises IndexError."""
    deck = Deck([])
    with pytest.raises(IndexError):
        deck.draw()


def test_add_to_the_back():
    """add(card) puts the card at the back."""
    deck = Deck([QUEEN, FOUR])
    deck.add(ACE)
    assert names(deck) == ["Queen of Clubs", "4 of Clubs", "Ace of Spades"], WRONG_CARDS


def test_add_to_a_deck_that_has_the_card():
    """A card that is already there is added again."""
    deck = Deck([QUEEN])
    deck.add(QUEEN)
    assert len(deck) == 2


def test_add_at_the_front():
    """add_at(0, card) puts the card in front."""
    deck = Deck([QUEEN, FOUR])
    deck.add_at(0, ACE)
    assert names(deck) == ["Ace of Spades", "Queen of Clubs", "4 of Clubs"], WRONG_CARDS


def test_add_at_the_middle():
    """add_at(n, card) moves the later cards back by one."""
    deck = Deck([QUEEN, FOUR])
    deck.add_at(1, ACE)
    assert names(deck) == ["Queen of Clubs", "Ace of Spades", "4 of Clubs"], WRONG_CARDS


def test_add_at_the_back():
    """add_at(len(deck), card) is allowed, and puts the card at the back."""
    deck = Deck([QUEEN, FOUR])
    deck.add_at(2, ACE)
    assert names(deck) == ["Queen of Clubs", "4 of Clubs", "Ace of Spades"], WRONG_CARDS


@pytest.mark.parametrize("position", [3, -1])
def test_add_at_a_position_that_does_not_exist(position):
    """A position below 0 or above len(deck) raises IndexError, and adds nothing."""
    deck = Deck([QUEEN, FOUR])
    with pytest.raises(IndexError):
        deck.add_at(position, ACE)
    assert len(deck) == 2


def test_add_at_in_an_empty_deck():
    """An empty deck has just one position, 0."""
    deck = Deck([])
    with pytest.raises(IndexError):
        deck.add_at(1, ACE)
    deck.add_at(0, ACE)
    assert names(deck) == ["Ace of Spades"], WRONG_CARDS


@pytest.mark.parametrize("size", [3, 1, 0])
def test_shuffle_keeps_the_cards(size):
    """Shuffling keeps the same cards, however many there are."""
    deck = Deck([QUEEN, FOUR, ACE][:size])
    before = sorted(names(deck))
    deck.shuffle()
    assert sorted(names(deck)) == before, (
        "shuffle() changed which cards the deck holds. Both lists are in alphabetical order."
    )


def test_shuffle_leaves_a_deck_that_works():
    """A shuffled deck still has 52 different cards, and they can be drawn."""
    deck = Deck()
    deck.shuffle()
    different = len(set(names(deck)))
    assert different == 52, f"After shuffle(), the deck holds {different} different cards."
    deck.draw()


def test_shuffle_parts_neighbours():
    """A shuffle does more than cut or reverse the deck."""
    parted = False
    for _ in range(20):
        deck = Deck()
        before = names(deck)
        deck.shuffle()
        assert names(deck) != before, "After shuffle(), the deck's own cards are in the same order."
        was_at = [before.index(name) for name in names(deck)]
        parted = parted or any((was_at[n] - was_at[n - 1]) % 52 not in (1, 51) for n in range(52))
    assert parted, "Every card still lies between the same two cards."


def test_shuffle_is_random():
    """Equal decks come out of a shuffle in different orders."""
    cards = list(Deck().deck)
    one, another = Deck(cards), Deck(cards)
    one.shuffle()
    another.shuffle()
    assert names(one) != names(another), "Both decks ended in the same order."


def test_shuffle_differs_from_run_to_run(monkeypatch):
    """Each time that the program starts, the first shuffle gives another order."""
    orders = []
    for _ in range(2):
        monkeypatch.delitem(sys.modules, "deck")  # Now deck.py is run afresh.
        deck = importlib.import_module("deck").Deck()
        deck.shuffle()
        orders.append(names(deck))
    assert orders[0] != orders[1], "Two runs of your program shuffled into the same order."


def test_shuffle_moves_most_cards():
    """A shuffle leaves less than a quarter of a full deck in place, on average."""
    stayed = 0
    for _ in range(20):
        deck = Deck()
        before = names(deck)
        deck.shuffle()
        stayed += sum(name == before[n] for n, name in enumerate(names(deck)))
    assert stayed / 20 < 15, f"On average, {stayed / 20} of the 52 cards stayed where they were."


# check.py shows the lines of a failed test, but these would only distract.
test_shuffle_parts_neighbours.explains_itself = True
test_shuffle_differs_from_run_to_run.explains_itself = True
test_shuffle_moves_most_cards.explains_itself = True


def test_str_joins_the_cards():
    """str(deck) returns the cards, front first, with ", " between them."""
    assert str(Deck([QUEEN, FOUR, ACE])) == "Queen of Clubs, 4 of Clubs, Ace of Spades"
    assert str(Deck([])) == ""


def test_str_joins_the_cards_that_are_there_now():
    """str(deck) follows the changes to the deck."""
    deck = Deck([QUEEN, FOUR])
    str(deck)
    deck.draw()
    assert str(deck) == "4 of Clubs"


def test_display_prints_the_deck(screen):
    """display() prints str(deck)."""
    Deck([QUEEN, FOUR]).display()
    assert screen.shows("Queen of Clubs, 4 of Clubs"), f"It printed {screen.text()!r}."


def test_display_prints_any_deck(screen):
    """display() prints str(deck) on one line, whatever the deck holds."""
    Deck([]).display()
    for deck in [Deck([QUEEN, FOUR, QUEEN]), Deck()]:
        screen.clear()
        deck.display()
        assert screen.shows(str(deck)), f"It printed {screen.text()!r}."
