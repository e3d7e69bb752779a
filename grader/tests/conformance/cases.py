"""Beginners' habits, each as a change to the solutions, with the one verdict that is right."""

from typing import NamedTuple

from edits import appended, in_display, prepended, replaced

GAME, ACEY = "solitaire.py", "acey_deucey.py"


class Case(NamedTuple):
    levels: str  # those that the change can touch
    change: object  # a function from files to files
    fails_with: str = ""  # words that every tool must say; with none, every tool must accept it
    would_crash: bool = False  # it is accepted, but every tool must warn that it would crash


def assert_verdict(case, accepted, words):
    assert accepted == (not case.fails_with), words
    assert case.fails_with in words
    assert "would crash at line" in words or not case.would_crash


def edited(*edits):
    def change(files):
        for edit in edits:
            files = replaced(files, *edit)
        return files

    return change


def adding(files_to_add, *edits):
    added = {path: text.encode() for path, text in files_to_add.items()}
    return lambda files: edited(*edits)(files) | added


def importing_card(line):
    return Case("C", edited(("deck.py", "from card import Card", line)))


def in_acey_play(line):
    return ACEY, "    while chips > 0", f"    {line}\n    while chips > 0"


SLOW_SORT = """
        for _ in self.deck:
            for n in range(len(self.deck) - 1):
                if self.deck[n] > self.deck[n + 1]:
                    self.deck[n : n + 2] = self.deck[n + 1], self.deck[n]"""
SEED_FROM_THE_SECOND = "import random, datetime; random.seed(datetime.datetime.now().second)"
UNUSUAL = {
    "play uses what play_turn returns": [
        (GAME, "        deck.add(card)\n", "        deck.add(card)\n    return deck\n"),
        (GAME, "        play_turn(deck)\n", "        deck = play_turn(deck)\n"),
    ],
    "play_turn says whether the game is won": [
        (GAME, "        deck.add(card)\n", "        deck.add(card)\n    return len(deck) < 5\n"),
        (GAME, "while len(deck) >= 5 and", "won = len(deck) < 5\n    while not won and"),
        (GAME, "        play_turn(deck)\n", "        won = play_turn(deck)\n"),
    ],
    "play_turn counts the turns": [
        (GAME, "    first = deck.draw()", "    global turns; turns += 1\n    first = deck.draw()"),
        (GAME, "    turns = 0\n", "    global turns; turns = 0\n"),
        (GAME, "        turns += 1\n", ""),
        (GAME, "MAX_TURNS = 1000", "MAX_TURNS, turns = 1000, 0"),
    ],
    "the deck is made at the top of the file": [
        (GAME, "    deck = Deck()\n", ""),
        (GAME, "MAX_TURNS = 1000", "MAX_TURNS, deck = 1000, Deck()"),
    ],
    "main divides by what play counted": [
        (GAME, "MAX_TURNS = 1000", "MAX_TURNS, wins = 1000, []"),
        (GAME, "    return won", "    wins.append(won)\n    return won"),
        (GAME, "    print()\n", "    print(sum(wins) / len(wins))\n"),
    ],
    "main seeds from the second": [
        (file, "deck = Deck()", f"{SEED_FROM_THE_SECOND}; deck = Deck()") for file in (GAME, ACEY)
    ],
    "help for a pair names a card": [
        (ACEY, "guess = ask_guess()", "print('10 of Spades is higher'); guess = ask_guess()"),
    ],
    "play names its argument": [(GAME, "        play_turn(deck)", "        play_turn(deck=deck)")],
    "main reads a global that play sets": [
        (GAME, "    won = len", "    global won\n    won = len"),
        (GAME, "    print()\n", "    print(won)\n"),
    ],
    "main ends with exit": [
        (GAME, "play(SortedCardDeck())", "play(SortedCardDeck())\n    raise SystemExit"),
        (ACEY, "    play(deck)\n", "    play(deck)\n    raise SystemExit\n"),
    ],
    "main seeds from the clock": [
        (file, "deck = Deck()", "import random, time; random.seed(int(time.time())); deck = Deck()")
        for file in (GAME, ACEY)
    ],
    "add takes several cards": [
        ("deck.py", "def add(self, card)", "def add(self, *cards)"),
        ("deck.py", "self.deck.append(card)", "self.deck.extend(cards)"),
    ],
    "add sorts slowly": [
        ("sorted_card_deck.py", "super().add_at(position, card)", f"super().add(card){SLOW_SORT}"),
    ],
    "a banner names cards": [
        (
            ACEY,
            "    while chips > 0",
            "    print('8 of Diamonds, King of Diamonds')\n    while chips > 0",
        ),
    ],
}

