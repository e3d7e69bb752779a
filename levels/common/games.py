"""Solitaire's rules, written apart from the solution, and what main() shows of its games."""

from cards import ALL, names
from decks import plain, plain_lines

VERDICTS = (plain("You lose."), plain("You win."))
_FULL_DECK = sorted(plain(name) for name in names(ALL))
_RED = ("Diamonds", "Hearts")
_KEPT = {1: (), 2: (), 3: (1, 2), 4: (0, 3), 5: (1, 2, 3), 6: (0, 1, 2, 3)}


def rule(cards):
    first, _, _, fourth = four = cards[:4]
    fits = [
        len({card.suit for card in four}) == 1,
        len({card.value for card in four}) == 1,
        first.value == fourth.value,
        first.suit == fourth.suit,
        (first.suit in _RED) == (fourth.suit in _RED),
        True,
    ]
    return fits.index(True) + 1


def kept(cards):
    return [cards[n] for n in _KEPT[rule(cards)]]


def turn(cards):
    return cards if len(cards) < 4 else cards[4:] + kept(cards)


def turns(cards, most=1000):
    """The deck after each turn of a game."""
    decks = []
    while len(cards) >= 5 and len(decks) < most:
        cards = turn(cards)
        decks.append(cards)
    return decks


def games_shown(student, output):
    """For each verdict, the lines since the one before, starting at a line of all 52 cards."""
    games, lines = [], []
    for line in plain_lines(output):
        if line in VERDICTS:
            if not lines and games:
                student.fail("main() printed a second verdict for one game. play() prints it.")
            if not lines:
                student.fail("The game in main() should start by showing a deck of all 52 cards.")
            games.append(lines)
            lines = []
        elif line.count(",") == 51 and sorted(line.split(",")) == _FULL_DECK:
            lines = [line]
        elif lines:
            lines.append(line)
    return games


def runs_of_main(student):
    """main()'s replies with its games cut short: won, then lost. play() has its own tests."""

    def run_twice():
        student.do("from solitaire import main")
        return [
            student.attempt(f"probe.main_with_short_games({won})", shown="main()" * won, cpu=2)
            for won in (True, False)
        ]

    return student.once("main", run_twice)
