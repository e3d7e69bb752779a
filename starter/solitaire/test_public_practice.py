"""Level A: tests of your tests. You need not understand or imitate this file.

It runs test_sorted_card_deck.py on your own SortedCardDeck: first as you wrote it, and then with
its add spoilt in one way at a time.
"""

import ast
import re

import pytest
from card import Card
from deck import Deck
from sorted_card_deck import SortedCardDeck

YOUR_TESTS = "test_sorted_card_deck.py"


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


def spoil(patch, fault):
    """Give add the fault. Making a deck still works, even if your __init__ calls add."""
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
        held = [deck.look(n) for n in range(len(deck))]
        return without_the_fault(fault, deck, held, card, real_add)

    patch.setattr(SortedCardDeck, "add", add)
    patch.setattr(SortedCardDeck, "__init__", lambda *a, **k: without_the_fault(real_init, *a, **k))


def extras_in_your_tests(source, handed_out):
    """Return the attributes that your tests use, but that other correct classes may not have."""
    yours = {name for kind in (Card, Deck, SortedCardDeck) for name in vars(kind)}
    extra = yours - {"suit", "rank", *re.findall(r"def (\w+)", "".join(handed_out.values()))}
    return [
        ast.unparse(node)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute)
        and node.attr in {"deck", *extra}
        and not node.attr.startswith("__")
        and ast.unparse(node.value) not in ("self", "cls")
    ]


def test_your_tests_pass_on_your_deck(run_own_tests, source_of, handed_out, record_property):
    """Your tests pass on your own SortedCardDeck. If one fails, either it or your add is wrong."""
    outcome = run_own_tests(YOUR_TESTS)
    for error in outcome.failed.values():
        raise error
    assert outcome.passed, "No test was found. A test's name must start with test_."
    for used in extras_in_your_tests(source_of(YOUR_TESTS), handed_out)[:1]:
        warning = f"your tests use {used}. They are marked with our classes, where that may fail."
        record_property("warning", f"{warning} Use only look, draw, len, str and ==.")


def test_your_tests_catch_the_practice_faults(run_own_tests, record_property):
    """For each practice fault, one of your tests fails."""
    if run_own_tests(YOUR_TESTS).failed:
        pytest.fail("First make your tests pass on your own deck.")
    missed = []
    for description, fault in FAULTS.items():
        with pytest.MonkeyPatch.context() as patch:
            spoil(patch, fault)
            caught = run_own_tests(YOUR_TESTS).failed
        record_property("note", f"{'caught' if caught else 'missed'}: an add that {description}")
        if not caught:
            missed.append(description)
    record_property("note", "The handout lists four more faults, which are not tried here.")
    assert not missed, f"Your tests still pass when add {missed[0]}."


# check.py shows the lines of a failed test, but these would only distract.
test_your_tests_pass_on_your_deck.explains_itself = True
test_your_tests_catch_the_practice_faults.explains_itself = True
