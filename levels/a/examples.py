"""How `grade verify` works out the examples in this level's handout, stubs and notebook."""

import contextlib
import io

from deck import Deck
from fixed_deck import read_cards
from solitaire import play
from sorted_card_deck import SortedCardDeck
from test_public_solitaire import deck_of, short
from worked_out import fewest_to_play


def printed_game(deck):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        play(deck)
    return printed.getvalue().splitlines()


def sorted_game():
    return printed_game(SortedCardDeck())


def outcome(deck):
    *decks, _, verdict = printed_game(deck)
    if verdict == "You win.":
        return f"wins in {len(decks) - 1} turns"
    return f"loses with {len(deck)} cards left"


def verdict_of_test(test):
    names = {}
    exec("from card import Card; from rank import Rank; from suit import Suit", names)
    exec(f"from sorted_card_deck import SortedCardDeck\n{test}", names)
    [name] = [name for name in names if name.startswith("test_")]
    names[name]()
    return test


def after_trying_to_upset():
    cards = deck_of("2C 9D KH AS")
    deck = SortedCardDeck([cards.draw(), cards.draw(), cards.draw()])
    deck.shuffle()
    deck.add_at(0, cards.draw())
    return " ".join(short(deck.look(n)) for n in range(len(deck)))


EXAMPLES = {
    r"if len\(deck\) < (?P<result>\d+):": fewest_to_play,
    # The handout
    r"```\n(?P<result>(?P<test>def test_[^`]+))": verdict_of_test,
    r"see why\?\s+```(?P<result>[^`]+)": lambda: "\n".join(sorted_game()[-2:]),
    # The notebook
    r"add nine cards: (?P<result>[^.]+)": lambda: " ".join(map(short, read_cards("insertions"))),
    r"Still (?P<result>[^.]+)\. Code": after_trying_to_upset,
    r"and it \*\*(?P<result>(wins|loses) [^*]+)": lambda: outcome(Deck(read_cards("in-order"))),
    r"It \*\*(?P<result>(wins|loses) [^*]+)": lambda: outcome(SortedCardDeck()),
}
