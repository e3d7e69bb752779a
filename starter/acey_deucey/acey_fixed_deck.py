"""Play Acey Deucey on cards in a known order. Provided: use this file as it is.

    python acey_fixed_deck.py               plays decks/acey-deucey.txt
    python acey_fixed_deck.py pair-higher   plays decks/pair-higher.txt

To make a deck of your own, save a text file there with 52 cards, one a line, the top card first.
"""

import sys
from pathlib import Path

from acey_card import Card

FOLDER = Path(__file__).resolve().parent / "decks"
NAMES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]


class BadDeckFile(ValueError):
    """A deck's file is missing, or holds something that is not a card."""


def read_cards(name):
    """Return the cards in decks/<name>.txt as a list, the top card first."""
    known = {file.stem.lower(): file for file in FOLDER.glob("*.[tT][xX][tT]")}
    file = known.get(name.lower().removesuffix(".txt"))
    if file is None:
        raise BadDeckFile(f"There is no deck {name!r}. Choose from: {', '.join(sorted(known))}.")
    # Whichever encoding Notepad chose, the plain letters remain once its extra bytes are gone.
    text = file.read_bytes().translate(None, b"\0\xff\xfe").decode("utf-8-sig", errors="replace")
    cards = []
    for number, line in enumerate(text.splitlines(), start=1):
        card_name, _, suit = " ".join(line.split()).title().partition(" Of ")
        if card_name in NAMES and suit in SUITS:
            cards.append(Card(card_name, suit))
        elif line.strip():
            raise BadDeckFile(f"{file.name}, line {number}: {line!r} is not like '10 of Hearts'.")
    return cards


def play_fixed(name="acey-deucey"):
    """Run your game on that deck, without shuffling it first."""
    # Imported here, so that read_cards works before these two files do.
    from acey_deck import Deck
    from acey_deucey import play

    cards = read_cards(name)
    if len(cards) != 52:
        raise BadDeckFile(f"The deck {name!r} has {len(cards)} cards, and a game needs 52.")
    deck = Deck()
    deck.deck = cards
    play(deck)


if __name__ == "__main__":
    try:
        play_fixed(*sys.argv[1:2])
    except (EOFError, KeyboardInterrupt):  # Ctrl-D or Ctrl-C ends the game quietly.
        print()
    except BadDeckFile as error:
        sys.exit(str(error))
    except NotImplementedError:
        sys.exit("Part of the game is not written yet. check.py will tell you which.")
