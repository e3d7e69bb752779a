"""Acey Deucey: the outline and settle."""

import pytest
from betting import multiple
from cards import SUITS, Card, fixed_deck, names
from outline import own_lines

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
    student.run("from acey_card import Card\nfrom acey_deucey import settle")
    expect_round(student, *rounds[0])
    data = [[names(cards), *more] for cards, *more in rounds]
    student.new_example()
    results = student.get("probe.settlements(settle, data)", data=data, shown="", cpu=1)
    for (cards, bet, *guess), result in zip(rounds, results, strict=True):
        if result != bet * multiple(*cards, *guess):
            expect_round(student, cards, bet, *guess)
            student.fail("This round went wrong only after others. Does settle remember something?")


def expect_round(student, cards, bet, *guess):
    arguments = [*(card.acey_code for card in cards), str(bet), *(f'"{word}"' for word in guess)]
    student.new_example()
    student.expect(f"settle({', '.join(arguments)})", bet * multiple(*cards, *guess))


def dealt(student, values, guess, bet):
    suits = student.random.sample(SUITS, 3)
    if len(set(values)) == 3:
        suits = student.random.choices(SUITS, k=3)
    return (list(map(Card, suits, values)), bet, *filter(None, [guess]))


@pytest.mark.parametrize(
    ("name", "title"), [(n, s[0]) for n, s in SCENARIOS.items()], ids=SCENARIOS
)
def test_settle(student, name, title):
    """{title}"""
    _, deck, guess, is_pair, pays = SCENARIOS[name]
    rounds = [(fixed_deck("acey", deck)[:3], 10, *filter(None, [guess]))]
    while len(rounds) < 30:
        a, b, c = student.random.choices(VALUES, k=3)
        b = a if is_pair else b
        c = student.random.choice((a, b)) if pays < -1 else c
        case = dealt(student, (a, b, c), student.random.choice(("higher", "lower")) * (a == b), 10)
        if (a == b) == is_pair and multiple(*case[0], *case[2:]) == pays:
            rounds.append(case)
    expect_rounds(student, rounds)


def test_random_rounds(student):
    """settle is right for all kinds of rounds and bets"""
    edges = (2, 3, 9, 10, 11, 12, 13, 14)
    chosen = [case for case in EVERY_ROUND if all(value in edges for value in case[0])]
    chosen += student.random.sample(EVERY_ROUND, 200)
    bets = (0, 1, 7, 10, 35, 100, 250)
    expect_rounds(student, [dealt(student, *case, student.random.choice(bets)) for case in chosen])
