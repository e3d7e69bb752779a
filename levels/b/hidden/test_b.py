"""Level B: play_turn, play and main."""

import re
from functools import cache
from random import Random

import pytest
import solitaire_referee as referee
from cards import ALL, SUITS, Card, fixed_deck, hand, names, words
from decks import DECK_IMPORTS, cards_in, expect_cards, make_deck, plain, plain_lines, shorter
from games import (
    RULES,
    VERDICTS,
    games_shown,
    is_full_deck,
    kept,
    rule,
    runs_of_main,
    turn,
    turns,
    was_played,
)
from programs import expect_runs_as_a_program

from cardlab.marking.calls import Call, probe, theirs
from cardlab.marking.driver import show

WIN, LOSS = fixed_deck("b", "win"), fixed_deck("b", "loss")
QUICK_FULL_DECK = sorted(ALL, key=lambda card: card.value == 14)  # Each turn meets four of a suit.
UNCHANGING = hand("4S 8C QS QH") * 2  # Each turn leaves it as it was.
WON_WITH_FOUR = hand("4D 7H QD 8H 9S")  # One turn leaves four cards, which no turn would change.
LONG_WIN = hand(  # It takes 126 turns. Few games that are won take longer.
    "KS 9H 5H 6H 5D 2C 7S 3D QS 4S 7D 8D AH JS 8C JD 10D JH 2S 8S 7C 10H AC 4H 4D 5S "
    "10C KC 7H QH 4C 3H 9D 8H AS 3C 9C QD 10S 2D 6D 3S KD KH 2H 6C AD 6S QC 5C JC 9S"
)
CONFLICTS = [
    fixed_deck("b", f"rule-{pair}")
    for pair in ("1-beats-4", "2-beats-3", "2-beats-5", "3-beats-5", "4-beats-5")
]
TWIN_CONFLICTS = [fixed_deck("b", "rule-1-beats-3"), fixed_deck("b", "rule-3-beats-4")]
SUMMARIES = {number: summary for number, (summary, _) in RULES.items()}


def start(student, function):
    student.do(f"{DECK_IMPORTS}\nfrom solitaire import {function}")


def random_decks(pick, count):
    """Each starts with four cards from two suits and two ranks or so, to meet the rare rules."""
    decks = []
    for _ in range(count):
        suits = pick.sample(SUITS, pick.choice((1, 2, 4, 4)))
        values = pick.sample(range(2, 15), pick.choice((1, 2, 2, 13)))
        four = [Card(pick.choice(suits), pick.choice(values)) for _ in range(4)]
        decks.append(four + pick.sample(ALL, pick.randint(1, 4)))
    return decks


@cache
def decks_for_rule(seed, number):
    """Different cards in every pairing of suits for cards 1 and 4 that the rule allows."""
    pick, decks = Random(seed), []
    for first in SUITS:
        for fourth in SUITS:
            others = [suit for suit in SUITS if suit not in (first, fourth)][:2]
            middle = [first, first] if number == 1 else others
            values = pick.sample(range(2, 15), 4)
            if number in (2, 3):
                values = [values[0], *(values[1:3] if number == 3 else [values[0]] * 2), values[0]]
            four = list(map(Card, [first, *middle, fourth], values))
            if len(set(four)) == 4 and rule(four) == number:
                decks.append(four + pick.sample([c for c in ALL if c not in four], 2))
    return decks


@cache
def all_kinds_of_decks(seed):
    pick = Random(seed)
    long_decks = [pick.sample(ALL, size) for size in (52, 52, 30, 12)]
    return random_decks(pick, 200) + long_decks + [cards[:4] for cards in random_decks(pick, 30)]


def after_a_turn(student, decks):
    data = [[names(cards), []] for cards in decks]
    return student.get(probe.after_each(theirs.Deck, theirs.play_turn, data), cpu=1)


def rules_charged_elsewhere(student):
    """The rules that go wrong on the handout's examples. None if most of play_turn is wrong."""
    decks = [fixed_deck("b", f"rule-{number}") for number in RULES]
    results = zip(decks, after_a_turn(student, decks), strict=True)
    wrong = {rule(cards) for cards, after in results if after != names(turn(cards))}
    return wrong if len(wrong) <= 2 else None


