"""The six rules as a table: a name, a test, and the positions that stay."""

from suit import Suit

COLOUR = {Suit.CLUBS: "black", Suit.SPADES: "black", Suit.HEARTS: "red", Suit.DIAMONDS: "red"}

RULES = [
    ("one suit", lambda h: all(c.suit is h[0].suit for c in h), []),
    ("one rank", lambda h: all(c.rank is h[0].rank for c in h), []),
    ("end ranks", lambda h: h[0].rank is h[3].rank, [1, 2]),
    ("end suits", lambda h: h[0].suit is h[3].suit, [0, 3]),
    ("end colours", lambda h: COLOUR[h[0].suit] == COLOUR[h[3].suit], [1, 2, 3]),
    ("no match", lambda h: True, [0, 1, 2, 3]),
]


def first_match(hand):
    return next((name, stay) for name, fits, stay in RULES if fits(hand))
