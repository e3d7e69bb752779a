"""Acey Deucey: checks of Deck."""

import importlib
import random
import sys

import pytest
from acey_deck import Deck
from acey_fixed_deck import read_cards


def names(deck):
    """Return all of the deck's cards in words, dealt or not."""
    return [str(card) for card in deck.deck]


def shortcuts_in(function):
    """Call the function. Return the ready-made shuffles that it gave a whole deck to."""
    found, sorts = [], []

    def notice(frame, event, built_in):
        if event == "call" and frame.f_code.co_filename == random.__file__:
            name, given = frame.f_code.co_name, frame.f_locals
            whole = len(given["x"]) if name == "shuffle" else given.get("k")
            if name in ("shuffle", "sample") and whole == 52:
                found.append(f"random.{name}")
        elif event == "c_call" and built_in.__name__ in ("sort", "sorted"):
            sorts.append(frame)
        elif event == "call" and frame.f_code.co_name == "<lambda>" and frame.f_back in sorts:
            found.append("a sort")

    sys.setprofile(notice)
    try:
        function()
    finally:
        sys.setprofile(None)
    return sorted(set(found))


def test_init_makes_52_different_cards():
    """Deck() has a list `deck` of the 52 different cards, and `top` at 0."""
    deck = Deck()
    assert len(deck.deck) == 52
    assert deck.top == 0


def test_init_makes_a_new_list_each_time():
    """Every Deck() has 52 cards, however many decks were made before it."""
    Deck()
    size = len(Deck().deck)
    assert size == 52, f"A deck that was made after another has {size} cards."


def test_init_makes_each_card():
    """Each of the 52 cards is in the deck."""
    deck = Deck()
    for card in deck.deck:
        is_card = hasattr(card, "suit") or hasattr(card, "get_suit")
        assert is_card, f"The deck holds {card!r}, which is a {type(card).__name__}, not a Card."
    held = names(deck)
    objects = len({id(card) for card in deck.deck})
    assert objects > 1, f"The deck holds one and the same object 52 times, now the {held[0]}."
    missing = [str(card) for card in read_cards("acey-deucey") if str(card) not in held]
    assert not missing, f"There is no {missing[0]}. The first card of your deck is {held[0]}."


def test_deal_returns_the_card_at_top():
    """deal() returns deck[top] and advances top. The list keeps its 52 cards."""
    deck = Deck()
    deck.deck = read_cards("acey-deucey")
    assert str(deck.deal()) == "2 of Spades", "The first deal() did not return deck.deck[0]."
    assert len(deck.deck) == 52, "The first deal() changed the length of the list deck.deck."
    assert str(deck.deal()) == "King of Spades", "The second deal() did not return deck.deck[1]."
    assert deck.top == 2
    assert len(deck.deck) == 52


def test_deal_runs_out():
    """The 52nd card is dealt, and after that deal() raises IndexError."""
    deck = Deck()
    deck.top = 51
    assert str(deck.deal()) == str(deck.deck[51])
    with pytest.raises(IndexError):
        deck.deal()


def test_reset_keeps_the_order():
    """reset() sets top to 0, and the order stays."""
    deck = Deck()
    deck.deck = read_cards("acey-deucey")
    before = names(deck)
    deck.top = 5
    deck.reset()
    assert deck.top == 0
    assert names(deck) == before, "reset() changed the list deck.deck."


def test_shuffle_keeps_the_cards():
    """Shuffling neither loses nor copies a card."""
    deck = Deck()
    deck.shuffle()
    lost = [name for name in names(Deck()) if name not in names(deck)]
    assert not lost, f"The shuffle lost {len(lost)} of the cards, such as the {lost[0]}."
    assert len(deck.deck) == 52, f"After shuffle(), the deck holds {len(deck.deck)} cards."


def test_shuffle_mixes_the_cards():
    """A shuffle differs each time, and leaves less than a quarter of the cards in place."""
    orders, stayed = set(), 0
    for _ in range(20):
        deck = Deck()
        before = names(deck)
        deck.shuffle()
        assert names(deck) != before, "After shuffle(), every card was where it had been."
        orders.add(tuple(names(deck)))
        stayed += sum(name == before[n] for n, name in enumerate(names(deck)))
    assert len(orders) > 1, "Every shuffle gave the same order."
    assert stayed / 20 < 15, f"On average, {stayed / 20} of the 52 cards stayed where they were."


def test_shuffle_moves_dealt_cards_too():
    """A shuffle mixes all 52 cards, wherever top is."""
    deck = Deck()
    deck.top = 50
    deck.shuffle()
    assert names(deck)[:50] != names(Deck())[:50], "The dealt cards stayed where they were."


def test_shuffle_differs_from_run_to_run(monkeypatch):
    """Each time that the program starts, the first shuffle gives another order."""
    orders = []
    for _ in range(2):
        monkeypatch.delitem(sys.modules, "acey_deck")  # Now acey_deck.py is run afresh.
        deck = importlib.import_module("acey_deck").Deck()
        deck.shuffle()
        orders.append(names(deck))
    assert orders[0] != orders[1], "Two runs of your program shuffled into the same order."


def test_shuffle_is_your_own_loop():
    """shuffle() swaps cards in a loop of your own."""
    used = shortcuts_in(Deck().shuffle)
    assert not used, f"It hands the whole deck to {used[0]}."


# check.py shows the lines of a failed test, but these would only distract.
test_init_makes_each_card.explains_itself = True
test_shuffle_mixes_the_cards.explains_itself = True
test_shuffle_differs_from_run_to_run.explains_itself = True
test_shuffle_is_your_own_loop.explains_itself = True
