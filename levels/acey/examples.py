"""How `grade verify` works out the examples in this level's handout, stubs and notebook."""

from functools import partial
from unittest.mock import patch

import pytest
from acey_card import Card
from acey_deck import Deck
from acey_deucey import play, settle
from acey_fixed_deck import NAMES, read_cards
from worked_out import in_words

NUMBER = r"[-−+]?\d+(\.\d+)?"
PAYOUT_TABLE = {
    "strictly between them": ("3", "Jack", None, "7"),
    "outside them": ("5", "9", None, "King"),
    "the same value as one of them": ("4", "Queen", None, "4"),
    "as you guessed": ("6", "6", "higher", "10"),
    "the other way": ("6", "6", "lower", "10"),
    "that value again": ("8", "8", "higher", "8"),
}


def card(name):
    return Card(name, "Clubs")


def scenario(first, second, guess, third):
    guess = {"either": "higher"}.get(guess, guess)
    return settle(card(first), card(second), card(third), 10, guess)


def payout(first, second, guess, third):
    """As the notebook's table writes it."""
    times = scenario(first, second, guess, third) / 10
    return f"{'+' if times > 0 else '−'} {'' if abs(times) == 1 else f'{abs(times):g} × '}bet"


def times_lost(first, second, third):
    return -settle(card(first), card(second), card(third), 1, "higher" if first == second else None)


def chips_after(cards, answers, chips=100):
    deck = Deck()
    deck.deck[: len(cards)] = cards
    with patch("builtins.input", side_effect=[*answers, "q"]):
        return play(deck, chips, 100)


def game_of_the_handout(rounds):
    """The chips and the pot after this many rounds, as the table shows them."""
    cards = ["2", "King", "5", "6", "6", "9", "2", "10", "10"]
    answers = [["50", "10"], ["0", "q", "H"], ["25"]]
    chips = chips_after(list(map(card, cards)), sum(answers[:rounds], []), chips=30)
    return f"{chips} | {130 - chips}"


def rounds_of_the_fixed_deck():
    cards, guesses = read_cards("acey-deucey"), {4: "higher", 5: "lower", 7: "higher"}
    results = [settle(*cards[3 * n : 3 * n + 3], 1, guesses.get(n + 1)) for n in range(17)]
    return " ".join(f"{result:+}" for result in results).replace("-", "−")


def worth(first, second, guess=None):
    """What a bet of one chip brings on average."""
    thirds = NAMES * 4
    thirds.remove(first)
    thirds.remove(second)
    total = sum(settle(card(first), card(second), card(third), 1, guess) for third in thirds)
    return pytest.approx(total / len(thirds), abs=0.005)


EXAMPLES = {
    # The handout
    r"5 of Spades\.\nYou win (?P<result>\d+)": lambda: scenario("2", "King", None, "5"),
    r"` \| (?P<first>\w+), (?P<second>\w+) \| ((?P<guess>\w+) )?\| (?P<third>\w+) "
    rf"\| (?P<result>{NUMBER}) \|": scenario,
    r"\| 2, King \|.*\| (?P<result>\d+ \| \d+) \|": lambda: game_of_the_handout(1),
    r"\| 6, 6 \| `.*\| (?P<result>\d+ \| \d+) \|": lambda: game_of_the_handout(2),
    r"\| 2, 10 \|.*\| (?P<result>\d+ \| \d+) \|": lambda: game_of_the_handout(3),
    r"Owes (?P<result>\d+)": lambda: 25 * times_lost("2", "10", "10"),
    r"A loss can be (?P<result>\w+ or \w+) times": lambda: " or ".join(
        in_words(times_lost("2", second, "2")) for second in ("10", "2")
    ),
    # The stub
    r'in words, such as "(?P<result>.*)"': lambda: Card("Queen", "Hearts"),
    # The notebook
    **{
        rf"\| {words} \| (?P<result>[^|]+) \|": partial(payout, *cards)
        for words, cards in PAYOUT_TABLE.items()
    },
    r"12, then (?P<result>\d+)": lambda: card("Ace").get_value(),
    r"as they were given: (?P<result>[^.]+)": rounds_of_the_fixed_deck,
    r"Jacks lose \*(?P<result>\w+)\* each": lambda: in_words(times_lost("4", "Jack", "4")),
    r"makes 24 − 20 − (?P<result>\d+)": lambda: 6 * times_lost("4", "Jack", "4"),
    rf"= (?P<result>{NUMBER}) chips over 50": lambda: round(50 * worth("4", "Jack").expected),
    rf"cards, or \*\*(?P<result>{NUMBER})": lambda: worth("4", "Jack"),
    rf"staircase from (?P<result>{NUMBER})": lambda: worth("2", "3"),
    rf"staircase from \S+ up to (?P<result>{NUMBER})": lambda: worth("2", "Ace"),
    rf"(?P<result>{NUMBER}) for (?P<pair>[28])s": lambda pair: worth(pair, pair, "higher"),
    r"(?P<result>\d+)\. The bet of 10 wins": lambda: chips_after(
        read_cards("acey-deucey"), ["10", "lots", "500", "5"]
    ),
}
