"""Cards in a known order, read from the decks folder. Provided: use this file as it is.

    from fixed_deck import read_cards
    deck = Deck(read_cards("rule-3"))

To make a deck of your own, save a text file there with one card a line, the front card first.
"""

from pathlib import Path

from card import Card
from rank import Rank
from suit import Suit

DECKS = Path(__file__).resolve().parent / "decks"
RANKS = {str(rank): rank for rank in Rank}
SUITS = {str(suit): suit for suit in Suit}


def read_cards(name):
    """Return the cards in decks/<name>.txt as a list, the front card first."""
    files = {path.stem.lower(): path for path in DECKS.glob("*.[tT][xX][tT]")}
    path = files.get(name.lower().removesuffix(".txt"))
    if path is None:
        raise FileNotFoundError(f"There is no deck {name!r}. Choose from: {sorted(files)}")
    cards = []
    for number, line in enumerate(read_lines(path), start=1):
        words = line.title().split()
        if len(words) == 3 and words[0] in RANKS and words[1] == "Of" and words[2] in SUITS:
            cards.append(Card(SUITS[words[2]], RANKS[words[0]]))
        elif words:
            raise ValueError(f"{path.name}, line {number}: {line!r} is not like 'Queen of Clubs'.")
    return cards


def read_lines(path):
    """Return the file's lines, in whichever encoding Notepad saved it."""
    data = path.read_bytes()
    # UTF-16 gives each plain letter a zero byte, and starts with a two-byte mark.
    data = data.removeprefix(b"\xff\xfe").removeprefix(b"\xfe\xff").replace(b"\0", b"")
    return data.decode("utf-8-sig", errors="replace").splitlines()
