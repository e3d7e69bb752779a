"""Acey Deucey."""

import re

from acey_deck import Deck


def settle(first, second, third, bet, guess=None):
    signs = [third._compare(first), third._compare(second)]
    if 0 in signs:
        return -bet * (1 + signs.count(0))
    if first._compare(second) == 0:
        won = signs[0] == {"higher": 1, "lower": -1}[guess]
    else:
        won = sum(signs) == 0
    return bet if won else -bet


def _ask(prompt, pattern):
    while True:
        answer = input(prompt).strip().lower()
        if re.fullmatch(pattern, answer):
            return answer


def play(deck, chips=100, pot=100):
    # Outline
    # 1. Take three cards, the last one face down.
    # 2. Get a bet, and a guess if the face-up cards match.
    # 3. Turn the last card over and move the chips.
    # 4. Back to 1, unless someone has run out or the answer was q.
    while min(chips, pot) > 0:
        deck._ensure(3)
        first, second, hidden = deck.deal(), deck.deal(), deck.deal()
        print(f"{first} | (face down) | {second}")
        while True:
            answer = _ask(f"{chips} chips, {pot} in the pot. Wager? ", r"q|[0-9]+")
            if answer == "q":
                return chips
            if int(answer) <= min(chips, pot):
                break
        guess = None
        if first._compare(second) == 0:
            answer2 = _ask("Will your bet go up or down (h/l)? ", r"h(igher)?|l(ower)?")
            guess = "higher" if answer2[0] == "h" else "lower"
        print(f"{first} | {hidden} | {second}")
        change = settle(first, second, hidden, int(answer), guess)
        if change < 0:
            change = -min(-change, chips)
        chips, pot = chips + change, pot - change
    return chips


def main():
    deck = Deck()
    deck.shuffle()
    play(deck)


if __name__ == "__main__":
    main()
