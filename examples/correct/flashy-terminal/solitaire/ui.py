"""Makes Solitaire look good."""

import os
import sys
import time

# the suit symbols crashed on Windows without this
sys.stdout.reconfigure(encoding="utf-8")

RED = "\033[91m"
GREEN = "\033[1;32m"
CYAN = "\033[38;5;51m"
RESET = "\033[0m"
SYMBOLS = {"Clubs": "♣", "Diamonds": "♦", "Hearts": "♥", "Spades": "♠"}


def clear():
    os.system("cls" if os.name == "nt" else "clear")


def paint(text, colour):
    return colour + str(text) + RESET


def banner(title):
    print(paint("╔" + "═" * 40 + "╗", CYAN))
    print(paint("║" + f"♠ ♥ {title} ♦ ♣".center(40) + "║", CYAN))
    print(paint("╚" + "═" * 40 + "╝", CYAN))
    time.sleep(1)


def mini(card):
    return f"[{card.rank!s}{SYMBOLS[str(card.suit)]}]"


def show_deck(deck):
    cards = [deck.look(i) for i in range(len(deck))]
    print(", ".join(paint(c, RED) if c.is_red() else str(c) for c in cards), flush=True)
