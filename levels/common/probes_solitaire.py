"""Solitaire's probes. They run beside student code, so they hold no expected value.

Cards are read through card.suit and card.rank, and decks through their stored list, so that a
faulty __str__, __eq__ or look() fails its own test and no other.
"""

import sys
from collections import deque
from contextlib import contextmanager, suppress
from functools import cache, wraps


class Complaint(Exception):
    """Its text is shown to the student."""


@cache
def _tables(suits, ranks):
    """Each card's suit and rank by its name, and a function that names cards."""
    parts = {f"{rank} of {suit}": (suit, rank) for suit in suits for rank in ranks}
    known = {(suit._value_, rank._value_): name for name, (suit, rank) in parts.items()}

    def names(things):
        return [
            known[thing.suit._value_, thing.rank._value_]
            if type(getattr(thing, "suit", 0)) is suits and type(getattr(thing, "rank", 0)) is ranks
            else None
            for thing in things
        ]

    return parts, names


def _module(name):
    return sys.modules.get(name) or __import__(name)


def _current_tables():
    return _tables(_module("suit").Suit, _module("rank").Rank)


def describe(thing):
    return _current_tables()[1]([thing])[0]


def cards(names):
    make, parts = _module("card").Card, _current_tables()[0]
    return [make(*parts[name]) for name in names]


def of_each_card(function, names):
    return [function(card) for card in cards(names)]


def _stored(deck):
    for found in (getattr(deck, "deck", None), *getattr(deck, "__dict__", {}).values()):
        if isinstance(found, (list, deque)):
            return found
    return None


def keep_only(deck, count):
    while len(_stored(deck) or ()) > count:
        _stored(deck).pop()


def emptied(deck):
    """By drawing if that works, since a deck may keep a count of its cards."""
    with suppress(Exception):
        for _ in range(len(_stored(deck))):
            deck.draw()
    keep_only(deck, 0)


def crowd(deck, count):
    _stored(deck).extend([_stored(deck)[0]] * count)


@cache
def is_stored_backwards(deck_class):
    pair = ["2 of Clubs", "3 of Hearts"]
    deck = _or_none(deck_class, cards(pair))  # a slip there should not cost Deck()'s tests
    return [describe(card) for card in _stored(deck) or ()] == pair[::-1]


def reader():
    """A function that gives the names of a deck's cards, front first."""
    names, backwards = _current_tables()[1], is_stored_backwards(_module("deck").Deck)

    def read(deck):
        stored = _stored(deck)
        if stored is None and getattr(deck, "deck", ...) is None:
            raise Complaint("The deck's cards are gone: self.deck has become None.")
        if len(stored or ()) > 5000:
            raise Complaint("The deck has grown to thousands of cards.")
        found = names(stored or ())
        if stored is not None and None not in found:
            return found[::-1] if backwards else found
        found = names([deck.look(n) for n in range(len(deck))])
        return [name or "something that is not a card" for name in found]

    return read


def cards_in(deck):
    return reader()(deck)


def comparisons(function, pairs):
    firsts, seconds = cards(first for first, _ in pairs), cards(second for _, second in pairs)
    return [
        _or_none(lambda *pair: bool(function(*pair)), a, b)
        for a, b in zip(firsts, seconds, strict=True)
    ]


def after_each(deck_class, action, cases):
    """Each case is a deck's cards and some more. Gives the deck after action(deck, *more)."""
    read = reader()

    def after(names, more):
        deck = deck_class(cards(names))
        action(deck, *cards(more))
        return read(deck)

    return [_or_none(after, names, more) for names, more in cases]


def _or_none(function, *arguments):
    """The test then repeats that one case, to show the exception."""
    try:
        return function(*arguments)
    except Exception:
        return None


def added_during(play_turn, deck_class, names):
    """The cards that a turn passes to deck.add."""
    added = []

    class Watched(deck_class):
        def add(self, *given, **named):
            for item in (*given, *named.values()):
                added.extend(map(describe, item if type(item) is list else [item]))
            return super().add(*given, **named)

    deck = Watched(cards(names))
    added.clear()
    play_turn(deck)
    return added


