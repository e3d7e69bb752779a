"""Acey Deucey."""

import os
import subprocess
import sys
from collections import deque

import acey_deck

"""
Plan: the game is a little state machine that starts at "deal".
"deal" leads to "bet", which leads to "guess" for a pair and otherwise to "show".
A bad answer leaves the state alone, so the question comes round again.
"show" pays and returns to "deal", where an empty purse or pot stops it all.
"""


def settle(first, second, third, bet, guess=None):
    x, y = int(third) - int(first), int(third) - int(second)
    if x == y == 0:
        return -3 * bet
    if x == y:
        return bet if (x < 0) == (guess == "lower") else -bet
    if x * y == 0:
        return -2 * bet
    return bet if x * y < 0 else -bet


def play(deck, chips=100, pot=100):
    history = deque(maxlen=3)
    state, cards, bet, guess = "deal", [], 0, None
    while state != "stop":
        if state == "deal":
            if chips * pot == 0:
                break
            if deck.top >= 50:
                deck.shuffle()
                deck.reset()
            subprocess.call("cls" if os.name == "nt" else "clear", shell=True)
            for line in history:
                print("earlier:", line)
            cards = [deck.deal(), deck.deal()]
            print(f"chips={chips} pot={pot} cards={cards}")
            state, guess = "bet", None
        elif state == "bet":
            sys.stdout.write("amount (q to leave): ")
            sys.stdout.flush()
            text = input().strip()
            if text == "q":
                state = "stop"
            elif text.isdecimal() and int(text) <= min(chips, pot):
                bet = int(text)
                state = "guess" if int(cards[0]) == int(cards[1]) else "show"
        elif state == "guess":
            text = input("h/l: ").strip().lower()
            if text in {"h", "l", "higher", "lower"}:
                guess = {"h": "higher", "l": "lower"}[text[0]]
                state = "show"
        else:
            cards.append(deck.deal())
            moved = max(-chips, settle(*cards, bet, guess))
            chips += moved
            pot -= moved
            history.append(f"{cards} {moved:+}")
            print(history[-1])
            state = "deal"
    return chips


def main():
    deck = acey_deck.Deck()
    deck.shuffle()
    print("chips:", play(deck))


if __name__ == "__main__":
    main()
