"""Acey Deucey: checks of the game. keyboard.type(...) gives the answers that input() will get."""

import ast
import contextlib
import io
import re
import tokenize

import acey_deucey
import pytest
from acey_card import Card
from acey_deck import Deck
from acey_fixed_deck import read_cards


def fixed(name):
    """Return a deck in the order of a file in the decks folder."""
    deck = Deck()
    deck.deck = read_cards(name)
    return deck


def cards_in(text):
    """Return the cards that the text names, such as "7 of spades"."""
    words = " ".join(text.lower().split())
    return re.findall(r"(?:10|[2-9]|jack|queen|king|ace) of (?:club|diamond|heart|spade)s", words)


def remarks(source):
    """Return the comment and docstring lines of a program."""
    lines = []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            lines.append(token.string)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            lines += str(node.value.value).splitlines()
    return {" ".join(re.findall(r"[^\W\d_]+", line)) for line in lines} - {""}


def test_outline_has_three_lines(source_of, handed_out):
    """acey_deucey.py has at least three comment or docstring lines of your own."""
    yours = remarks(source_of("acey_deucey.py")) - remarks(handed_out["acey_deucey.py"])
    if not yours:
        raise NotImplementedError("There is no outline yet.")
    assert len(yours) >= 3, f"Lines of your own so far: {len(yours)}."


@pytest.mark.parametrize(
    "first, second, third, result",
    [
        ("3", "Jack", "7", 10),
        ("Jack", "3", "7", 10),
        ("9", "Ace", "10", 10),
        ("5", "9", "King", -10),
        ("6", "5", "2", -10),
        ("4", "Queen", "4", -20),
        ("4", "Queen", "Queen", -20),
    ],
)
def test_settle_two_different_cards(first, second, third, result):
    """Between wins the bet, outside loses it, and the same value loses it twice."""
    cards = Card(first, "Clubs"), Card(second, "Hearts"), Card(third, "Spades")
    assert acey_deucey.settle(*cards, 10) == result


@pytest.mark.parametrize(
    "pair, guess, third, result",
    [
        ("6", "higher", "10", 10),
        ("6", "lower", "10", -10),
        ("Jack", "lower", "3", 10),
        ("Jack", "higher", "3", -10),
        ("8", "higher", "8", -30),
        ("8", "lower", "8", -30),
    ],
)
def test_settle_a_pair(pair, guess, third, result):
    """A right guess wins the bet, a wrong one loses it, and a third alike loses it three times."""
    cards = Card(pair, "Clubs"), Card(pair, "Hearts"), Card(third, "Spades")
    assert acey_deucey.settle(*cards, 10, guess) == result


def test_settle_sets_no_limit():
    """A loss may be more than any player holds."""
    cards = Card("4", "Clubs"), Card("9", "Hearts"), Card("4", "Spades")
    assert acey_deucey.settle(*cards, 250) == -500


def test_play_ends_on_q(keyboard):
    """q ends the game, and play returns the player's chips."""
    keyboard.type("q")
    assert acey_deucey.play(fixed("between"), 70, 100) == 70
    assert not keyboard.unused, "The game never asked for a bet."


def test_play_one_round(keyboard):
    """A bet of 10 that wins adds 10 to the chips. The deck is not shuffled first."""
    keyboard.type("10", "q")
    assert acey_deucey.play(fixed("between")) == 110, "The cards are 3 and Jack, then 7."
    assert not keyboard.unused, "The game ended before it had read every answer."


def test_play_shows_the_cards_at_the_right_time(keyboard):
    """Two cards are shown before the bet, and the third only after it, even for a bet of 0."""
    keyboard.type("0", "0", "q")
    acey_deucey.play(fixed("between"))
    assert not keyboard.unused, "The game ended before it had read every answer."
    first_bet, second_bet, _ = [cards_in(text) for text in keyboard.seen]
    assert "3 of clubs" in first_bet, "The first card was not shown."
    assert "jack of hearts" in first_bet, "The second card was not shown."
    assert "7 of spades" in second_bet, "The third card was not shown."
    too_soon = "7 of spades" in first_bet and "8 of spades" in second_bet
    assert not too_soon, "The third card was shown before the bet."


@pytest.mark.parametrize("chips, pot", [(50, 100), (100, 50)])
def test_play_asks_again_for_a_bad_bet(keyboard, chips, pot):
    """Anything but a whole number from 0 to the smaller of chips and pot is asked again."""
    keyboard.type("ten", "", "2.5", "-1", "queen", "51", "x", "99", "10", "q")
    result = acey_deucey.play(fixed("between"), chips, pot)
    assert not keyboard.unused, f"The game ended without reading {keyboard.unused}."
    assert result == chips + 10, "Only the 10 is a bet, and it wins."