@contextmanager
def _replaced(function, replacement):
    """Wherever the student's modules refer to `function`."""
    scopes = [vars(module) for module in list(sys.modules.values()) if type(module) is type(sys)]
    places = [
        (scope, name)
        for scope in scopes
        if "__student_file__" in scope
        for name, value in scope.items()
        if value is function
    ]
    for scope, name in places:
        scope[name] = wraps(function)(replacement)  # so that an error names their function
    try:
        yield
    finally:
        for scope, name in places:
            scope[name] = function


def _stop_recording():
    """What a stand-in does from here on must not be shown as the doing of the student's code."""
    if sys.gettrace():
        sys.settrace(None)


def _expect_a_deck(thing, function):
    if not hasattr(thing, "draw") or isinstance(thing, type):
        kind = "a class" if isinstance(thing, type) else f"a {type(thing).__name__}"
        raise Complaint(f"{function} needs a deck, but got {'None' if thing is None else kind}.")


def game(given, last_turn=None):
    """play(deck)'s result, and the deck before its first call of play_turn and after each.

    Before `last_turn`, all but four cards are taken away. `meddled_before` is the first turn, if
    it is an early one, whose cards are not as the turn before left them.
    """
    import solitaire

    play, play_turn = solitaire.play, getattr(solitaire, "play_turn", object())
    read, decks, same, opening = reader(), [], [], None
    first, meddled_before = sorted(read(given)), 0

    def watched_turn(deck, *more, **options):
        nonlocal opening, meddled_before
        if len(decks) < 10 and not meddled_before and _stored(deck) is not None:
            # A shuffle before the first turn has a test of its own.
            is_same = ", ".join(read(deck)) == decks[-1] if decks else sorted(read(deck)) == first
            meddled_before = 0 if is_same else len(decks) + 1
        if opening is None and not decks and deck is given:
            opening = ", ".join(read(deck))
        if len(decks) + 1 == last_turn:
            _stop_recording()
            keep_only(deck, 4)
        result = play_turn(deck, *more, **options)
        _expect_a_deck(deck, "play_turn")
        decks.append(", ".join(read(deck)))
        same.append(deck is given)
        return result

    with _replaced(play_turn, watched_turn):
        result = play(given)
    return {
        "result": result,
        "decks": decks[:2000],
        "same_deck": all(same),
        "opening": opening,
        "meddled_before": meddled_before,
    }


def slow_game(deck, removing_turns, orders=None):
    """play(deck), where only the given turns remove a card. Gives the result and the turns played.

    With `orders`, their own play_turn runs, on cards laid out to remove none or to remove one.
    """
    from solitaire import play, play_turn

    turns, step = [], -1 if is_stored_backwards(type(deck)) else 1
    orders = orders and [cards(order) for order in orders]
    spare = _or_none(type(deck), list(_stored(deck) or ()))
    returns_its_deck = spare is not None and _or_none(play_turn, spare) is spare

    def scripted_turn(deck, *more, **options):
        _stop_recording()
        turns.append(None)
        if len(turns) > 2000:
            raise Complaint("A long game went on past 2000 turns.")
        removes = len(turns) in removing_turns
        if orders:
            size = len(_stored(deck))
            _stored(deck).clear()
            _stored(deck).extend(orders[removes][:size][::step])
            return play_turn(deck, *more, **options)
        if removes:
            deck.draw()
        return deck if returns_its_deck else None

    with _replaced(play_turn, scripted_turn):
        return {"result": play(deck), "turns": len(turns)}


def main_with_short_games(result, sign):
    """Runs main() with a play() that prints `sign`, its deck and a verdict, and ends at once."""
    from solitaire import main, play

    def short_game(deck, *more, **options):
        _expect_a_deck(deck, "play")
        _stop_recording()
        print(f"\n{sign}")
        print(", ".join(cards_in(deck)))
        is_sorted = "SortedCardDeck" in [kind.__name__ for kind in type(deck).__mro__]
        if is_sorted:
            print("End of the game, 40 cards left.")
        won = result and not is_sorted
        keep_only(deck, 3 if won else 40)
        print("You win." if won else "You lose.")
        return won

    with _replaced(play, short_game):
        main()


def main_with_whole_games(sign):
    """Runs main(), and prints `sign` whenever it calls play()."""
    from solitaire import main, play

    def whole_game(*given, **options):
        print(f"\n{sign}")
        return play(*given, **options)

    with _replaced(play, whole_game):
        main()
