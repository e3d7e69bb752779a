# Deal two cards and ask for a bet. If they are a pair, ask higher or lower too.
# Then turn over the third card and work out who pays.
# Keep going until somebody runs out of chips or the player quits.
from acey_deck import Deck


def settle(first, second, third, bet, guess=None):
    low, high = sorted([first.get_value(), second.get_value()])
    value = third.get_value()
    if value in (low, high):
        return -3 * bet if low == high else -2 * bet
    if low == high:
        return bet if (value > high) == (guess == "higher") else -bet
    return bet if low < value < high else -bet


def play(deck, chips=100, pot=100):
    while chips > 0 and pot > 0:
        if deck.top > 49:
            deck.shuffle()
            deck.reset()
        first, second = deck.deal(), deck.deal()
        print("Your cards:", first, "and", second)
        answer = input("Bet? ")
        while answer != "q" and not 0 <= int(answer) <= min(chips, pot):
            answer = input("You can't bet that. Bet? ")
        if answer == "q":
            break
        guess = None
        while first.get_value() == second.get_value() and guess is None:
            typed = input("Higher or lower? ").lower()
            if typed in ("h", "higher"):
                guess = "higher"
            elif typed in ("l", "lower"):
                guess = "lower"
        third = deck.deal()
        print("Third card:", third)
        change = settle(first, second, third, int(answer), guess)
        chips += change
        pot -= change
    return chips


def main():
    deck = Deck()
    deck.shuffle()
    print("You leave with", play(deck), "chips")


if __name__ == "__main__":
    main()
