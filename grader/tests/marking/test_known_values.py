"""The contract's known values, from the solutions; and the odds that a fair shuffle fails."""

import importlib
import itertools
import math
import random
import sys
from fractions import Fraction
from types import SimpleNamespace

import pytest


@pytest.fixture
def load(kit, monkeypatch):
    """Imports from the solutions and from the hidden suites' own rules."""
    before = set(sys.modules)
    for folder in ("solutions/solitaire", "solutions/acey_deucey", "levels/common"):
        monkeypatch.syspath_prepend(kit.root / folder)
    yield importlib.import_module
    for name in set(sys.modules) - before:
        if str(kit.root) in (getattr(sys.modules[name], "__file__", None) or ""):
            del sys.modules[name]


def per_chip(load, guesses):
    card, settle = load("acey_card").Card, load("acey_deucey").settle
    cards = [card(each.rank, each.suit) for each in load("cards").fixed_deck("acey", "acey-deucey")]
    return [settle(*cards[3 * n : 3 * n + 3], 1, guesses.get(n + 1)) for n in range(17)]


def test_the_original_acey_deucey_order(load):
    expected = [1, -1, -2, 1, 1, 1, -3, 1, -1, -1, -1, -1, -1, 1, -1, -1, -1]
    assert per_chip(load, {4: "higher", 5: "lower", 7: "higher"}) == expected
    assert per_chip(load, {4: "lower", 5: "higher", 7: "lower"})[3:7] == [-1, -1, 1, -3]


def test_a_sorted_deck_loses_with_40_cards(load, capsys):
    deck, game = load("sorted_card_deck").SortedCardDeck(), load("solitaire")
    for _ in range(3):
        game.play_turn(deck)
    assert str(deck).startswith("Ace of Clubs, 2 of Diamonds, 3 of Diamonds, 4 of Diamonds")
    assert game.play(deck) is False
    assert capsys.readouterr().out.endswith("End of the game, 40 cards left.\nYou lose.\n")


def test_a_plain_deck_in_that_order_wins_in_18_turns(load, capsys):
    deck = load("deck").Deck(load("sorted_card_deck").SortedCardDeck().deck)
    assert load("solitaire").play(deck) is True
    assert len(capsys.readouterr().out.splitlines()) == 1 + 18 + 2
    assert str(deck) == "2 of Spades, Ace of Clubs, 3 of Diamonds, 4 of Diamonds"


def test_about_47_games_in_100_are_won(load):
    deck_class, play_turn, wins = load("deck").Deck, load("solitaire").play_turn, 0
    random.seed(0)
    for _ in range(2000):
        deck, idle = deck_class(), 0
        deck.shuffle()
        while len(deck) >= 5 and idle < len(deck):  # by then the order has come round again
            before = len(deck)
            play_turn(deck)
            idle = idle + 1 if len(deck) == before else 0
        wins += len(deck) < 5
    assert wins / 2000 == pytest.approx(0.47, abs=0.035)  # three standard errors


def worth(load, first, second, guess=None):
    card, settle = load("acey_card").Card, load("acey_deucey").settle
    cards = [card(each.rank, each.suit) for each in load("cards").ALL]
    two = [cards[first - 2], cards[13 + second - 2]]
    return Fraction(sum(settle(*two, third, 1, guess) for third in cards if third not in two), 50)


def test_what_a_chip_is_worth(load):
    for low, high in itertools.combinations(range(2, 15), 2):
        assert worth(load, high, low) == Fraction("-1.12") + Fraction("0.16") * (high - low - 1)
    pairs = {
        v: max(worth(load, v, v, guess) for guess in ("higher", "lower")) for v in range(2, 15)
    }
    assert pairs[2] == pairs[14] == max(pairs.values()) == Fraction("0.84")
    assert pairs[8] == min(pairs.values()) == Fraction("-0.12")


def thresholds(load):
    """How many shuffles the kit tries, and how many cards left in place on average fail them."""
    shuffling = load("shuffling")
    return shuffling.TRIES, 52 * shuffling.MOST_IN_PLACE


def test_the_thresholds_are_those_that_judge_a_shuffle(load):
    tries, too_many = thresholds(load)
    student = SimpleNamespace(fail=lambda message, *_: pytest.fail(message))

    def judge(in_place):
        before = list(range(52))
        stay, move = before[:in_place], before[in_place:]
        shuffles = [(before, stay + move[n:] + move[:n]) for n in range(1, tries + 1)]
        load("shuffling").expect_mixed(student, shuffles)

    judge(math.ceil(too_many) - 1)
    with pytest.raises(pytest.fail.Exception, match="where they were"):
        judge(math.ceil(too_many))


def test_a_uniform_shuffle_fails_less_than_once_in_a_billion(load):
    tries, too_many = thresholds(load)
    # Chernoff: the cards left in place have E[e^X] <= e^(e - 1), as for a Poisson count of mean 1.
    in_place = math.exp(tries * (math.e - 1 - too_many))
    same_or_cut = (104 / math.factorial(52)) ** 2
    five_cards_unchanged = (1 / 120) ** tries
    # Tests that need a reshuffle or main() to deal other cards compare the top two of several runs.
    same_top_two = 4 * (2 / 2652) ** tries
    assert 3 * (in_place + same_or_cut) + five_cards_unchanged + same_top_two < 1e-13


def test_52_random_swaps_fail_less_than_once_in_a_billion(load):
    # bound[f] >= E[e^(weight * cards finally in place)], given f in place now. A swap of two
    # displaced cards sends one home (no 2-cycles) or two (only 2-cycles); the worse case is taken.
    weight = 0.3
    bound = [math.exp(weight * min(f, 52)) for f in range(55)]
    for _ in range(52):
        step = bound[:]
        for f in range(53):
            m, now = 52 - f, bound[f]
            down = f * (f - 1) * (bound[max(f - 2, 0)] - now)
            down += 2 * f * m * (bound[max(f - 1, 0)] - now)
            up = max(2 * m * (bound[f + 1] - now), m * (bound[f + 2] - now))
            step[f] = now + (down + up) / 52**2
        bound = step
    tries, too_many = thresholds(load)
    in_place = (bound[52] / math.exp(weight * too_many)) ** tries
    # No card is likelier to be in a place than the one that began there. Two places are shown.
    stays = 1 / 52 + 51 / 52 * (50 / 52) ** 52
    same_top_two = 4 * (2 * stays) ** tries
    assert 3 * in_place + same_top_two < 1e-13
