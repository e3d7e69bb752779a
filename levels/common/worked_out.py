"""What the worked examples of several levels need. Only `grade verify` uses this module."""

from functools import cache
from unittest.mock import patch


def in_words(number):
    words = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return words[number] if 0 <= number < len(words) else str(number)


@cache
def fewest_to_play():
    """The size of the smallest deck that has not won at Solitaire before its first turn."""
    from deck import Deck
    from solitaire import play

    with patch("solitaire.play_turn"), patch("builtins.print"):
        return next(size for size in range(53) if not play(Deck(Deck().deck[:size])))