@pytest.mark.parametrize("guess, chips", [("higher", 110), ("H", 110), ("Lower", 90), ("l", 90)])
def test_play_asks_for_a_guess(keyboard, guess, chips):
    """For a pair, the bet is followed by a guess. Anything else, even q, is asked again."""
    keyboard.type("10", "hello", "lol", "q", guess, "q")
    assert acey_deucey.play(fixed("pair-higher")) == chips, "The cards are 6 and 6, then 10."
    assert not keyboard.unused, "The game ended before it had read every answer."


def test_play_asks_for_a_guess_after_a_bet_of_0(keyboard):
    """A pair needs a guess, whatever the bet."""
    keyboard.type("0", "q", "higher", "q")
    acey_deucey.play(fixed("pair-higher"))
    assert not keyboard.unused, "The game ended before it had read every answer."


def test_play_puts_losses_in_the_pot(keyboard):
    """What the player pays goes to the pot, so the next bet may be larger."""
    keyboard.type("10", "20", "q")
    assert acey_deucey.play(fixed("outside"), 100, 10) == 70, "Both rounds lose the bet."


def test_play_puts_a_double_loss_in_the_pot(keyboard):
    """The pot gains all that the player pays, and the next limit follows it."""
    keyboard.type("5", "21", "q")
    assert acey_deucey.play(fixed("same-value"), 80, 10) == 70, "The pot is 20, so 21 is too much."
    keyboard.type("5", "21", "20", "q")
    result = acey_deucey.play(fixed("same-value"), 80, 10)
    assert result != 70, "After a loss of 10, the pot of 10 has grown to 20, so 20 may be bet."


def test_play_limits_the_bet_on_a_pair_too(keyboard):
    """The bet on a pair has the same limit as any other."""
    keyboard.type("31", "10", "higher", "q")
    assert acey_deucey.play(fixed("pair-higher"), 100, 30) == 110


def test_play_shows_the_card_that_ends_the_game(keyboard, screen):
    """The third card is shown in the last round too."""
    keyboard.type("10")
    acey_deucey.play(fixed("between"), 10, 10)
    assert "7 of spades" in cards_in(screen.text()), "The third card was not shown."


def test_play_ends_when_the_player_is_broke(keyboard):
    """The player never pays more than they hold, and with no chips the game ends unasked."""
    keyboard.type("25")
    assert acey_deucey.play(fixed("same-value"), 40, 100) == 0, "This round loses twice the bet."


def test_play_ends_when_the_pot_is_empty(keyboard):
    """Winnings come from the pot, and with an empty pot the game ends unasked."""
    keyboard.type("30")
    assert acey_deucey.play(fixed("empty-pot"), 100, 30) == 130


def test_play_uses_the_last_three_cards(keyboard, screen):
    """With exactly three cards undealt there is no shuffle yet."""
    deck = fixed("reshuffle")
    deck.top = 49
    keyboard.type("q")
    acey_deucey.play(deck)
    shown = cards_in(screen.text())
    assert "2 of hearts" in shown and "jack of spades" in shown, "Cards 49 and 50 were not shown."


def test_play_a_whole_game(keyboard):
    """The fixed deck lasts 17 rounds. After them, the game shuffles and resets it."""
    deck = fixed("acey-deucey")
    before = [str(card) for card in deck.deck]
    keyboard.type("1", "1", "1", "1", "h", "1", "l", "1", "1", "h", *["1"] * 10, "q")
    assert acey_deucey.play(deck) == 92
    assert [str(card) for card in deck.deck] != before, "The deck was not shuffled for round 18."


def test_main_plays_a_shuffled_deck(keyboard, screen):
    """main() starts a game on a shuffled deck, and asks nothing but the bet."""
    openings = set()
    for _ in range(6):
        keyboard.type("q")
        with contextlib.suppress(SystemExit):  # main() may end with quit().
            acey_deucey.main()
        assert not keyboard.unused, "The game never asked for a bet."
        openings.add(tuple(cards_in(screen.text())))
    assert len(openings) > 1, "Six games in a row began with the same cards."


# check.py shows the lines of a failed test, but these would only distract.
test_outline_has_three_lines.explains_itself = True
test_play_shows_the_cards_at_the_right_time.explains_itself = True
test_play_shows_the_card_that_ends_the_game.explains_itself = True
test_play_uses_the_last_three_cards.explains_itself = True
test_main_plays_a_shuffled_deck.explains_itself = True
