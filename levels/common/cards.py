"""Cards as the hidden suites know them, apart from any solution."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardlab.errors import UnusableInput
from cardlab.text import decode

SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace")
_MEMBERS = "TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE".split()  # noqa: SIM905


class Card(NamedTuple):
    """As tuples, cards sort in level A's order."""

    suit: str
    value: int

    @property
    def rank(self):
        return RANKS[self.value - 2]

    @property
    def code(self):
        return f"Card(Suit.{self.suit.upper()}, Rank.{_MEMBERS[self.value - 2]})"

    @property
    def acey_code(self):
        return f'Card("{self.rank}", "{self.suit}")'

    @property
    def returned(self):
        """As it comes back from student code."""
        return {"object": _NAMES[self]}

    def __str__(self):
        return _NAMES[self]


ALL = [Card(suit, value) for suit in SUITS for value in range(2, 15)]
_NAMES = {card: f"{card.rank} of {card.suit}" for card in ALL}
_BY_NAME = {name.casefold(): card for card, name in _NAMES.items()}
_BY_SHORT = {(card.rank if card.value <= 10 else card.rank[0]) + card.suit[0]: card for card in ALL}


def hand(text):
    """hand("QC 10H") is the Queen of Clubs and the 10 of Hearts."""
    return [_BY_SHORT[word] for word in text.split()]


def names(cards):
    return [_NAMES[card] for card in cards]


def words(cards):
    return ", ".join(names(cards))


def fixed_deck(level, name):
    return list(_read_deck(Path(__file__).parents[1] / level / "decks" / f"{name}.txt"))


@cache
def _read_deck(path):
    if not path.is_file():
        raise UnusableInput(f"{path} is missing, and a hidden test needs it; restore it.")
    cards = []
    for number, line in enumerate(decode(path.read_bytes()).split("\n"), start=1):
        name = " ".join(line.split()).casefold()
        if name and name not in _BY_NAME:
            raise UnusableInput(
                f"Line {number} of {path} is {line!r}; write one card a line, like Queen of Clubs."
            )
        cards += [_BY_NAME[name]] if name else []
    if not cards:
        raise UnusableInput(f"{path} is empty; write one card a line, like Queen of Clubs.")
    return cards


def without_colours(text):
    return re.sub(r"\x1b(\[[0-9;?]*[A-Za-z]|c)", "", text)


def expect_all_52(student, found):
    """Fail unless the names in `found` are those of the 52 cards, in any order."""
    if "something that is not a card" in found:
        student.fail(
            "The deck should hold Card objects, whose parts are as the handout gives them."
        )
    missing = [name for name in names(ALL) if name not in found]
    if missing or len(found) != len(ALL):
        lacking = f", without {', '.join(missing[:6])}" if missing else ""
        message = "A new deck should hold each of the 52 cards once."
        student.fail(message, "52 different cards", f"{len(found)} cards{lacking}")
