"""Level B: checks of the game. As in the handout, QC is short for the Queen of Clubs."""

import contextlib
import importlib
import sys
import types

import pytest
import solitaire_referee as referee
from card import Card
from deck import Deck
from fixed_deck import read_cards
from rank import Rank
from suit import Suit

explains_itself = True  # check.py shows the lines of a failed test, but these would only distract.

LETTERS = {11: "J", 12: "Q", 13: "K", 14: "A"}


def short(card):
    """Return the card's short name, such as "QC" or "10H"."""
    if not hasattr(card, "rank"):
        pytest.fail(f"The deck holds something that is not a card: a {type(card).__name__}.")
    rank = LETTERS.get(card.rank.value, card.rank.value)
    return f"{rank}{card.suit.name[0]}"


def names(deck):
    """Return the short names of the deck's cards, front first."""
    return [short(deck.look(n)) for n in range(len(deck))]


def deck_of(text):
    """Return the deck that is written "QC 10H"."""
    cards = []
    for word in text.split():
        for suit in Suit:
            for rank in Rank:
                if short(Card(suit, rank)) == word:
                    cards.append(Card(suit, rank))
    return Deck(cards)


@pytest.fixture
def solitaire(monkeypatch):
    """Your solitaire.py, with a stand-in for a file that is no part of this level."""
    stand_in = types.ModuleType("sorted_card_deck")
    stand_in.SortedCardDeck = type("SortedCardDeck", (Deck,), {})
    monkeypatch.setitem(sys.modules, "sorted_card_deck", stand_in)
    sys.modules.pop("solitaire", None)
    yield importlib.import_module("solitaire")
    del sys.modules["solitaire"]


# play_turn. The checks of each rule need only that rule and those before it.


def check_turn(solitaire, cards, rule):
    """Play one turn on these cards, to which this rule applies."""
    before = cards.split()
    expected = before[4:] + referee.going_back(before, rule)
    deck = deck_of(cards)
    solitaire.play_turn(deck)
    after = names(deck)
    assert after == expected, referee.wrong_turn(before, after, rule)


@pytest.mark.parametrize(
    "cards",
    ["2C 9C KC 5C 8D", "AH 3H JH 10H 2S 6D 7H 9C KS", "3D 4D 5D 6D 7D", "6S 2S 9S 6S 8D"],
)
def test_rule_1(solitaire, cards):
    """When all four cards are of one suit, all four are removed."""
    check_turn(solitaire, cards, 1)


@pytest.mark.parametrize("cards", ["7C 7D 7H 7S 8D", "KH KC KS KD 2S 6D 7H", "AS AH AD AC 2C"])
def test_rule_2(solitaire, cards):
    """When all four cards are of one rank, all four are removed."""
    check_turn(solitaire, cards, 2)


@pytest.mark.parametrize(
    "cards",
    [
        "QC 4C QH QD 8D",
        "6C 2H 10D 6S JD",
        "AH 3S 9C AD 2S 6D 7H 9D KS",
        "5S KC 5D 5H 9D",
        "5S 5C KD 5H 9D",
        "5S KC KD 5H 9D",
        "5S 6S 7S 5H 9D",
        "6C 2H 10D 6C JD",
    ],
)
def test_rule_3(solitaire, cards):
    """When cards 1 and 4 are of one rank, and no earlier rule fits, those two are removed."""
    check_turn(solitaire, cards, 3)


def test_rule_3_puts_cards_back_with_add(solitaire):
    """The cards that stay go back through deck.add."""
    added = []

    class WatchedDeck(Deck):
        def add(self, card):
            added.append(card)
            return super().add(card)

    deck = WatchedDeck(read_cards("rule-3"))
    added.clear()
    solitaire.play_turn(deck)
    given = " ".join(short(card) for card in added) or "nothing"
    assert given == "4C QH", f"The cards 4C QH should go back through deck.add, but it got {given}."


@pytest.mark.parametrize(
    "cards",
    [
        "4C 8C QS QC 8D",
        "AH 3S 9C 2H 2S 6D 7H 9D KS",
        "KD 5C 5H 3D 9S",
        "3S 6D 10S JS 9D",
        "3S 6S 10D JS 9D",
        "3S 6D 10D JS 9D",
        "3S 6C 10C JS 9D",
        "3S 3C 3D JS 9D",
    ],
)
def test_rule_4(solitaire, cards):
    """When cards 1 and 4 are of one suit, and no earlier rule fits, cards 2 and 3 are removed."""
    check_turn(solitaire, cards, 4)


