"""Beginners' slips: check.py neither passes those that cost a level, nor leaves one unexplained."""

import os
import sys

import pytest

CARD, DECK = "solitaire/card.py", "solitaire/deck.py"
GAME, OWN_TESTS = "solitaire/solitaire.py", "solitaire/test_sorted_card_deck.py"
LOOKS = "[deck.look(n) for n in range(len(deck))]"


@pytest.mark.parametrize(
    ("step", "file", "old", "new", "said"),
    [
        ("B play", GAME, "return won", "return won and 'True'", "True, but it returned 'True'"),
        (
            "B play_turn",
            GAME,
            "rank == third.rank",
            "rank and third.rank",
            "and third.rank == fourth.rank: # True",
        ),
        ("B play_turn", GAME, "first = deck.draw()", "first = deck.draw", "write deck.draw(),"),
        ("C len", DECK, "        return len(", "    return len(", "should start with 8 spaces"),
        ("C eq", CARD, "rank == other.rank", "rank == other.suit", "Expected: True Got: False"),
        (
            "C init",
            DECK,
            "self.deck = list(",
            "deck = list(",
            "should read: self.deck = list(cards)",
        ),
        (
            "C shuffle",
            DECK,
            "random.shuffle(self.deck)",
            "self.deck = random.shuffle(self.deck)",
            "random.shuffle(self.deck) # self.deck = None",
        ),
    ],
)
def test_the_cause_is_named(solved, step, file, old, new, said):
    level, name = step.split()
    done = solved.edit(file, old, new).check(*{level, "C"}, "--step", name)
    assert done.returncode == 1
    assert said in done.words
    assert done.text.count("Look at") <= 1


def test_a_missing_bracket_is_shown_on_any_python(solved):
    solved.edit(DECK, "return len(self.deck)", "return len(self.deck\n\n    # a comment")
    done = solved.check("C", python=os.environ.get("CARDLAB_PYTHON39", sys.executable))
    assert "    return len(self.deck\n" in done.text


def test_own_tests_that_need_the_students_classes_are_not_done(solved):
    solved.edit(OWN_TESTS, LOOKS, "list(deck.deck)")
    done = solved.check("A", "C", "--step", "tests")
    assert "tests: not right yet" in done.text
    assert "test_sorted_card_deck.py, line 21, uses the deck's .deck." in done.words

    solved.edit(DECK, "    def draw(", f"    def all(deck): return {LOOKS}\n\n    def draw(")
    done = solved.edit(OWN_TESTS, "list(deck.deck)", "deck.all()").check(
        "A", "C", "--step", "tests"
    )
    assert "tests: not right yet" in done.text
    assert "uses your own SortedCardDeck.all" in done.words


def test_slips_in_the_text_get_a_warning_and_look_alikes_none(solved):
    def asking(*handlers):
        return "try: input()\n" + "".join(f"except {handler}\n" for handler in handlers)

    harmless = asking("ValueError: pass") + asking("(KeyboardInterrupt, EOFError): 0", ": pass")
    solved.write({"solitaire/ui.py": asking(": pass") + asking("Exception: pass") + harmless})
    solved.edit(GAME, "    turns = 0\n", "    import ui, late\n    turns = 0\n")
    solved.write({"solitaire/late.py": "def unused():\n    from typing import override\n"})
    solved.edit(DECK, "def __str__", "def _len(self): pass\n    def _str_")
    solved.edit(OWN_TESTS, "test_add_a_twin", "test_add_the_lowest_card")
    solved.write({CARD: (solved.root / CARD).read_text().encode("utf-16")})
    done = solved.check("C", "B", "A", "--step", "hash")
    assert done.returncode == 0
    assert done.text.count("Careful:") == 6
    for said in [
        "card.py is not saved as UTF-8",
        "Line 2 of late.py uses typing.override, which needs Python 3.12. Your work may be marked",
        "You have _str_, the handout asks for __str__.",
        "2 tests are called test_add_the_lowest_card, and only this last one runs.",
        "ui.py, line 2: `except:` around input() also catches Ctrl-C and Ctrl-D,",
        "ui.py, line 4: `except Exception:` around input() also catches Ctrl-D,",
    ]:
        assert said in done.words


def test_a_function_seen_to_loop_is_not_waited_for_again(solved):
    # With no general limit the second time, only having been seen before can stop it.
    code = """
guard = __import__('sys').modules['cardlab.runtime.loop_guard']
def spin():
    while True: pass
def test_first(): spin()
def test_lift_the_limit(): guard.LIMIT = 1e9
def test_again(): spin()
"""
    solved.be_impatient().write({"solitaire/test_spin.py": code})
    done = solved.run("-m", "pytest", "-q", "--tb=no", "solitaire/test_spin.py")
    assert "2 failed, 1 passed" in done.text


def test_a_missing_colon_leaves_the_other_steps_done(solved):
    done = solved.edit(DECK, "def display(self):", "def display(self)").check("C")
    assert "11 of 12 steps done" in done.text and "Next step: Deck.display" in done.text
    assert "A colon is missing." in done.text


def test_a_slip_comes_before_the_steps_that_are_not_started(fresh):
    done = fresh.edit(DECK, "def display(self):", "def display(self)").check("C")
    assert "Next step: Deck.display" in done.text
