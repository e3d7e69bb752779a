"""Level A: tests of your add and of your tests. You need not understand or imitate this file.

It runs test_sorted_card_deck.py on your own SortedCardDeck: first as you wrote it, then as another
correct deck might be, and then with its add spoilt in one way at a time.
"""

import re
import sys
import traceback
from collections import deque
from pathlib import Path

import pytest
from card import Card
from deck import Deck
from rank import Rank
from sorted_card_deck import SortedCardDeck
from suit import Suit

from cardlab.runtime.assertions import NOTHING_ASSERTED, asserts_something

YOUR_TESTS = "test_sorted_card_deck.py"
explains_itself = True  # check.py shows the lines of a failed test, but these would only distract.


ALL_CARDS = [(suit, rank) for suit in Suit for rank in Rank]
# Each is a deck and a card to add to it. A card is given by its place among all 52.
ADDITIONS = [
    ([3, 29, 42], 51),
    ([3, 29, 42], 0),
    ([], 29),
    ([3, 29, 42], 29),
    ([3, 29, 42], 42),
    ([3, 29, 42], 3),
    ([3, 29, 42], 12),
    ([11, 25, 37], 26),
    ([26, 34, 38], 29),
    ([26, 37, 42], 38),
    ([29], 3),
    ([29], 42),
]


def in_order(cards):
    """Go through all 52 cards, and pick these out. That does not need your < at all."""
    return [card for each in ALL_CARDS for card in cards if (card.suit, card.rank) == each]


def cards_of(deck):
    return [deck.look(n) for n in range(len(deck))]


@pytest.mark.parametrize("places, place", ADDITIONS)
def test_adding_any_card(places, place):
    """add(card) keeps the order, wherever the card belongs."""
    *held, card = [Card(*ALL_CARDS[n]) for n in [*places, place]]
    deck = SortedCardDeck(held)
    deck.add(card)
    before = ", ".join(map(str, held)) or "empty"
    assert str(deck) == ", ".join(map(str, in_order([*held, card]))), (
        f"Adding the {card} did not give the right deck.\nBefore that, the deck was: {before}."
    )


def correct_add(deck, held, card, real_add):
    deck.deck = Deck(in_order([*held, card])).deck


def to_the_back(deck, held, card, real_add):
    deck.deck = Deck([*held, card]).deck


def no_twins(deck, held, card, real_add):
    if card not in held:
        real_add(deck, card)


def nothing_on_top(deck, held, card, real_add):
    if not held or not held[-1] < card:
        real_add(deck, card)


def never_the_first(deck, held, card, real_add):
    if not held:
        raise IndexError("practice fault: there is no card to compare with")
    real_add(deck, card)


FAULTS = {
    "puts every card at the back": to_the_back,
    "drops a card that is already there": no_twins,
    "loses a card higher than all the others": nothing_on_top,
    "fails on an empty deck": never_the_first,
}


def replace_add(patch, fault):
    """Put one of the functions above in add's place.

    Making a deck still works, even if your __init__ calls add.
    """
    real_init, real_add = SortedCardDeck.__init__, SortedCardDeck.add
    inside = []

    def without_the_fault(function, *args, **options):
        inside.append(function)
        try:
            return function(*args, **options)
        finally:
            inside.pop()

    def add(deck, card):
        if inside:
            return real_add(deck, card)
        return without_the_fault(fault, deck, cards_of(deck), card, real_add)

    patch.setattr(SortedCardDeck, "add", add)
    patch.setattr(SortedCardDeck, "__init__", lambda *a, **k: without_the_fault(real_init, *a, **k))


def asked_by_your_tests():
    """Return the line that reached into a deck or a card, unless their own methods are running."""
    kinds = [*SortedCardDeck.__mro__, *Card.__mro__]
    theirs = {getattr(sys.modules.get(kind.__module__), "__file__", None) for kind in kinds}
    place = None
    for frame, number in traceback.walk_stack(sys._getframe(2)):
        file = frame.f_code.co_filename
        if file in theirs or file in (__file__, "<string>"):  # a dataclass's have no file
            return None
        place = place or f"{Path(file).name}, line {number},"
        if file.endswith((YOUR_TESTS, "conftest.py")):
            return place
    return None