def expect_turns(student, decks):
    def wrong(batch):
        results = after_a_turn(student, batch)
        return [after != names(turn(cards)) for cards, after in zip(batch, results, strict=True)]

    def without_a_later_card(cards):
        return shorter(cards)[4:] if len(cards) > 5 else []

    expect_turn(student, decks[0])
    student.new_example()
    if cards := student.smallest_failure(decks, wrong, without_a_later_card):
        expect_turn(student, cards)
        student.fail("This turn went wrong only after others. Does play_turn remember something?")


def expect_turn(student, cards):
    make_deck(student, cards)
    student.do("play_turn(deck)")
    if (found := cards_in(student)) != names(turn(cards)):
        message = "This deck is too short for a turn, but it has changed."
        if len(cards) >= 4:
            message = referee.wrong_turn(names(cards), found, rule(cards))
        expect_cards(student, turn(cards), message)


@pytest.mark.parametrize(("number", "summary"), SUMMARIES.items(), ids=map(str, RULES))
def test_rule(student, number, summary):
    """Rule {number}: {summary}"""
    start(student, "play_turn")
    expect_turns(
        student, [fixed_deck("b", f"rule-{number}"), *decks_for_rule(student.seed, number)]
    )


def test_first_rule_wins(student):
    """When two rules fit, the first one is applied"""
    start(student, "play_turn")
    charged = rules_charged_elsewhere(student) or ()
    decks = CONFLICTS + TWIN_CONFLICTS
    expect_turns(student, [cards for cards in decks if rule(cards) not in charged])


def test_three_of_four(student):
    """Rules 1 and 2 need all four cards, not three"""
    start(student, "play_turn")
    suits = ["2H 5C 9C KC", "2C 5H 9C KC", "2C 5C 9H KC", "2C 5C 9C KH", "2C 5H 9H KC"]
    ranks = ["9C 7D 7H 7S", "7C 9D 7H 7S", "7C 7D 9H 7S", "7C 7D 7H 9S", "7C 9D 9H 7S"]
    pairs = ["2C 5C 9H KH", "7C 7D 9H 9S", "2C 5H 9C KH", "7C 9D 7H 9S"]
    decks = [hand(f"{four} 8D") for four in suits + ranks + pairs]
    if rules_charged_elsewhere(student) is not None:  # Only removing all four is charged here.
        results = zip(decks, after_a_turn(student, decks), strict=True)
        decks = [cards for cards, after in results if len(after or ()) <= 1]
    if decks:
        expect_turns(student, decks)


def test_short_decks(student):
    """Four cards are enough for a turn, and fewer change nothing"""
    start(student, "play_turn")
    expect_turn(student, fixed_deck("b", "three-cards"))
    for cards in (hand("QC 4D"), hand("QC"), []):
        expect_turn(student, cards)
    make_deck(student, hand("2C 9C KC 5C"))
    student.do("play_turn(deck)")
    if cards_in(student) == names(hand("2C 9C KC 5C")):
        expect_turn(student, hand("4D 8C QS QH"))  # so that a slip in one rule is not charged here


def test_uses_add(student):
    """Cards go to the back with deck.add"""
    start(student, "play_turn")
    for number in (6, 3, 4, 5):
        cards = fixed_deck("b", f"rule-{number}")
        make_deck(student, cards)
        student.do("play_turn(deck)")
        returned = cards_in(student)[len(cards) - 4 :]
        added = student.get(probe.added_during(theirs.play_turn, theirs.Deck, names(cards)))
        if not added or added != returned:
            message = "The cards that stay should be put back by calling deck.add for each."
            student.fail(message, words(kept(cards)), ", ".join(map(str, added)) or "no calls")


