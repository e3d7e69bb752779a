"""How `grade verify` works out the examples in this level's handout, stubs and notebook."""

from card import Card
from deck import Deck
from rank import Rank
from suit import Suit

QUEEN, FOUR = Card(Suit.CLUBS, Rank.QUEEN), Card(Suit.CLUBS, Rank.FOUR)


def positions_accepted():
    accepted = []
    for position in (-1, 0, 3, 4):
        try:
            Deck([QUEEN, FOUR, QUEEN]).add_at(position, FOUR)
        except IndexError:
            continue
        accepted.append(str(position))
    return " and ".join(accepted)


EXAMPLES = {
    # The stub
    r'in words, such as (?P<result>".*")\.': lambda: f'"{QUEEN}" or "{FOUR}"',
    # The notebook
    r"(?P<result>\d+ and \d+)\. Did you get": lambda: f"{len(Deck())} and {len(Deck([]))}",
    r"(?P<result>\d+ and \d+) are accepted": positions_accepted,
}
