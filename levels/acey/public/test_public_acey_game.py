"""Acey Deucey: checks of the outline and of settle."""

import ast
import io
import re
import tokenize

import acey_deucey
import pytest
from acey_card import Card

explains_itself = True  # check.py shows the lines of a failed test, but these would only distract.


def remarks(source):
    """Return the comment and docstring lines of a program."""
    lines = []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            lines.append(token.string)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            lines += str(node.value.value).splitlines()
    return {" ".join(re.findall(r"[^\W\d_]+", line)) for line in lines} - {""}


def test_outline_has_three_lines(source_of, handed_out):
    """acey_deucey.py has at least three comment or docstring lines of your own."""
    yours = remarks(source_of("acey_deucey.py")) - remarks(handed_out["acey_deucey.py"])
    if not yours:
        raise NotImplementedError("There is no outline yet.")
    assert len(yours) >= 3, f"Lines of your own so far: {len(yours)}."


def check_settle(cards, expected, bet, *guess):
    first, second, third = cards
    result = acey_deucey.settle(first, second, third, bet, *guess)
    assert result is not None, "settle gave None. It has to return the chips won or lost."
    guessed = f" and the guess {guess[0]!r}" if guess else ""
    assert result == expected, (
        f"settle gave the wrong result for {first} and {second}, then {third}, "
        f"with a bet of {bet}{guessed}."
    )


@pytest.mark.parametrize(
    "first, second, third, result",
    [
        ("3", "Jack", "7", 10),
        ("Jack", "3", "7", 10),
        ("9", "Ace", "10", 10),
        ("5", "9", "King", -10),
        ("6", "5", "2", -10),
        ("4", "Queen", "4", -20),
        ("4", "Queen", "Queen", -20),
        ("Queen", "4", "4", -20),
        ("Queen", "4", "Queen", -20),
        ("9", "5", "King", -10),
        ("5", "9", "4", -10),
        ("5", "6", "6", -20),
        ("2", "Ace", "King", 10),
        ("King", "10", "Ace", -10),
    ],
)
def test_settle_two_different_cards(first, second, third, result):
    """Between wins the bet, outside loses it, and the same value loses it twice."""
    cards = Card(first, "Clubs"), Card(second, "Hearts"), Card(third, "Spades")
    check_settle(cards, result, 10)


@pytest.mark.parametrize(
    "pair, guess, third, result",
    [
        ("6", "higher", "10", 10),
        ("6", "lower", "10", -10),
        ("Jack", "lower", "3", 10),
        ("Jack", "higher", "3", -10),
        ("8", "higher", "8", -30),
        ("8", "lower", "8", -30),
        ("King", "higher", "Ace", 10),
        ("10", "lower", "9", 10),
        ("Ace", "higher", "2", -10),
    ],
)
def test_settle_a_pair(pair, guess, third, result):
    """A right guess wins the bet, a wrong one loses it, and a third alike loses it three times."""
    cards = Card(pair, "Clubs"), Card(pair, "Hearts"), Card(third, "Spades")
    check_settle(cards, result, 10, guess)


def test_settle_ignores_the_suits():
    """Only the values count."""
    cards = Card("3", "Clubs"), Card("Jack", "Clubs"), Card("7", "Clubs")
    check_settle(cards, 7, 7)


def test_settle_sets_no_limit():
    """A loss may be more than any player holds."""
    cards = Card("4", "Clubs"), Card("9", "Hearts"), Card("4", "Spades")
    check_settle(cards, -500, 250)