def test_random_turns(student):
    """play_turn follows the rules on random decks"""
    start(student, "play_turn")
    decks = all_kinds_of_decks(student.seed)
    expect_turns(student, [cards for cards in decks if len(cards) > 4])
    make_deck(student, fixed_deck("b", "four-cards"))
    student.do("play_turn(deck)")
    if len(cards_in(student)) < 4:  # No game needs this turn, so only test_short_decks asks for it.
        expect_turns(student, [cards for cards in decks if len(cards) == 4])


class Game:
    """A call of play(deck). It is judged by the turns that the student's own play_turn gave."""

    def __init__(self, student, cards, last_turn=None):
        make_deck(student, cards)
        call = probe.game(theirs.deck, last_turn)
        is_short = len(cards) <= 5 or cards is WIN
        reply = student.run(call, shown="play(deck)", cpu=1 if is_short else 2)
        self.result, self.calls = reply.value["result"], reply.value["decks"]
        self.same_deck, self.opening = reply.value["same_deck"], reply.value["opening"]
        self.decks = [words(cards), *(self.calls or map(words, turns(cards)))]
        self.left = size_of(self.decks[-1])
        self.won = self.left < 5
        self.meddled_before = reply.value["meddled_before"]  # the number of a turn, or 0
        # A game of five cards that play takes to be over is charged by test_stops_below_five.
        self.never_began = len(cards) == 5 and not self.calls and len(cards_in(student)) == 5
        self.output, self.lines = reply.output, plain_lines(reply.output)

    def piles(self):
        """The names of the cards at the start, and after each call of play_turn."""
        return [deck.split(", ") if deck else [] for deck in [self.decks[0], *self.calls]]

    def with_turns(self, message):
        return referee.with_turns(message, self.piles()) if self.calls else message

    def last_lines(self):
        return "\n".join(self.output.strip().splitlines()[-4:]) or "nothing"


def played(student, cards):
    if cards is LOSS:  # a thousand turns
        return student.once("the lost game", lambda: Game(student, cards))
    return Game(student, cards)


def size_of(deck_in_words):
    return deck_in_words.count(" of ")


def short_win(student, size=12):
    while True:
        cards = student.random.sample(ALL, size)
        if 3 <= len(turns(cards, most=20)) < 20:
            return cards


def random_loss(student, size):
    while True:
        cards = student.random.sample(ALL, size)
        if len(turns(cards, most=40)) == 40:
            return cards


@cache
def turns_to_win(cards):
    """How many turns the rules take to win with these cards, or 0 if the game is lost."""
    decks = turns(list(cards))
    return len(decks) if decks and len(decks[-1]) < 5 else 0


def expect_result(student, game, cards):
    played_turns = len(game.calls)
    if game.meddled_before and bool(game.result) != (is_won := turns_to_win(tuple(cards)) > 0):
        message = (
            f"play changed or replaced the deck before turn {game.meddled_before}. "
            f"Played as it was given, this game is {'won' if is_won else 'lost'}."
        )
        student.fail(message, str(is_won), show(game.result))
    if not game.won and 0 < played_turns < 1000 and played_turns < turns_to_win(tuple(cards)):
        story = referee.wrong_length(game.piles())
        student.fail(story, "True, once the game is won", show(game.result))
    if (game.result != 1) if game.won else game.result:
        message = game.with_turns(referee.wrong_result(game.left, f"{show(game.result):.60}"))
        if not game.calls and len(cards) >= 5:
            said = f"By the rules this deck is {'won' if game.won else 'lost'}"
            message = (
                f"{said}, but play returned {show(game.result):.60} without calling play_turn."
            )
        student.fail(message, str(game.won), show(game.result))


def test_result(student):
    """play returns True for a win and False for a loss"""
    start(student, "play")
    wins = 0
    # The random decks are of one size, so that only playing them tells a win from a loss.
    for cards in (WIN, LOSS, WON_WITH_FOUR, short_win(student, 8), random_loss(student, 8)):
        game = played(student, cards)
        expect_result(student, game, cards)
        wins += game.won
    if wins:
        expect_result(student, Game(student, LONG_WIN), LONG_WIN)
    else:  # Their play_turn wins no game, so cards are taken away to see what play makes of a win.
        game = Game(student, WIN, last_turn=3)
        student.new_example()
        expect_result(student, game, WIN)