@pytest.mark.parametrize(
    "cards",
    [
        "4D 8C QS QH 8D",
        "4H 8C QS 2D 9D",
        "4S 8D QH 2C 9D",
        "4C 8D QH 2S 9D",
        "AC 3C 9C KS 2S 6D 7H 9D KH",
    ],
)
def test_rule_5(solitaire, cards):
    """When cards 1 and 4 are of one colour, and no earlier rule fits, card 1 is removed."""
    check_turn(solitaire, cards, 5)


@pytest.mark.parametrize(
    "cards",
    [
        "4S 8C QS QH 8D",
        "4S 8C QH 2D 2S 6D 7H 9D KH",
        "4C 8C QH 2H 9D",
        "4C 8C QH 2D 9D",
        "4H 8C QH 2S 9D",
        "4H 8C QH 2C 9D",
        "4D 8C QH 2S 9D",
        "4D 8C QH 2C 9D",
        "3D 6S 10S JS 9D",
        "3S 6S 10S JD 9D",
        "3S 6S 10D JD 9D",
        "3S 6D 10S JD 9D",
        "KS 5C 5D 5H 9D",
        "5S 5C 5D KH 9D",
        "5S 5C KD KH 9D",
        "5S KC 5D KH 9D",
    ],
)
def test_rule_6(solitaire, cards):
    """When no other rule fits, all four cards go to the back."""
    check_turn(solitaire, cards, 6)


@pytest.mark.parametrize("cards", ["2C 9C KC", "QC 4D", "QC", ""])
def test_short_decks_do_not_change(solitaire, cards):
    """With fewer than four cards, a turn changes nothing."""
    deck = deck_of(cards)
    solitaire.play_turn(deck)
    assert names(deck) == cards.split(), "This deck is too short for a turn, but it has changed."


@pytest.mark.parametrize("cards, rule", [("2C 9C KC 5C", 1), ("4D 8C QS QH", 5)])
def test_short_deck_of_four_cards(solitaire, cards, rule):
    """With exactly four cards, a turn is played as usual."""
    check_turn(solitaire, cards, rule)


# play. A game is judged by the turns that your own play_turn gives.


class GameTooLong(BaseException):
    """This ends a game that has gone past its last turn."""


def check_game(solitaire, deck, before_turn=None):
    """Play the deck, and check when the game stops and what it returns.

    Return the deck in words, at the start and after each turn.
    """
    play_turn = solitaire.play_turn
    decks, in_words, mistakes = [names(deck)], [str(deck)], []

    def watched_turn(*arguments, **options):
        given = [*arguments, *options.values(), None][0]
        if not isinstance(given, Deck):
            mistakes.append(f"play gave play_turn {given!r:.60} in place of the deck.")
        elif given is not deck:
            mistakes.append("play gave play_turn another deck than the one that it was given.")
        elif names(deck) != decks[-1]:
            mistakes.append(
                f"play itself changed the deck's cards or order before turn {len(decks)}."
            )
        if before_turn:
            before_turn(len(decks))
        result = play_turn(*arguments, **options)
        decks.append(names(deck))
        in_words.append(str(deck))
        if len(decks) - 1 > max(referee.LAST_TURNS):
            raise GameTooLong
        return result

    with pytest.MonkeyPatch.context() as patch, contextlib.suppress(GameTooLong):
        patch.setattr(solitaire, "play_turn", watched_turn)
        result = solitaire.play(deck)
    if mistakes:
        pytest.fail(f"{mistakes[0]}\nOnly play_turn may change the deck that play is given.")
    if referee.wrong_length(decks):
        pytest.fail(referee.wrong_length(decks))
    if result != (len(decks[-1]) < referee.ENOUGH_CARDS):
        said = referee.wrong_result(len(decks[-1]), f"{result!r:.60}")
        pytest.fail(referee.with_turns(said, decks))
    return in_words


@pytest.mark.parametrize("name", ["win", "five-card-boundary", "rule-5", "four-cards", "in-order"])
def test_winning_game(solitaire, name):
    """play calls play_turn until fewer than five cards are left, and then returns True."""
    check_game(solitaire, Deck(read_cards(name)))


@pytest.mark.parametrize("cards", ["2C 9C KC 5C 3H JH 6H AH", "4S 8C QS QH 2C 5C 9C KC", "QC", ""])
def test_winning_with_any_number_below_five(solitaire, cards):
    """The game goes on after a turn that removes nothing, and even 0 cards are a win."""
    check_game(solitaire, deck_of(cards))


def test_losing_game(solitaire):
    """A game that is not won stops after 1000 turns, and play returns False."""
    check_game(solitaire, Deck(read_cards("loss")))


