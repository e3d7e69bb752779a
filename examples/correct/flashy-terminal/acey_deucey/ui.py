"""Makes Acey Deucey look good."""

import os
import sys
from time import sleep

SYMBOLS = {"Clubs": "♣", "Diamonds": "♦", "Hearts": "♥", "Spades": "♠"}


def start():
    sys.stdout.reconfigure(encoding="utf-8")
    os.system("cls" if os.name == "nt" else "clear")
    print("\033[1;33m★★★  A C E Y   D E U C E Y  ★★★\033[0m")


def typewriter(text):
    for letter in text:
        sys.stdout.write(letter)
        sys.stdout.flush()
        sleep(0.01)
    sys.stdout.write("\n")


def draw_card(card):
    colour = "\033[91m" if card.suit in ("Hearts", "Diamonds") else "\033[97m"
    corner = card.name if card.name.isdigit() else card.name[0]
    print("┌─────┐")
    print(f"│{corner:<2}  {SYMBOLS[card.suit]}│  {colour}{card}\033[0m")
    print("└─────┘")
    sleep(0.4)
