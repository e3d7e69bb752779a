"""Acey Deucey: the outline and settle."""

from functools import cache
from random import Random

import pytest
from betting import multiple
from cards import SUITS, Card, fixed_deck, names
from outline import own_lines

from cardlab.marking.calls import probe, theirs

VALUES = range(2, 15)
# name: (title, fixed deck, guess, whether the first two are a pair, what it pays a chip)
SCENARIOS = {
    "between": ("A third card between the two wins the bet", "between", None, False, 1),
    "outside": ("A third card outside the two loses the bet", "outside", None, False, -1),
    "same_value": ("A third card equal to one of them loses double", "same-value", None, False, -2),
    "right_guess": ("A pair guessed right wins the bet", "pair-higher", "higher", True, 1),
    "wrong_guess": ("A pair guessed wrong loses the bet", "pair-lower", "higher", True, -1),
    "three_alike": ("Three of one value lose triple", "three-of-a-kind", "lower", True, -3),
}
EVERY_ROUND = [
    ((a, b, c), guess)
    for a in VALUES
    for b in VALUES
    for c in VALUES
    for guess in (("higher", "lower") if a == b else (None,))
]


def test_outline(student):
    """The program's flow is outlined in your own comments"""
    lines = own_lines(student.source, student.starter)
    student.exhibit = "\n".join(line[:200] for line in lines[:40])
    if not lines:
        student.not_started("acey_deucey.py has no comment or docstring line of your own.")
    if len(lines) < 3:
        student.fail("The outline is too short.", "3 lines of your own, or more", str(len(lines)))


def expect_rounds(student, rounds):
    """Each round is three cards, a bet, and for a pair a guess."""
    student.do("from acey_card import Card\nfrom acey_deucey import settle")
    expect_round(student, *rounds[0])
    data = [[names(cards), *more] for cards, *more in rounds]
    student.new_example()
    results = student.get(probe.settlements(theirs.settle, data), cpu=1)
    for (cards, bet, *guess), result in zip(rounds, results, strict=True):
        if result != bet * multiple(*cards, *guess):
            expect_round(student, cards, bet, *guess)
            student.fail("This round went wrong only after others. Does settle remember something?")


def expect_round(student, cards, bet, *guess):
    arguments = [*(card.acey_code for card in cards), str(bet), *(f'"{word}"' for word in guess)]
    student.new_example()
    student.expect(f"settle({', '.join(arguments)})", bet * multiple(*cards, *guess))


def dealt(pick, values, guess, bet):
    suits = pick.choices(SUITS, k=3) if len(set(values)) == 3 else pick.sample(SUITS, 3)
    return (list(map(Card, suits, values)), bet, *filter(None, [guess]))


@cache
def rounds_of(scenario, seed):
    _, deck, guess, is_pair, pays = SCENARIOS[scenario]
    pick, rounds = Random(seed), [(fixed_deck("acey", deck)[:3], 10, *filter(None, [guess]))]
    while len(rounds) < 30:
        a, b, c = pick.choices(VALUES, k=3)
        b = a if is_pair else b
        c = pick.choice((a, b)) if pays < -1 else c
        case = dealt(pick, (a, b, c), pick.choice(("higher", "lower")) if a == b else None, 10)
        if (a == b) == is_pair and multiple(*case[0], *case[2:]) == pays:
            rounds.append(case)
    return rounds


@cache
def all_kinds_of_rounds(seed):
    pick, edges = Random(seed), {2, 3, 9, 10, 11, 12, 13, 14}
    chosen = [case for case in EVERY_ROUND if edges.issuperset(case[0])]
    chosen += pick.sample(EVERY_ROUND, 200)
    return [dealt(pick, *case, pick.choice((0, 1, 7, 10, 35, 100, 250))) for case in chosen]


@pytest.mark.parametrize(
    ("name", "title"), [(name, scenario[0]) for name, scenario in SCENARIOS.items()], ids=SCENARIOS
)
def test_settle(student, name, title):
    """{title}"""
    expect_rounds(student, rounds_of(name, student.seed))


def test_random_rounds(student):
    """settle is right for all kinds of rounds and bets"""
    expect_rounds(student, all_kinds_of_rounds(student.seed))
