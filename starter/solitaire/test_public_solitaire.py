"""Level B: checks of the game. The decks that they name are files in the decks folder."""

import importlib
import sys
import types

import pytest
from card import Card
from deck import Deck
from fixed_deck import read_cards
from rank import Rank
from suit import Suit


def short(cards):
    """Return a deck or a list of cards as the handout writes them: "QC 10H"."""
    if isinstance(cards, Deck):
        cards = [cards.look(n) for n in range(len(cards))]
    letters = {11: "J", 12: "Q", 13: "K", 14: "A"}
    return " ".join(f"{letters.get(c.rank.value, c.rank.value)}{c.suit.name[0]}" for c in cards)


def deck_of(text):
    """Return the deck that is written "QC 10H"."""
    every_card = {short([Card(suit, rank)]): Card(suit, rank) for suit in Suit for rank in Rank}
    return Deck([every_card[word] for word in text.split()])


def returned(result):
    """Say what play gave back."""
    if isinstance(result, str):
        return f"play returned the string {result!r}. Return True or False, without quotes."
    return f"play returned {result!r}."


def first_game_of(solitaire, screen):
    """Run main(). Once a game is over, an unfinished second one is a matter for level A."""
    try:
        solitaire.main()
    except SystemExit:
        pass  # main() may end with quit().
    except Exception as error:
        level_a = isinstance(error, NotImplementedError) or "sort" in str(error).lower()
        if not (level_a and (screen.shows("You win.") or screen.shows("You lose."))):
            raise


@pytest.fixture
def solitaire(monkeypatch):
    """Your solitaire.py, with a stand-in for level A's deck so that it cannot disturb level B."""
    stand_in = types.ModuleType("sorted_card_deck")
    stand_in.SortedCardDeck = type("SortedCardDeck", (Deck,), {})
    monkeypatch.setitem(sys.modules, "sorted_card_deck", stand_in)
    sys.modules.pop("solitaire", None)
    yield importlib.import_module("solitaire")
    del sys.modules["solitaire"]


@pytest.mark.parametrize(
    "name, after",
    [
        ("rule-1", "8D"),
        ("rule-2", "8D"),
        ("rule-3", "8D 4C QH"),
        ("rule-4", "8D 4C QC"),
        ("rule-5", "8D 8C QS QH"),
        ("rule-6", "8D 4S 8C QS QH"),
    ],
)
def test_turn_follows_each_rule(solitaire, name, after):
    """One turn gives what the handout's table shows."""
    deck = Deck(read_cards(name))
    before = short(deck)
    solitaire.play_turn(deck)
    assert short(deck) == after, f"Before:   {before}"


@pytest.mark.parametrize(
    "name, after",
    [
        ("rule-1-beats-3", "2H"),
        ("rule-2-beats-5", "4S"),
        ("rule-3-beats-4", "6D 3S KC"),
        ("rule-3-beats-5", "JD 2H 10D"),
        ("rule-4-beats-5", "7H 5D JD"),
    ],
)
def test_turn_takes_the_first_rule_that_fits(solitaire, name, after):
    """When two rules fit, the lower number wins."""
    deck = Deck(read_cards(name))
    before = short(deck)
    solitaire.play_turn(deck)
    assert short(deck) == after, f"Before:   {before}"


@pytest.mark.parametrize(
    "before, after",
    [
        ("3D 6S 10S JS", "3D 6S 10S JS"),
        ("3S 6D 10S JS", "3S JS"),
        ("3S 6S 10D JS", "3S JS"),
        ("3S 6S 10S JD", "3S 6S 10S JD"),
        ("3S 6S 10D JD", "3S 6S 10D JD"),
        ("3S 6D 10S JD", "3S 6D 10S JD"),
        ("3S 6D 10D JS", "3S JS"),
        ("3S 6C 10C JS", "3S JS"),
        ("KS 5C 5D 5H", "KS 5C 5D 5H"),
        ("5S KC 5D 5H", "KC 5D"),
        ("5S 5C KD 5H", "5C KD"),
        ("5S 5C 5D KH", "5S 5C 5D KH"),
        ("5S 5C KD KH", "5S 5C KD KH"),
        ("5S KC 5D KH", "5S KC 5D KH"),
        ("5S KC KD 5H", "KC KD"),
    ],
)
def test_turn_needs_all_four_for_rules_1_and_2(solitaire, before, after):
    """Three alike, or two pairs, are not enough for rule 1 or rule 2. A later rule applies."""
    deck = deck_of(before)
    solitaire.play_turn(deck)
    assert short(deck) == after


