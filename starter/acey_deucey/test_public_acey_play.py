"""Acey Deucey: checks of play and main. Each gives your game some cards, and types the answers."""

import contextlib

import acey_deucey
import pytest
from acey_card import Card
from acey_deck import Deck
from acey_fixed_deck import read_cards
from acey_referee import ASIDE, Referee, Run, cards_in, transcript

explains_itself = True  # check.py shows the lines of a failed test, but these would only distract.

# Each round is its three cards, and what it gives for each chip that is bet.
WIN = ["3 of Clubs", "Jack of Hearts", "7 of Spades"], 1
WIN_HIGH_FIRST = ["Ace of Spades", "2 of Diamonds", "9 of Clubs"], 1
LOSE = ["5 of Spades", "9 of Hearts", "King of Diamonds"], -1
LOSE_DOUBLE = ["4 of Hearts", "Queen of Clubs", "4 of Spades"], -2
LOSE_TRIPLE = ["8 of Clubs", "8 of Diamonds", "8 of Spades"], -3
RISING = ["6 of Clubs", "6 of Diamonds", "10 of Spades"]
FALLING = ["Ace of Clubs", "Ace of Diamonds", "5 of Hearts"]


def cards_for(rounds):
    """Return the names of all 52 cards, with those of these rounds first."""
    names = []
    for cards, _ in rounds:
        names += cards
    for card in read_cards("reshuffle"):
        if str(card) not in names:
            names.append(str(card))
    return names


class Game:
    """Plays your game in the player's place."""

    def __init__(self, keyboard, screen, record_property):
        self.keyboard, self.screen, self.record_property = keyboard, screen, record_property

    def run(self, cards, answers, chips=100, pot=100, top=0):
        """Call play once. Afterwards, self.deck is its deck and self.error is what it raised."""
        self.deck, self.error, result = Deck(), None, None
        self.deck.deck = [Card(*name.split(" of ")) for name in cards]
        self.deck.top = top
        self.keyboard.type(*answers)
        try:
            result = acey_deucey.play(self.deck, chips, pot)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.error = error
        screens = self.screen.parts()
        self.keyboard.type()
        return Run(screens, result, self.error is not None)

    def check(self, rounds, answers, chips=100, pot=100):
        """Fail at the first place where the game departs from the handout."""

        def play(cards, typed):
            return self.run(cards, typed, chips, pot)

        results = [result for _, result in rounds]
        referee = Referee(play, cards_for(rounds), results, answers, chips, pot)
        error = self.error
        if referee.is_wrong():
            pytest.fail(referee.story())
        # An error after the last of the answers, once the game has asked on, is for a later check.
        if error and referee.read <= len(answers):
            play(cards_for(rounds), [*answers, "q"])
            self.record_property("note", transcript(referee.run, answers, (chips, pot)))
            raise error

    def last_cards(self, rounds, left, answers, chips=100, pot=100):
        """Play with only `left` cards undealt, and those of `rounds` first among them."""
        cards = cards_for(rounds)
        self.order = cards[left:] + cards[:left]
        self.last_game = self.order, [*answers, "q"], chips, pot, 52 - left
        run = self.run(*self.last_game)
        self.transcript = transcript(run, answers, (chips, pot))
        if self.error and len(run.screens) <= len(answers) + 1:
            self.record_property("note", f"The game began with {left} cards undealt.")
            raise self.error
        return run

    def has_another_order(self):
        return [str(card) for card in self.deck.deck] != self.order

    def was_shuffled(self):
        """A game might shuffle a deck of its own. Then it shows other cards each time."""
        if self.has_another_order():
            return True
        shown = {tuple(cards_in("".join(self.run(*self.last_game).screens))) for _ in range(4)}
        return len(shown) > 1

    def fail(self, said):
        pytest.fail(f"{said}\n{self.transcript}")


@pytest.fixture
def game(keyboard, screen, record_property, monkeypatch):
    """While a Game is played, each call of your settle is noted among what it prints."""
    settle = acey_deucey.settle

    def noted_settle(*arguments, **options):
        result = settle(*arguments, **options)
        given = [str(each) if isinstance(each, Card) else repr(each) for each in arguments]
        given += [f"{name}={value!r}" for name, value in options.items()]
        print(f"{ASIDE}(settle({', '.join(given)}) returned {result!r}){ASIDE}", end="")
        return result

    monkeypatch.setattr(acey_deucey, "settle", noted_settle)
    return Game(keyboard, screen, record_property)


# The bet. These checks end with the third card, so the rest of play may be unwritten.


def test_bet_of_q_ends_the_game(game):
    """play shows two cards and asks for a bet. On q, it returns the player's chips."""
    game.check([WIN], ["q"], chips=70)


