"""Acey Deucey: bet that the third card falls between the first two."""

from functools import partial

from acey_deck import Deck
from cardlib import rules
from helpers import keep_asking


def settle(first, second, third, bet, guess=None):
    name = rules.scenario([card.get_value() for card in (first, second, third)], guess)
    print("[debug] scenario:", name)
    return rules.PAYS[name] * bet


def rounds(deck):
    """Give out three cards at a time, for ever."""
    while True:
        if len(deck.deck) - deck.top < 3:
            deck.shuffle()
            deck.reset()
        yield [deck.deal() for _ in range(3)]


def play(deck, chips=100, pot=100):
    """Play until somebody runs out.

    Get the next three cards, but keep the last one secret.
    Ask for the stake, and for a guess when the two on show are a pair.
    Reveal the secret card, move the chips, and go round again unless the answer was q.
    """
    supply = rounds(deck)
    while 0 not in (chips, pot):
        first, second, third = next(supply)
        print(f"First card:  {first}\nSecond card: {second}")
        question = f"Chips {chips}, pot {pot}. Higher bets win more! Enter a number or q: "
        bet = keep_asking(question, partial(rules.to_bet, limit=min(chips, pot)))
        if bet == "q":
            break
        guess = None
        if first.get_name() == second.get_name():
            guess = keep_asking("What do you bet comes next, H or L? ", rules.to_guess)
        print(f"Third card:  {third}")
        owed = min(chips, -settle(first, second, third, bet, guess))
        chips -= owed
        pot += owed
    return chips


def main():
    print("For example, after the 3 of Clubs and the Jack of Hearts, the 7 of Spades wins.")
    deck = Deck()
    deck.shuffle()
    print("You finish with", play(deck), "chips.")


if __name__ == "__main__":
    main()