@pytest.mark.parametrize("first, fourth", ["SC", "CS", "HD", "DH"])
def test_turn_knows_the_colours(solitaire, first, fourth):
    """Rule 5 applies to two black cards and to two red cards, in either order."""
    deck = deck_of(f"4{first} 8C QH 2{fourth}")
    solitaire.play_turn(deck)
    assert short(deck) == f"8C QH 2{fourth}"


@pytest.mark.parametrize("first, fourth", ["SH", "SD", "CH", "CD", "HS", "HC", "DS", "DC"])
def test_turn_tells_black_from_red(solitaire, first, fourth):
    """Rule 5 does not apply to a black card and a red one."""
    deck = deck_of(f"4{first} 8C QH 2{fourth}")
    solitaire.play_turn(deck)
    assert short(deck) == f"4{first} 8C QH 2{fourth}"


def test_turn_with_three_cards(solitaire):
    """With fewer than four cards, a turn changes nothing."""
    deck = Deck(read_cards("three-cards"))
    solitaire.play_turn(deck)
    assert short(deck) == "2C 9C KC"


def test_turn_with_four_cards(solitaire):
    """With exactly four cards, a turn is played as usual."""
    deck = Deck(read_cards("four-cards"))
    solitaire.play_turn(deck)
    assert short(deck) == "", "Before:   2C 9C KC 5C"


def test_turn_puts_cards_back_with_add(solitaire):
    """The cards that stay go back through deck.add."""
    added = []

    class WatchedDeck(Deck):
        def add(self, card):
            added.append(card)
            return super().add(card)

    deck = WatchedDeck(read_cards("rule-3"))
    added.clear()
    solitaire.play_turn(deck)
    assert short(added) == "4C QH"


def test_play_wins(solitaire):
    """play returns True for a win, and does not shuffle first."""
    deck = Deck(read_cards("in-order"))
    result = solitaire.play(deck)
    assert result in [True], f"This deck wins, but {returned(result)}"
    assert short(deck) == "2S AC 3D 4D"


def test_play_loses(solitaire):
    """play returns False for a loss."""
    result = solitaire.play(Deck(read_cards("loss")))
    assert not result, f"This deck loses, but {returned(result)}"


@pytest.mark.parametrize(
    "name, turns", [("four-cards", [0]), ("five-card-boundary", [2]), ("loss", [1000, 1001])]
)
def test_play_stops_at_the_right_time(solitaire, monkeypatch, name, turns):
    """play calls play_turn until fewer than five cards are left, or for 1000 turns."""
    calls = []
    play_turn = solitaire.play_turn

    def counted_turn(*args, **options):
        calls.append(args)
        return play_turn(*args, **options)

    monkeypatch.setattr(solitaire, "play_turn", counted_turn)
    solitaire.play(Deck(read_cards(name)))
    assert len(calls) in turns, f"It played {len(calls)} turns, and should play {turns[0]}."


def test_play_prints_a_win(solitaire, screen):
    """play prints the deck before and after each turn, then the ending, each as a whole line."""
    solitaire.play(Deck(read_cards("rule-3")))
    missing = screen.first_missing(
        "Queen of Clubs, 4 of Clubs, Queen of Hearts, Queen of Diamonds, 8 of Diamonds",
        "8 of Diamonds, 4 of Clubs, Queen of Hearts",
        "End of the game, 3 cards left.",
        "You win.",
    )
    assert not missing, f"Missing or out of order: {missing}\nIt printed:\n{screen.text()}"
    assert screen.count("You win.") + screen.count("You lose.") == 1, "Give one verdict a game."


def test_play_prints_a_loss(solitaire, screen):
    """A lost game ends with the number of cards and "You lose."."""
    solitaire.play(Deck(read_cards("loss")))
    missing = screen.first_missing("End of the game, 6 cards left.", "You lose.")
    assert not missing, f"Missing or out of order: {missing}\nIt ended:\n{screen.text()[-120:]}"
    assert screen.count("You win.") + screen.count("You lose.") == 1, "Give one verdict a game."


def test_main_plays_a_shuffled_deck(solitaire, screen):
    """main() plays a full deck, in another order each time."""
    openings = []
    for _ in range(2):
        screen.clear()
        first_game_of(solitaire, screen)
        assert screen.shows("You win.") or screen.shows("You lose."), "No game was shown."
        openings.append([line for line in screen.text().splitlines() if line.count(",") == 51])
    assert openings[0] != openings[1], "Both runs began with the same deck, or not with 52 cards."