def test_loss_is_false(student):
    """A loss gives False, and not None"""
    start(student, "play")
    game = played(student, LOSS)
    if game.result not in (True, False) and not game.won:  # test_result judges the rest
        student.fail("play has to return False for a loss.", "False", show(game.result))


def test_stops_below_five(student):
    """The game stops as soon as fewer than five cards are left"""
    start(student, "play")
    boundary, rule_5 = fixed_deck("b", "five-card-boundary"), fixed_deck("b", "rule-5")
    for cards in (boundary, rule_5, fixed_deck("b", "four-cards"), hand("QC"), []):
        game = played(student, cards)
        sizes = [size_of(deck) for deck in game.decks]
        if min(sizes[:-1], default=5) < 5 or not game.won and len(game.decks) <= 1000:
            student.fail(referee.wrong_length(game.piles()))
        ended = cards_in(student)
        if not game.calls and len(ended) != game.left:
            student.fail(
                "The game stopped at the wrong time.", f"{game.left} cards", f"{len(ended)}"
            )
        if game.won and not game.result and Game(student, WIN).result:
            Game(student, cards)
            message = game.with_turns("Fewer than five cards are a win.")
            student.fail(message, "True", str(game.result))


def test_calls_play_turn(student):
    """play uses play_turn on the deck as it is given"""
    start(student, "play")
    for cards in (WIN, short_win(student)):
        make_deck(student, cards)
        student.do(Call("from solitaire import play_turn\nplay_turn(deck)"))
        after_one = ", ".join(cards_in(student))
        game = played(student, cards)
        if not game.calls:
            student.fail("play did not call play_turn in this game.")
        if not game.same_deck:
            student.fail("play gave play_turn another deck than the one that it was given.")
        if game.calls[0] != after_one:
            student.fail(
                "The first turn was not played on the given order.", after_one, game.calls[0]
            )


def slow_game(student, winning_turn):
    """Turns are scripted. If that goes wrong, play may need more of play_turn, so that runs too."""
    size = student.random.randint(7, 20)
    orders = [names(fixed_deck("b", f"rule-{n}") + ALL[:size]) for n in (6, 5)]
    removing_turns = [*range(1, size - 5), 500, winning_turn]

    def attempt(*more):
        start(student, "play")
        make_deck(student, ALL[:size])
        call = probe.slow_game(theirs.deck, removing_turns, *more)
        return student.attempt(call, shown="play(deck)", cpu=2)

    reply = attempt()
    game = {} if reply.trouble else reply.value
    is_right = game.get("turns") in (1000, 1001) and bool(game["result"]) == (winning_turn == 1000)
    if not (is_right or reply.ended):
        reply = attempt(orders)
    if reply.trouble:
        student.fail_with(reply.trouble)
    return reply.value


def test_turn_limit(student):
    """The game is lost after 1000 turns"""
    for winning_turn in (1002, 1000):
        game = slow_game(student, winning_turn)
        if winning_turn == 1000 and game["turns"] < 2:
            student.do("", shown="# after another game that was lost")
            student.fail("A second game ended too soon. Does each game count its turns from 0?")
        if not game["turns"]:
            student.fail("play did not call play_turn in this game, so no turns could be counted.")
        if game["turns"] not in (1000, 1001):
            message = f"play stopped a long game after turn {game['turns']}, but the limit is 1000."
            student.fail(message, "1000 turns", f"{game['turns']} turns")
        if winning_turn == 1002 and game["result"] and not played(student, LOSS).result:
            student.new_example()
            student.fail("A game that still has five cards at the end is lost.", "False", "True")
    if not game["result"] and Game(student, WIN).result:
        student.new_example()
        student.fail(
            "A game that gets below five cards on its 1000th turn is won.", "True", "False"
        )


def opening_of(student, game):
    """The deck that play has to show first. If it shuffled, test_calls_play_turn charges that."""
    given, *later = game.decks
    if plain(given) in game.lines:
        return given
    if not later:
        return ", ".join(cards_in(student))
    return given if game.opening is None else game.opening