@pytest.mark.parametrize("bet", ["10", "0"])
def test_bet_is_followed_by_the_third_card(game, bet):
    """The third card is shown after the bet, even a bet of 0, and not before it."""
    game.check([WIN], [bet])


@pytest.mark.parametrize("answer", ["ten", "", "2.5", "-1", "queen", "1q"])
def test_bet_that_is_no_whole_number(game, answer):
    """Anything but a whole number from 0 up, or q, is asked again."""
    game.check([WIN], [answer, "10"])


@pytest.mark.parametrize("chips, pot, most", [(50, 100, 50), (100, 30, 30), (500, 400, 400)])
def test_bet_has_a_limit(game, chips, pot, most):
    """A bet may be as much as the smaller of the chips and the pot, and no more."""
    game.check([LOSE], [str(most + 1), str(most - 1)], chips, pot)
    game.check([LOSE if chips > pot else WIN], [str(most)], chips, pot)


@pytest.mark.parametrize(
    "answers", ["x y z 10", "500 x 10", "x 500 10", "500 -5 10", "500 501 10", "x q", "500 q"]
)
def test_bet_is_asked_for_until_it_is_good(game, answers):
    """The question comes again as often as it takes, and each new answer is checked in full."""
    game.check([WIN], answers.split())


# The guess


@pytest.mark.parametrize("guess", ["higher", "lower", "h", "l", "H", "L", "HIGHER", "Lower"])
def test_guess_follows_the_bet_on_a_pair(game, guess):
    """For a pair, the bet is followed by a guess, and only then by the third card."""
    game.check([(RISING, 0)], ["10", guess])


def test_guess_is_needed_for_every_pair(game):
    """A pair needs a guess, whatever the cards and whatever the bet, even 0."""
    game.check([(RISING, 0)], ["0", "higher"])
    game.check([(FALLING, 0)], ["10", "higher"])


@pytest.mark.parametrize("answer", ["x", "q", "", "hello", "lol", "10"])
def test_guess_that_is_not_allowed(game, answer):
    """Anything but higher, lower, h or l is asked again, even q."""
    game.check([(RISING, 0)], ["10", answer, "lower"])


@pytest.mark.parametrize("guess", ["higher", "h", "L"])
def test_guess_is_asked_for_until_it_is_good(game, guess):
    """The question comes again as often as it takes, and each new answer is checked in full."""
    game.check([(RISING, 0)], ["10", "x", "y", guess])


# A round


@pytest.mark.parametrize("one_round", [WIN, LOSE, WIN_HIGH_FIRST, LOSE_DOUBLE])
def test_round_changes_the_chips(game, one_round):
    """The player wins or pays what settle says, and then the next round begins."""
    game.check([one_round], ["10", "q"], chips=70)


@pytest.mark.parametrize(
    "cards, guess, result",
    [
        (RISING, "higher", 1),
        (RISING, "lower", -1),
        (RISING, "h", 1),
        (RISING, "l", -1),
        (RISING, "HIGHER", 1),
        (FALLING, "lower", 1),
        (FALLING, "l", 1),
        (FALLING, "L", 1),
        (FALLING, "h", -1),
        (LOSE_TRIPLE[0], "higher", -3),
    ],
)
def test_round_with_a_pair(game, cards, guess, result):
    """For a pair, the guess decides the round, however it was spelt."""
    game.check([(cards, result)], ["10", guess, "q"], chips=70)
    game.check([(cards, result)], ["10", "x", guess, "q"], chips=70)


def test_round_after_round(game):
    """Each round deals the next three cards, and goes on from the chips that the last one left."""
    game.check([WIN, LOSE], ["0", "5", "q"])
    game.check([(RISING, 1), LOSE, WIN, (FALLING, -1)], ["4", "h", "5", "6", "7", "h", "q"])


def test_round_changes_the_pot(game):
    """What the player pays goes into the pot, and what they win comes out of it."""
    game.check([LOSE, LOSE_DOUBLE], ["10", "21", "20", "q"], chips=100, pot=10)
    game.check([WIN, LOSE], ["10", "21", "20", "q"], chips=100, pot=30)
    game.check([LOSE_DOUBLE, LOSE], ["5", "21", "20", "q"], chips=80, pot=10)
    game.check([LOSE_TRIPLE, LOSE], ["5", "h", "26", "25", "q"], chips=80, pot=10)


def test_round_changes_the_limit(game):
    """The limit of a bet follows the chips that the player has now."""
    game.check([LOSE, WIN], ["20", "11", "10", "q"], chips=30, pot=100)
    game.check([WIN, LOSE], ["30", "61", "45", "q"], chips=30, pot=200)