def test_losing_leaves_nothing_for_the_next_game(solitaire):
    """A second game, after one that was lost, counts its turns from 0."""
    solitaire.play(Deck(read_cards("loss")))
    check_game(solitaire, Deck(read_cards("win")))


@pytest.mark.parametrize("size, turn", [(6, 500), (5, 1000)])
def test_losing_goes_by_the_cards_left(solitaire, size, turn):
    """The check lays out these {size} cards so that only turn {turn} removes one."""
    removes_none, removes_one = deck_of("4S 8C QS QH 8D 2C"), deck_of("4D 8C QS QH 8D 2C")
    deck = Deck([removes_none.look(n) for n in range(size)])

    def lay_out_the_cards(number):
        order = removes_one if number == turn else removes_none
        for n in range(len(deck)):
            deck.draw()
            deck.add(order.look(n))

    check_game(solitaire, deck, lay_out_the_cards)


# check.py shows no run from this test, because the test itself moves the cards.
test_losing_goes_by_the_cards_left.uses_stand_ins = True


@pytest.mark.parametrize("name", ["rule-3", "win", "four-cards", "loss", "in-order"])
def test_printing_a_game(solitaire, screen, name):
    """play prints the deck at the start and after every turn, and then the ending."""
    deck = Deck(read_cards(name))
    decks = check_game(solitaire, deck)
    verdict = "You win." if len(deck) < referee.ENOUGH_CARDS else "You lose."
    lines = [*decks, f"End of the game, {len(deck)} cards left.", verdict]
    printed = screen.lines()
    found, position = screen.follow(lines)
    if found < len(lines):
        said = f'"{lines[found]}" should be printed next, as a whole line, but it is not.'
        if found < len(decks):
            when = f"after turn {found}" if found else "before the first turn"
            said = f"The deck {when} should be printed, as a whole line, but it is not."
            said += f"\nThat deck is: {referee.shortened(decks[found])}"
        pytest.fail(referee.with_printed(said, printed, position))
    verdicts = screen.count("You win.") + screen.count("You lose.")
    if verdicts != 1:
        said = f"A game has one verdict, but yours printed {verdicts}."
        pytest.fail(referee.with_printed(said, printed, len(printed)))


def test_printing_a_turn_that_changes_nothing(solitaire, screen):
    """play prints the deck after every turn, even if it looks as it did before."""
    turns = len(check_game(solitaire, deck_of("4S 8C QS QH 4S 8C QS QH"))) - 1
    times = screen.count(str(deck_of("4S 8C QS QH 4S 8C QS QH")))
    assert times > turns, f"The deck was printed {referee.counted(times, 'time')} in {turns} turns."


# main


class LaterWork(BaseException):
    """This ends main() where it turns to the sorted deck, which is only a stand-in here."""


def first_game_of(solitaire, screen):
    """Run main(). Whatever is unfinished after its first game is no part of this level."""
    try:
        solitaire.main()
    except (SystemExit, LaterWork):
        pass  # main() may end with quit().
    except Exception as error:
        is_later_work = isinstance(error, NotImplementedError) or "sort" in str(error).lower()
        if not (is_later_work and (screen.shows("You win.") or screen.shows("You lose."))):
            raise


def test_main_plays_a_shuffled_deck(solitaire, screen):
    """main() plays a full deck, in another order each time."""
    play, games, openings = solitaire.play, [], []
    stand_in = sys.modules["sorted_card_deck"].SortedCardDeck

    def make_sorted_deck(*arguments, **options):
        if games:
            raise LaterWork
        Deck.__init__(*arguments, **options)

    def counted_play(*arguments, **options):
        if games and any(isinstance(each, stand_in) for each in arguments):
            raise LaterWork
        games.append(arguments)
        return play(*arguments, **options)

    solitaire.play, stand_in.__init__ = counted_play, make_sorted_deck
    for _ in range(2):
        screen.clear()
        games.clear()
        first_game_of(solitaire, screen)
        verdicts = screen.count("You win.") + screen.count("You lose.")
        full_decks = [line for line in screen.lines() if line.count(",") == 51]
        if verdicts == 0:
            pytest.fail('main() played no whole game: it printed no "You win." or "You lose.".')
        if verdicts > len(games) > 0:
            pytest.fail("A second verdict was printed for one game. play alone prints it, once.")
        if not (full_decks or openings):  # A deck made outside main() is full only once.
            pytest.fail("The game in main() never showed a deck of all 52 cards.")
        openings.append(full_decks)
    if openings[0] == openings[1]:
        pytest.fail("Two runs of main() played the cards in the same order.")
