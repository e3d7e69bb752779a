"""How `grade verify` works out the examples in this level's handout, stubs and notebook."""

import contextlib
import io

import pytest
from deck import Deck
from fixed_deck import read_cards
from solitaire import play, play_turn
from test_public_solitaire import deck_of, names
from worked_out import fewest_to_play, in_words

CARDS = r"(?:\w\w?[CDHS] )*\w\w?[CDHS]"


def after_a_turn(before="", name=""):
    deck = Deck(read_cards(name)) if name else deck_of(before)
    play_turn(deck)
    return " ".join(names(deck)) or "an empty deck"


def removed(before="", rule=""):
    """Which of the four front cards a turn removes, in the words of the table of rules."""
    cards = before.split() or names(Deck(read_cards(f"rule-{rule}")))
    after = after_a_turn(" ".join(cards)).split()
    numbers = [str(n) for n, card in enumerate(cards[:4], start=1) if card not in after]
    return {0: "none", 4: "all four"}.get(len(numbers), " and ".join(numbers))


def printed_game(name):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        play(Deck(read_cards(name)))
    return printed.getvalue().splitlines()


def ending(name):
    return "\n".join(printed_game(name)[-2:])


def fewest_in_words():
    return in_words(fewest_to_play())


def sizes_shown(name):
    *first, last = (line.count(" of ") for line in printed_game(name)[:-2])
    return f"{', '.join(f'{size} cards' for size in first)} and {last} card{'s' * (last != 1)}"


def win_rate(games=2000):
    wins = 0
    for _ in range(games):
        deck = Deck()
        deck.shuffle()
        for _ in range(100):  # A game that lasts this long is going round in circles.
            if len(deck) >= fewest_to_play():
                play_turn(deck)
        wins += len(deck) < fewest_to_play()
    return pytest.approx(100 * wins / games, abs=2.5)


EXAMPLES = {
    # Every page
    r"(down to|soon as|starts with|when|not) \*?fewer than\*? (?P<result>\w+)": fewest_in_words,
    r"With exactly (?P<result>\w+), the game": fewest_in_words,
    # The handout
    rf"\| (?P<result>[^|`\n]+) \| `(?P<before>{CARDS})` \| `": removed,
    rf"\| `(?P<before>{CARDS})` \| `(?P<result>{CARDS})` \|": after_a_turn,
    rf"In `(?P<before>{CARDS})`[^`]* leaves `(?P<result>{CARDS})`": after_a_turn,
    rf"`(?P<before>{CARDS})` becomes (?P<result>[^.]+)": after_a_turn,
    r"rule 3:\s+```(?P<result>[^`]+)": lambda: "\n".join(printed_game("rule-3")),
    r"A lost game ends like this:\s+```(?P<result>[^`]+)": lambda: ending("loss"),
    r"`(?P<result>(?P<name>win|loss))`": lambda name: "win" if "win" in ending(name) else "loss",
    # The stub
    r"Rule (?P<rule>\d): .* Remove (?P<result>[^.]+)": removed,
    r"print the ending:\s+(?P<result>.*\n.*)": lambda: ending("rule-3"),
    # The notebook
    r"(?m)^\| (?P<rule>\d) \| [^|]+ \| (?P<result>[^|]+) \|$": removed,
    r"rule (?P<rule>\d) removes card (?P<result>\d)": removed,
    r'read_cards\("(?P<name>[\w-]+)"\).*should_leave="(?P<result>[^"]*)"': after_a_turn,
    rf"First deck:[^\n]*? leaves (?P<result>{CARDS})": lambda: after_a_turn(name="rule-4"),
    rf"Second deck:[^\n]*? leaves (?P<result>{CARDS})": lambda: after_a_turn(name="rule-5"),
    rf"The first deck leaves only (?P<result>{CARDS})": lambda: after_a_turn("3H JH 6H AH 9S"),
    r"Three decks, with (?P<result>.*? cards?), then": lambda: sizes_shown("five-card-boundary"),
    r"if (len\(deck\)|left) (<|>=) (?P<result>\d+)": fewest_to_play,
    r"About (?P<result>\d+) games in 100 are won": win_rate,
}
