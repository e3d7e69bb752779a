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

explains_itself = True  # check.py shows the lines of a failed test, but these would only distract.

# For each rule in the handout's table, the numbers of the cards that go to the back.
GO_BACK = {1: [], 2: [], 3: [2, 3], 4: [1, 4], 5: [2, 3, 4], 6: [1, 2, 3, 4]}


def short(cards):
    """Return a deck or a list of cards as the handout writes them: "QC 10H"."""
    if isinstance(cards, Deck):
        cards = [cards.look(n) for n in range(len(cards))]
    for card in cards:
        assert hasattr(card, "rank"), f"The deck holds something that is not a card: {type(card)}."
    letters = {11: "J", 12: "Q", 13: "K", 14: "A"}
    return " ".join(f"{letters.get(c.rank.value, c.rank.value)}{c.suit.name[0]}" for c in cards)


def deck_of(text):
    """Return the deck that is written "QC 10H"."""
    every_card = {short([Card(suit, rank)]): Card(suit, rank) for suit in Suit for rank in Rank}
    return Deck([every_card[word] for word in text.split()])


def check_turn(solitaire, deck, rule):
    """Play a turn to which this rule applies. If it goes wrong, say which rule's result it gave."""
    before = short(deck).split()
    results = {
        number: " ".join(before[4:] + [before[n - 1] for n in cards])
        for number, cards in GO_BACK.items()
    }
    solitaire.play_turn(deck)
    after = short(deck).split()
    said = f"The deck was {' '.join(before)}, so rule {rule} applies."
    if applied := [str(number) for number in results if results[number] == short(deck)]:
        said += f" Your code gave the result of rule {' or '.join(applied)}."
    elif after[:4] == before[:4]:
        said += " The same cards are still at the front. Looking at a card does not take it out."
    elif short(deck).startswith(f"{results[rule]} ") and len(set(after)) < len(after):
        said += " Your code applied it, and then put cards back again."
        said += " Is there an `if` that should be an `elif`?"
    assert short(deck) == results[rule], said


def turns_played(solitaire, monkeypatch, deck):
    """Play the deck, and return how many times play called play_turn."""
    calls = []
    play_turn = solitaire.play_turn

    def counted_turn(*args, **options):
        calls.append(args)
        return play_turn(*args, **options)

    monkeypatch.setattr(solitaire, "play_turn", counted_turn)
    solitaire.play(deck)
    return len(calls)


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


@pytest.mark.parametrize("rule", [1, 2, 3, 4, 5, 6])
def test_turn_follows_each_rule(solitaire, rule):
    """A turn on the handout's example for rule {rule} gives what the table shows."""
    check_turn(solitaire, Deck(read_cards(f"rule-{rule}")), rule)


@pytest.mark.parametrize("rule, later", [(1, 3), (2, 5), (3, 4), (3, 5), (4, 5)])
def test_turn_takes_the_first_rule_that_fits(solitaire, rule, later):
    """When rules {rule} and {later} both fit, rule {rule} wins."""
    check_turn(solitaire, Deck(read_cards(f"rule-{rule}-beats-{later}")), rule)


@pytest.mark.parametrize(
    "cards, rule",
    [
        ("3D 6S 10S JS", 6),
        ("3S 6D 10S JS", 4),
        ("3S 6S 10D JS", 4),
        ("3S 6S 10S JD", 6),
        ("3S 6S 10D JD", 6),
        ("3S 6D 10S JD", 6),
        ("3S 6D 10D JS", 4),
        ("3S 6C 10C JS", 4),
        ("KS 5C 5D 5H", 6),
        ("5S KC 5D 5H", 3),
        ("5S 5C KD 5H", 3),
        ("5S 5C 5D KH", 6),
        ("5S 5C KD KH", 6),
        ("5S KC 5D KH", 6),
        ("5S KC KD 5H", 3),
    ],
)
def test_turn_needs_all_four_for_rules_1_and_2(solitaire, cards, rule):
    """Rules 1 and 2 need all four cards to be alike, so they do not fit {cards}."""
    check_turn(solitaire, deck_of(f"{cards} 9D"), rule)


@pytest.mark.parametrize("first, fourth", ["SC", "CS", "HD", "DH"])
def test_turn_knows_the_colours(solitaire, first, fourth):
    """Rule 5 applies to two black cards and to two red cards, in either order."""
    check_turn(solitaire, deck_of(f"4{first} 8C QH 2{fourth} 9D"), 5)


@pytest.mark.parametrize("first, fourth", ["SH", "SD", "CH", "CD", "HS", "HC", "DS", "DC"])
def test_turn_tells_black_from_red(solitaire, first, fourth):
    """Rule 5 does not apply to a black card and a red one."""
    check_turn(solitaire, deck_of(f"4{first} 8C QH 2{fourth} 9D"), 6)


def test_turn_with_three_cards(solitaire):
    """With fewer than four cards, a turn changes nothing."""
    deck = Deck(read_cards("three-cards"))
    solitaire.play_turn(deck)
    assert short(deck) == "2C 9C KC", "The deck was 2C 9C KC."


def test_turn_with_four_cards(solitaire):
    """With exactly four cards, a turn is played as usual."""
    deck = Deck(read_cards("four-cards"))
    solitaire.play_turn(deck)
    assert short(deck) == "", "The deck was 2C 9C KC 5C, so rule 1 applies."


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
    assert short(added) == "4C QH", "With QC 4C QH QD in front, deck.add should get two cards."


def test_play_goes_on_with_five_cards(solitaire, monkeypatch):
    """play calls play_turn until fewer than five cards are left."""
    deck = Deck(read_cards("five-card-boundary"))
    turns = turns_played(solitaire, monkeypatch, deck)
    assert turns or len(deck) < 5, "play never called play_turn."
    assert len(deck) < 5, (
        f"It stopped with {len(deck)} cards left. With five or more, keep playing."
    )
    assert turns == 2, f"This deck is won in 2 turns, but play went on for {turns}."


def test_play_stops_with_four_cards(solitaire, monkeypatch):
    """Four cards are a win, even before the first turn."""
    turns = turns_played(solitaire, monkeypatch, Deck(read_cards("four-cards")))
    assert not turns, "It played a turn. Count the cards before each turn, not after it."


def test_play_wins(solitaire):
    """play returns True for a win, and does not shuffle first."""
    deck = Deck(read_cards("in-order"))
    result = solitaire.play(deck)
    assert result in [True], f"This deck wins, but {returned(result)}"
    assert short(deck) == "2S AC 3D 4D", "The 52 cards in order should end as these four."


def test_play_loses(solitaire):
    """play returns False for a loss."""
    result = solitaire.play(Deck(read_cards("loss")))
    assert result in [False], f"This deck loses, but {returned(result)}"


def test_play_gives_up_after_1000_turns(solitaire, monkeypatch):
    """A game that is not won stops after 1000 turns."""
    turns = turns_played(solitaire, monkeypatch, Deck(read_cards("loss")))
    assert turns in [1000, 1001], f"It played {turns} turns."
    turns = turns_played(solitaire, monkeypatch, Deck(read_cards("rule-3")))
    assert turns, "The next game played no turn. Each game has to count its turns from 0."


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