def test_round_with_a_pair_has_the_same_limit(game):
    """The bet on a pair has the same limit as any other."""
    game.check([(RISING, 1)], ["31", "10", "higher", "q"], pot=30)
    game.check([(RISING, 1)], ["31", "10", "higher", "q"], chips=30)


def test_round_starts_from_100_chips(keyboard):
    """play(deck) starts the player with 100 chips."""
    keyboard.type("q")
    assert acey_deucey.play(Deck()) == 100, "After q, play(deck) should return the 100 chips."


# The ending


def test_ending_when_the_player_has_no_chips(game):
    """With no chips the game ends unasked, and the player never pays more than they hold."""
    game.check([LOSE], ["30"], chips=30)
    game.check([LOSE_DOUBLE], ["25"], chips=40)
    game.check([LOSE_TRIPLE], ["20", "higher"], chips=50)


def test_ending_when_the_pot_is_empty(game):
    """With an empty pot the game ends unasked."""
    game.check([WIN], ["30"], pot=30)


def test_ending_does_not_come_early(game):
    """One chip is enough to play on."""
    game.check([LOSE, LOSE_DOUBLE], ["29", "1"], chips=30)
    game.check([WIN, WIN_HIGH_FIRST], ["19", "1"], pot=20)


def test_ending_at_the_very_start(game):
    """A game that starts without chips, or without a pot, asks nothing."""
    game.check([], [], chips=0)
    game.check([], [], pot=0)


# The reshuffle


@pytest.mark.parametrize("left", [3, 4])
def test_reshuffle_does_not_come_early(game, left):
    """With three or more cards undealt there is no shuffle yet."""
    run = game.last_cards([WIN], left, [])
    enough = f"{left} undealt cards are enough for a round"
    if game.has_another_order():
        game.fail(f"{enough}, but your game changed the deck's order.")
    if WIN[0][0] not in cards_in(run.screens[0]):
        game.fail(f"{enough}, but your game did not show the first of them, the {WIN[0][0]}.")


@pytest.mark.parametrize("left", [2, 1, 0])
def test_reshuffle_with_too_few_cards(game, left):
    """With fewer than three cards undealt, the deck is shuffled and reset before the round."""
    game.last_cards([WIN], left, [])
    if not game.was_shuffled():
        game.fail(f"The round began with {left} cards undealt, but the deck was not shuffled.")
    if game.has_another_order() and game.deck.top > 3:
        game.fail(f"The deck was shuffled, but not reset: its top is {game.deck.top}.")


def test_reshuffle_during_a_game(game):
    """The cards are counted before every round, and a reshuffle leaves the stakes as they are."""
    run = game.last_cards([LOSE], 4, ["5"], chips=80, pot=10)
    if not game.was_shuffled():
        game.fail("Round 2 began with 1 card undealt, but the deck was not shuffled.")
    if run.result != 75:
        game.fail(f"After the reshuffle the player should still have 75 chips, not {run.result!r}.")
    run = game.last_cards([LOSE], 4, ["5", "16"], chips=80, pot=10)
    if run.result != 75:
        game.fail(
            f"play returned {run.result!r}, but it should return 75. "
            "After the reshuffle the pot should still hold 15, so 16 is too high a bet."
        )


def test_reshuffle_happens_once(game):
    """After a reshuffle, the rounds go through the deck as usual."""
    # Where there is no pair, h is no bet, and is just asked again.
    game.last_cards([], 0, ["0", "h", "0", "h", "0", "h"])
    if game.deck.top < 9:
        game.fail(f"Three rounds take 9 cards, but after them the deck's top is {game.deck.top}.")


def test_reshuffle_after_the_whole_fixed_deck(game):
    """The fixed deck lasts 17 rounds."""
    cards = [str(card) for card in read_cards("acey-deucey")]
    results = [1, -1, -2, 1, 1, 1, -3, 1, -1, -1, -1, -1, -1, 1, -1, -1, -1]
    rounds = [(cards[3 * n : 3 * n + 3], results[n]) for n in range(17)]
    game.check(rounds, ["1", "1", "1", "1", "h", "1", "l", "1", "1", "h", *["1"] * 10, "q"])


def test_main_plays_a_shuffled_deck(keyboard, screen):
    """main() starts a game on a shuffled deck, and asks nothing but the bet."""
    openings = set()
    for _ in range(6):
        keyboard.type("q")
        with contextlib.suppress(SystemExit):  # main() may end with quit().
            acey_deucey.main()
        assert not keyboard.unused, "main() never asked for a bet."
        openings.add(tuple(cards_in(screen.text())))
    assert len(openings) > 1, "Six runs of main() in a row began with the same cards."
