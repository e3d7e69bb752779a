"""Acey Deucey: bet that the third card falls between the first two.

Run it with: python acey_deucey.py
"""

from acey_deck import Deck

# TODO acey0: Before any code, outline the program's flow here in your own words.
#   Three comment lines or more.


def settle(first, second, third, bet, guess=None):
    """Return the chips won (positive) or lost (negative).

    The first two cards come in either order. `guess` is "higher" or "lower", for a pair only.

    Strictly between: +bet.    Outside: -bet.        Same value as either: -2 * bet.
    Pair, right guess: +bet.   Wrong guess: -bet.    Third of that value too: -3 * bet.
    """
    # TODO acey12
    raise NotImplementedError


def play(deck, chips=100, pot=100):
    """Play rounds on the deck as it is given, and return the player's chips.

    The game ends when the player answers q, or when the player or the pot has no chips.
    The handout lists the five steps of a round.
    """
    # TODO acey13
    raise NotImplementedError


def main():
    """Shuffle a deck and play it."""
    # TODO acey14
    raise NotImplementedError


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):  # Ctrl-D or Ctrl-C ends the game quietly.
        print()