HARMLESS = {
    "sleep": "import time\ntime.sleep(3600)",
    "clear": "import os, subprocess\nos.system('clear')\nsubprocess.run('cls', shell=True)",
    "own stdout": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')",
    "log file": "open('log.txt', 'a').write('shown')",
    "libraries": "import csv, decimal, hashlib, logging, sqlite3, statistics, uuid, zlib",
}


STRAY = {
    "error": "print(undefined)",
    "input": "name = input('Name? ')",
    "exit": "import sys; sys.exit(1)",
    "loop": "while True:\n    pass",
    "flood": "while True:\n    print('x' * 9999)",
    "endless input": "while True:\n    try:\n        input()\n    except:\n        pass",
    "unused package": "import numpy, random",
}


LOGGING = """
import logging, sys
logging.basicConfig(stream=sys.stdout, format="%(message)s", level=logging.INFO)
print = lambda text="": logging.info(text)
"""
PARSE_ARGS = "import argparse; argparse.ArgumentParser().parse_args()"
BESIDE_CHECK = "import sys; sys.path.append('..'); import banner; print(banner.TEXT)"
QUEEN = "queen = Card(Suit.CLUBS, Rank.QUEEN)\n"

CASES = {
    "import through the folder": importing_card("from solitaire.card import Card"),
    "import with a capital": importing_card("from Card import Card"),
    "relative import": importing_card("from .card import Card"),
    "annotation names its class": Case(
        "C", edited(("card.py", "__eq__(self, other)", "__eq__(self, other: Card)"))
    ),
    "__init__.py": Case("C B A", adding({"solitaire/__init__.py": ""})),
    "scratch files named like the library": Case(
        "C", adding(dict.fromkeys(["random.py", "code.py", "solitaire/random.py"], "print(1)"))
    ),
    "main parses arguments": Case(
        "B acey",
        edited(*((f, "deck = Deck()", f"{PARSE_ARGS}; deck = Deck()") for f in (GAME, ACEY))),
    ),
    "main ends with quit": Case(
        "B A", edited((GAME, "play(SortedCardDeck())", "play(SortedCardDeck())\n    quit()"))
    ),
    "the game reads a file": Case(
        "acey", adding({"acey_deucey/rules.txt": "Bet!"}, in_acey_play("open('rules.txt').read()"))
    ),
    "a helper beside check.py": Case(
        "acey", adding({"banner.py": "TEXT = 'Hello'"}, in_acey_play(BESIDE_CHECK))
    ),
    "printing through logging": Case("B", lambda files: appended(files, GAME, LOGGING)),
    "a try-out that crashes": Case(
        "C", lambda files: appended(files, "card.py", QUEEN), would_crash=True
    ),
    "an installed package is used": Case(
        "acey", edited(in_acey_play("import yaml")), "yaml, imported at line"
    ),
    "a loop never ends": Case(
        "C", lambda files: in_display(files, "while True:\n    len(self)"), "a loop that never ends"
    ),
    "a question that nobody asked for": Case(
        "C", lambda files: in_display(files, "input('Enter')"), "called input() at line"
    ),
    "play ends with exit": Case(
        "acey", edited((ACEY, "    return chips\n", "    exit()\n")), "where it should return"
    ),
}
for name, edits in UNUSUAL.items():
    touched = {"acey" if edit[0] == ACEY else "B A" for edit in edits}
    CASES[name] = Case(" ".join(sorted(touched)), edited(*edits))
for name, code in HARMLESS.items():
    CASES[f"display: {name}"] = Case("C", lambda files, code=code: in_display(files, code))
for name, code in STRAY.items():
    CASES[f"stray: {name}"] = Case(
        "acey",
        lambda files, code=code: prepended(files, "acey_deck.py", code + "\n"),
        would_crash=name in ("error", "unused package"),
    )
