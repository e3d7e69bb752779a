"""Acey Deucey.

Each round starts by making sure that three cards remain, and shows two of them.
The player stakes some chips, and on a pair also picks a direction.
The last card decides which way the chips move.
Rounds repeat until one side is empty or the player quits.
"""

import sys

from acey_deck import Deck

GUESSES = {"h": "higher", "higher": "higher", "l": "lower", "lower": "lower"}


def settle(first, second, third, bet, guess=None):
    low, high = sorted([first, second])
    if low == high:
        if third == low:
            return -3 * bet
        return bet if (third > high) == (guess == "higher") else -bet
    if third in (low, high):
        return -2 * bet
    return bet if low < third < high else -bet


def ask_bet(limit):
    while (answer := input(f"Stake [0-{limit}/q]: ").strip()) != "q":
        try:
            if 0 <= int(answer) <= limit:
                return int(answer)
        except ValueError:
            pass
        print(f"{answer!r} is not a legal stake.", file=sys.stderr)
    return None


def ask_guess():
    while (answer := input("Direction [h/l]: ").strip().casefold()) not in GUESSES:
        print(f"{answer!r} is not a direction.", file=sys.stderr)
    return GUESSES[answer]


def play(deck, chips=100, pot=100):
    total = chips + pot
    while 0 < chips < total:
        if len(deck) < 3:
            deck.shuffle()  # this resets it too
        first, second = deck.deal(), deck.deal()
        print(f"[chips {chips} | pot {total - chips}]", first, second, sep="\t")
        bet = ask_bet(min(chips, total - chips))
        if bet is None:
            break
        guess = ask_guess() if first == second else None
        third = deck.deal()
        change = max(settle(first, second, third, bet, guess), -chips)
        print(f"{third} ({change:+d})")
        chips += change
    return chips


def main():
    deck = Deck()
    deck.shuffle()
    print(f"Final chips: {play(deck)}")


if __name__ == "__main__":
    main()