def expect_every_turn_printed(student, game):
    ends = [n for n, line in enumerate(game.lines) if line.startswith("endofthegame,")]
    remaining = iter(game.lines[: ends[-1]] if ends else game.lines)
    decks = [opening_of(student, game), *game.decks[1:]]
    plainer = {deck: plain(deck) for deck in set(decks)}
    for number, deck in enumerate(decks):
        if plainer[deck] not in remaining:
            when = f"after turn {number}" if number else "before the first turn"
            message = f"The deck {when} should be printed on a line of its own."
            if number and deck == decks[number - 1]:
                message += " Print it even when the turn has changed nothing."
            student.fail(message, deck, "\n".join(game.output.splitlines()[:6]) or "nothing")


def test_prints_every_turn(student):
    """play prints the deck at the start and after every turn"""
    start(student, "play")
    short = fixed_deck("b", "rule-3"), WIN, fixed_deck("b", "four-cards")
    for cards in (*short, LOSS, QUICK_FULL_DECK):
        if not (game := played(student, cards)).never_began:
            expect_every_turn_printed(student, game)
    try:
        expect_every_turn_printed(student, Game(student, UNCHANGING, last_turn=3))
    except AssertionError:  # Cutting a game short saves time, but upsets code that counts cards.
        expect_every_turn_printed(student, Game(student, UNCHANGING))


def test_prints_the_ending(student):
    """play prints how many cards are left, then one verdict"""
    start(student, "play")
    short = (fixed_deck("b", "four-cards"), hand("2C 9C KC 5C 3H JH 6H AH"))
    for cards in (fixed_deck("b", "rule-3"), fixed_deck("b", "rule-1"), *short, LOSS):
        if (game := played(student, cards)).never_began:
            continue
        ending = [f"End of the game, {game.left} cards left.", ("You lose.", "You win.")[game.won]]
        remaining = iter(game.lines)
        in_order = all(plain(line) in remaining for line in ending)
        if not in_order or sum(line in VERDICTS for line in game.lines) != 1:
            message = "The game should end with these two lines, and have only one verdict."
            student.fail(message, "\n".join(ending), game.last_lines())


def games_of(student, reply):
    games = games_shown(reply.output)
    if reply.trouble and not games:
        student.fail_with(reply.trouble)
    if not games:
        student.fail("main() did not play a game.")
    return games


def belongs_to_level_a(student, trouble):
    """Once the first game is over, whatever goes wrong with a second costs nothing here."""
    has_second_game = re.search(r"^[^#\n]*(import.*sort|sort\w*\()", student.source, re.I | re.M)
    return has_second_game or "NotImplementedError" in trouble.bases


def play_prints_a_verdict(student):
    student.do(Call("from solitaire import play\nfrom deck import Deck"))
    output = student.attempt(theirs.play(theirs.Deck(probe.cards(names(WIN))))).output
    return any(line in VERDICTS for line in plain_lines(output))


def test_main_plays(student):
    """main plays a deck of 52 cards"""
    for reply in runs_of_main(student):
        games = games_of(student, reply)
        if reply.trouble and not belongs_to_level_a(student, reply.trouble):
            student.fail_with(reply.trouble)
        if not is_full_deck(games[0][0]):
            student.fail("The game in main() should start by showing a deck of all 52 cards.")
        if not was_played(games[0]):
            student.fail("main() shows a deck and a verdict, but not the turns of a game.")
        verdicts = sum(line in VERDICTS for line in plain_lines(reply.output))
        if verdicts > len(games) and play_prints_a_verdict(student):
            student.fail("One game got a second verdict. Only play() should print one, once.")
    expect_runs_as_a_program(student, "solitaire")


def test_main_shuffles(student):
    """main shuffles the deck first"""
    first, second = (
        [game[0] for game in games_of(student, reply) if game[0].count(",") > 40]
        for reply in runs_of_main(student)
    )
    if all(one == other for one, other in zip(first, second, strict=False)):
        student.fail("Every run of main() plays the cards in the same order.")
