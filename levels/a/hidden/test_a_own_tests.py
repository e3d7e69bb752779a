"""Level A: the student's own tests, marked by the faults that they catch."""

from dataclasses import replace
from pathlib import Path

import pytest

from cardlab.runtime.assertions import NOTHING_ASSERTED, asserts_something

HERE = Path(__file__).parent
SOLUTION = HERE.parents[2] / "solutions/solitaire"


def version(path, *imports):
    """Their tests may import a name from a file of theirs that has it, where ours has no need."""
    lines = [f"from {name.lower()} import {name}" for name in ("Suit", "Rank", *imports)]
    return "\n".join([path.read_text(encoding="utf-8-sig"), *lines])


CARD = version(SOLUTION / "card.py")
DECK = version(SOLUTION / "deck.py")
BACKWARDS_DECK = version(HERE / "versions/backwards_deck.py")
PLAIN = version(HERE / "versions/plain.py", "Card")
BACKWARDS = version(HERE / "versions/backwards.py", "Card")
THEIR_TESTS = "test_sorted_card_deck.py"
TESTED = ("card.py", "deck.py", "solitaire.py", "sorted_card_deck.py")
FINDS_POSITION = "position = _position(self.deck, card, _key)"


def by_key(key):
    return f"position = _position(self.deck, card, lambda card: {key})"


def unless(condition, then):
    return f"{FINDS_POSITION}\n        if {condition}:\n            {then}"


# name: (what its add does, the line that replaces FINDS_POSITION)
FAULTS = {
    "at_the_back": ("puts every card at the back", "position = len(self.deck)"),
    "rank_first": ("orders by rank before suit", by_key("_key(card)[::-1]")),
    "suit_only": ("ignores the rank within a suit", by_key("card.suit.value")),
    "ace_low": ("counts an Ace low", by_key("(card.suit.value, card.rank.value % 14)")),
    "drops_twin": ("drops a card that is already there", unless("card in self.deck", "return")),
    "loses_highest": (
        "loses a card higher than all the others",
        unless("self.deck and position == len(self.deck)", "return"),
    ),
    "lowest_second": ("puts the lowest card second", unless("position == 0", "position = 1")),
    "needs_a_card": ("fails on an empty deck", unless("not self.deck", "raise IndexError")),
}
USUAL = {"card.py": CARD, "deck.py": DECK, "sorted_card_deck.py": PLAIN}
CORRECT = [USUAL, USUAL | {"deck.py": BACKWARDS_DECK, "sorted_card_deck.py": BACKWARDS}]
FAULTY = {
    name: USUAL | {"sorted_card_deck.py": PLAIN.replace(FINDS_POSITION, line)}
    for name, (_, line) in FAULTS.items()
}


def has_assertions(student):
    return asserts_something(student.sources, THEIR_TESTS, TESTED)


def trial_of(student):
    trial = student.own_tests(CORRECT, FAULTY)
    if not trial.written and trial.stub:
        student.not_started("your test still raises NotImplementedError.", trial.stub)
    if not trial.written:
        student.fail(
            "test_sorted_card_deck.py has no test that runs. A test's name must start with test_, "
            "and a class of tests must start with Test or inherit from unittest.TestCase."
        )
    # A faulty deck can crash a test that checks nothing, but the handout gives that no marks.
    return trial if has_assertions(student) else replace(trial, caught=frozenset())


def test_own_tests_accept_correct_decks(student):
    """Your tests pass on every correct deck"""
    trial = trial_of(student)
    if trial.rejections:
        first = trial.rejections[0]
        others = sorted({rejection.test for rejection in trial.rejections} - {first.test})
        how = "fails" if first.place else "does not always pass"
        how = "cannot be set up by pytest" if first.inside_pytest else how
        how = "does not finish" if first.stopped else how
        more = f" The same goes for {', '.join(others[:8])}." if others else ""
        message = f"{first.test} {how} on a correct deck, so it cannot catch any fault.{more}"
        student.fail(message, place=first.place)
    if not trial.caught:
        student.fail("Your tests pass on correct decks, which counts once they catch a fault too.")


def test_own_tests_catch_something(student):
    """Your tests catch at least one fault"""
    if not trial_of(student).caught:
        message = "No test of yours both passes on the correct decks and fails on a faulty one."
        student.fail(message if has_assertions(student) else NOTHING_ASSERTED)


@pytest.mark.parametrize(("fault", "what"), [(n, f[0]) for n, f in FAULTS.items()], ids=FAULTS)
def test_catches(student, fault, what):
    """Your tests catch an add that {what}"""
    if fault not in trial_of(student).caught:
        message = f"A deck whose add {what} got past your tests."
        student.fail(message if has_assertions(student) else "Your tests assert nothing.")
