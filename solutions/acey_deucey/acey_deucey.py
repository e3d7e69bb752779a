"""Acey Deucey: bet that the third card falls between the first two.

Run it with: python acey_deucey.py
"""

from acey_deck import Deck

# > TODO acey0: Before any code, outline the program's flow here in your own words.
# >   Three comment lines or more.


def settle(first, second, third, bet, guess=None):
    """Return the chips won (positive) or lost (negative).

    The first two cards come in either order. `guess` is "higher" or "lower", for a pair only.

    Strictly between: +bet.    Outside: -bet.        Same value as either: -2 * bet.
    Pair, right guess: +bet.   Wrong guess: -bet.    Third of that value too: -3 * bet.
    """
    # > TODO acey12
    low = min(first.get_value(), second.get_value())
    high = max(first.get_value(), second.get_value())
    value = third.get_value()
    if low == high:
        if value == low:
            return -3 * bet
        if guess == "higher" and value > high:
            return bet
        if guess == "lower" and value < low:
            return bet
        return -bet
    if value in (low, high):
        return -2 * bet
    if low < value < high:
        return bet
    return -bet


def ask_bet(most):  # > solution only
    """Return a bet from 0 to `most`, or None if the player quits."""
    while True:
        answer = input(f"Your bet (0 to {most}, or q to quit): ").strip()
        if answer.lower() == "q":
            return None
        if answer.isdecimal() and int(answer) <= most:
            return int(answer)
        print(f"Please type a whole number from 0 to {most}.")


def ask_guess():  # > solution only
    """Return "higher" or "lower"."""
    while True:
        answer = input("A pair! Will the next card be higher or lower? ").strip().lower()
        if answer in ("higher", "h"):
            return "higher"
        if answer in ("lower", "l"):
            return "lower"
        print("Please type higher or lower (h or l will do).")


def announce(change):  # > solution only
    if change > 0:
        print(f"You win {change}.")
    elif change < 0:
        print(f"You lose {-change}.")
    else:
        print("No chips change hands.")


def play(deck, chips=100, pot=100):
    """Play rounds on the deck as it is given, and return the player's chips.

    The game ends when the player answers q, or when the player or the pot has no chips.
    The handout lists the five steps of a round.
    """
    # > TODO acey13
    # While both sides have chips: make sure of three cards, and show two of them.
    # Take a bet, and for a pair a guess. Only then show the third card.
    # Move chips between the player and the pot, never more than the player holds.
    while chips > 0 and pot > 0:
        print(f"\nYour chips: {chips}. The pot: {pot}.")
        if len(deck.deck) - deck.top < 3:
            print("Shuffling the deck.")
            deck.shuffle()
            deck.reset()
        first = deck.deal()
        second = deck.deal()
        print(f"The cards are {first} and {second}.")

        bet = ask_bet(min(chips, pot))
        if bet is None:
            break
        guess = None
        if first.get_value() == second.get_value():
            guess = ask_guess()

        third = deck.deal()
        print(f"The third card is {third}.")
        change = max(settle(first, second, third, bet, guess), -chips)
        announce(change)
        chips += change
        pot -= change
    print(f"The game is over. Your chips: {chips}. The pot: {pot}.")
    return chips


def main():
    """Shuffle a deck and play it."""
    # > TODO acey14
    print("Acey Deucey: bet that the third card falls between the first two. Aces are high.")
    deck = Deck()
    deck.shuffle()
    play(deck)


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):  # Ctrl-D or Ctrl-C ends the game quietly.
        print()