def store_differently(patch, step, used):
    """To your tests, deck.deck is now a list (step 1), or a deque with the front last (-1)."""

    def get(deck):
        state = vars(deck)
        if place := asked_by_your_tests():
            used.append(f"{place} uses the deck's .deck")
            if "as seen" not in state:
                cards = cards_of(deck)
                state["as seen"] = cards if step == 1 else deque(reversed(cards))
            return state["as seen"]
        if "as seen" in state:  # a test may have changed it
            state["deck"] = Deck(list(state.pop("as seen"))[::step]).deck
        return state["deck"]

    def put(deck, cards):
        vars(deck).pop("as seen", None)
        if place := asked_by_your_tests():
            used.append(f"{place} uses the deck's .deck")
        vars(deck)["as seen" if place else "deck"] = cards

    if "deck" in getattr(SortedCardDeck([]), "__dict__", ()):
        patch.setattr(Deck, "deck", property(get, put), raising=False)


def hide_extras(patch, sample, handed_out, used):
    """To your tests, the sample's class now has only what the handouts ask of it."""
    kind = type(sample)
    asked_for = {"suit", "rank", "deck", *re.findall(r"def (\w+)", "".join(handed_out.values()))}
    extras = {name for name in dir(sample) if not name.startswith("__")} - asked_for

    def hidden(function, name=None):
        def unless_extra(thing, *args):
            if (name or args[0] in extras) and (place := asked_by_your_tests()):
                used.append(f"{place} uses your own {kind.__name__}.{name or args[0]}")
                raise (TypeError if name else AttributeError)(name or args[0])
            return function(thing, *args)

        return unless_extra

    if extras:
        patch.setattr(kind, "__getattribute__", hidden(kind.__getattribute__))
    for name in {"__iter__", "__getitem__", "__contains__"}.intersection(dir(kind)):
        patch.setattr(kind, name, hidden(getattr(kind, name), name))


def test_your_tests_pass_on_your_deck(run_own_tests, record_property):
    """Your tests pass on your own SortedCardDeck."""
    outcome = run_own_tests(YOUR_TESTS)
    for name, error in outcome.failed.items():
        if name == YOUR_TESTS or isinstance(error, NotImplementedError):  # No test has run.
            raise error
        with pytest.MonkeyPatch.context() as patch:
            replace_add(patch, correct_add)
            on_a_correct_deck = run_own_tests(YOUR_TESTS)
        if name in on_a_correct_deck.passed:
            said = f"{name} passes with a correct add in place of yours"
            record_property("note", f"{said}, so look at your add, and not at the test.")
        else:
            said = f"{[*on_a_correct_deck.failed, name][0]} fails even with a correct add in place"
            record_property("note", f"{said} of yours, so look at the test, and not at add.")
        run_own_tests(YOUR_TESTS)  # check.py shows the last run, which has to be on your deck.
        raise error
    assert outcome.passed, "No test was found. A test's name must start with test_."


def test_your_tests_pass_on_other_correct_decks(run_own_tests, handed_out, record_property):
    """Your tests pass on any correct deck, even one that is stored back to front."""
    advice = "Use only the handout's methods, such as look, draw, len and str."
    for step in (-1, 1):
        used = []
        with pytest.MonkeyPatch.context() as patch:
            for sample in (Card(Suit.CLUBS, Rank.TWO), SortedCardDeck([])):
                hide_extras(patch, sample, handed_out, used)
            store_differently(patch, step, used)
            outcome = run_own_tests(YOUR_TESTS)
        if not used:
            return
        for name in outcome.failed:
            loss = f"Your tests are marked on our classes, where {name} would fail and earn nothing"
            raise AssertionError(f"{used[-1]}.\n{loss}.\n{advice}")
    record_property("warning", f"{used[0]}, which other correct decks build differently. {advice}")


def test_your_tests_catch_the_practice_faults(run_own_tests, program, handed_out, record_property):
    """For each practice fault, one of your tests fails."""
    if run_own_tests(YOUR_TESTS).failed:
        pytest.fail("First make your tests pass on your own deck.")
    if not asserts_something(program.program.sources, YOUR_TESTS, handed_out):
        pytest.fail(NOTHING_ASSERTED)
    missed = []
    for description, fault in FAULTS.items():
        with pytest.MonkeyPatch.context() as patch:
            replace_add(patch, fault)
            caught = run_own_tests(YOUR_TESTS).failed
        record_property("note", f"{'caught' if caught else 'missed'}: an add that {description}")
        if not caught:
            missed.append(description)
    record_property(
        "reminder", "The marking tries your tests on four more faults. See the handout."
    )
    assert not missed, f"Your tests still pass when add {missed[0]}."


# check.py shows no run from these two, because it would not be a run of your own deck.
test_your_tests_pass_on_other_correct_decks.uses_stand_ins = True
test_your_tests_catch_the_practice_faults.uses_stand_ins = True
