"""Acey Deucey: play and main. Only the answers read, the cards shown and the result are judged."""

import re
from contextlib import contextmanager
from functools import partial

from acey_referee import ASIDE, Referee, Run
from betting import Table, multiple
from cards import ALL, RANKS, SUITS, fixed_deck, hand, names, without_colours, words
from programs import expect_runs_as_a_program
from shuffling import ever_differs

from cardlab.marking.calls import Call, probe, theirs
from cardlab.marking.driver import CheckFailed, show

ORIGINAL = fixed_deck("acey", "acey-deucey")
NO_PAIRS = fixed_deck("acey", "reshuffle")
IMPORTS = "from acey_card import Card\nfrom acey_deck import Deck\nfrom acey_deucey import play"
CARD_NAME = re.compile(rf"(?:{'|'.join(RANKS)})\s+of\s+(?:{'|'.join(SUITS)})", re.IGNORECASE)
WIN, LOSE, DOUBLE, TRIPLE = "2C AH 8D", "5S 9H KD", "4H QC 4S", "7C 7D 7S"


def starting_with(text):
    first = hand(text)
    return first + [card for card in NO_PAIRS if card not in first]


def shown_in(screen):
    found = CARD_NAME.findall(without_colours(screen))
    return [" ".join(name.split()).casefold() for name in found]


def is_shown(card, screens):
    return str(card).casefold() in shown_in("".join(screens))


def run_game(student, cards, answers, stakes="", top=0):
    """Play, and fail unless exactly these answers are read."""
    student.new_example()
    student.do(f"{IMPORTS}\ndeck = Deck()")
    used = max(3 * len(answers), 3)
    shown = (
        f"order = {names(cards[top : top + used])}\n"
        f"deck.deck[{top}:{top} + len(order)] = [Card(*name.split(' of ')) for name in order]"
    )
    student.assign("deck.deck", probe.cards(names(cards)), shown=shown)
    if top:
        student.do(f"deck.top = {top}")
    typed = ", ".join(map(repr, answers)) or "nothing"
    call = f"play(deck{stakes})"
    reply = student.run(call, shown=f"{call}  # type: {typed}", inputs=answers)
    if (read := len(reply.screens) - 1) < len(answers):
        message = f"The game ended before it had read the answer {answers[read]!r}."
        student.fail(message, f"{len(answers)} answers read", f"{read} answers read")
    return reply


def try_game(student, cards, answers, stakes="", top=0):
    """Play, only to learn whether some slip is one that another test charges."""
    student.assign("deck", probe.dealt_to(theirs.Deck(), top))
    student.assign("deck.deck", probe.cards(names(cards)))
    return student.attempt(Call(f"play(deck{stakes})"), inputs=answers)


@contextmanager
def told_as_a_story(student, table, stakes, showing=False):
    """Rewords a failure as the game's first departure from the rules, if that can be found."""

    def play(order, answers):
        student.assign("deck", theirs.Deck())
        student.assign("deck.deck", probe.cards(order))
        reply = student.attempt(probe.game(theirs.deck, list(stakes), ASIDE), inputs=answers)
        return Run(list(map(without_colours, reply.screens)), reply.value, bool(reply.trouble))

    try:
        yield
    except CheckFailed as failure:
        if failure.trouble and failure.trouble.kind != "input":
            raise
        results = [each.multiple for each in table.rounds]
        referee = Referee(play, names(table.cards), results, table.answers, *stakes or (100, 100))
        if story := referee.story(showing):
            student.fail(story, place=failure.outcome.place)
        raise


def expect_game(student, cards, answers, *stakes):
    table = Table(cards, *stakes or (100, 100))
    for answer in answers:
        table.answer(answer)
    with told_as_a_story(student, table, stakes):
        reply = run_game(student, cards, answers, "".join(f", {n}" for n in stakes))
        if reply.value != table.chips:
            message = "play returned the wrong number of chips."
            student.fail(message, str(table.chips), show(reply.value))
    return table, reply.screens


def test_quit(student):
    """q ends the game, and play returns the chips"""
    expect_game(student, starting_with(WIN), ["q"])
    expect_game(student, starting_with("6C 6D 10S"), ["q"], 37, 80)


def test_chips_move(student):
    """Winnings and losses change the player's chips"""
    expect_game(student, starting_with(WIN), ["10", "q"])
    expect_game(student, starting_with(LOSE), ["10", "q"])
    expect_game(student, starting_with(f"{WIN} {LOSE}"), ["0", "1", "q"], 50, 70)


def test_shows_the_cards(student):
    """Two cards are shown before the bet, and the third only after it"""
    cards = starting_with(f"{WIN} {LOSE} 3S QD 7H 6C 6D 10S JD JS 3H 4C 4D 9C")
    expect_shown(student, cards, ["0", "5", "5", "5", "higher", "0", "lower", "5", "higher", "q"])
    expect_shown(student, starting_with(f"{DOUBLE} {TRIPLE}"), ["0", "0", "lower", "q"])
    expect_shown(student, starting_with(DOUBLE), ["1", "q"])
    expect_shown(student, starting_with(TRIPLE), ["1", "lower", "q"])
    for last_round in (WIN, LOSE):  # a spare q, as the end of the game has tests of its own
        cards = starting_with(last_round)
        reply = try_game(student, cards, ["10", "q"], ", 10, 10")
        if not reply.trouble and not is_shown(cards[2], reply.screens[1:]):
            expect_shown(student, cards, ["10"], 10, 10)


def expect_shown(student, cards, answers, *stakes):
    table, screens = expect_game(student, cards, answers, *stakes)
    with told_as_a_story(student, table, stakes, showing=True):
        expect_rounds_shown(student, table, screens, *stakes)


def expect_rounds_shown(student, table, screens, *stakes):
    for each in (each for each in table.rounds if each.is_settled):
        first, second, third = each.cards
        for card in (first, second):
            if not is_shown(card, [screens[each.first_answer]]):
                actual = screens[each.first_answer].strip()
                student.fail("Both cards should be shown before the bet.", str(card), actual)
        if not is_shown(third, [screens[each.last_answer]]):
            actual = screens[each.last_answer].strip()
            student.fail("The third card should be shown after the bet.", str(third), actual)
        if comes_early(student, table, screens, each, *stakes):
            student.fail(f"The third card, {third}, was shown before the player had decided.")


def comes_early(student, table, screens, one_round, *stakes):
    """Whether the third card is shown too soon. Help text may name it, so another suit is tried."""
    third, decided = one_round.cards[2], one_round.last_answer
    if not is_shown(third, screens[:decided]):
        return False
    other = [card for card in table.cards if card.value == third.value and card != third][-1]
    cards = [{third: other, other: third}.get(card, card) for card in table.cards]
    reply = try_game(student, cards, table.answers, "".join(f", {n}" for n in stakes))
    # A list of all the cards that would win is the same in both games, and gives nothing away.
    differs = shown_in("".join(reply.screens[:decided])) != shown_in("".join(screens[:decided]))
    return differs and is_shown(other, reply.screens[:decided])


def test_bad_bets(student):
    """Anything that is not a bet is asked again"""
    for bad in (
        ["ten"],
        ["-5"],
        [""],
        ["2.5"],
        ["1q"],
        ["q1", "queen"],
        ["x", "-1", "", "ten", "x"],
    ):
        expect_game(student, starting_with(WIN), [*bad, "10", "q"])
    expect_game(student, starting_with(WIN), ["x", "q"])
    too_much = try_game(student, NO_PAIRS, ["500"])
    if not is_shown(NO_PAIRS[2], too_much.screens[1:]):  # or test_bet_limit charges it
        for answers in (["500", "x", "10"], ["500", "-5", "10"], ["x", "500", "10"], ["500"]):
            expect_game(student, starting_with(WIN), [*answers, "q"])


def test_bet_limit(student):
    """A bet may be as much as the chips and the pot allow, and no more"""
    expect_game(student, starting_with(WIN), ["31", "30", "q"], 30, 80)
    expect_game(student, starting_with(LOSE), ["21", "20", "q"], 80, 20)
    both = starting_with(f"{LOSE} {WIN} 3S QD 7H")
    expect_game(student, both, ["20", "41", "35", "6", "4", "q"], 80, 20)
    expect_game(student, both, ["20", "11", "10", "q"], 30, 100)
    expect_game(student, starting_with(f"{WIN} {LOSE}"), ["30", "61", "45", "q"], 30, 200)
    expect_game(student, starting_with(WIN), ["500", "31", "25", "q"], 30, 80)
    expect_game(student, starting_with(LOSE), ["21", "90", "21", "15", "q"], 80, 20)
    expect_game(student, starting_with(LOSE), ["401", "300", "q"], 500, 400)
    expect_game(student, starting_with(TRIPLE), ["11", "10", "lower", "q"], 80, 10)
    for first, answers in ((DOUBLE, ["5"]), (TRIPLE, ["5", "lower"])):  # the pot gains it all
        left = try_game(student, starting_with(first), [*answers, "q"], ", 80, 10").value
        if left == 80 + 5 * multiple(*hand(first), "lower"):  # or settle's tests charge it
            pot = 90 - int(left)
            answers = [*answers, str(pot + 1), str(pot), "q"]
            expect_game(student, starting_with(f"{first} {LOSE}"), answers, 80, 10)


def test_pair(student):
    """For a pair the player guesses higher or lower"""
    cards = fixed_deck("acey", "pair-higher")
    for guess in ("higher", "lower", "h", "l", "H", "L", "HIGHER", "Lower"):
        expect_game(student, cards, ["10", guess, "q"])
    table, screens = expect_game(student, cards, ["0", "lower", "q"])
    with_the_first_two = is_shown(cards[2], screens[:1])  # which test_shows_the_cards charges
    if not with_the_first_two and comes_early(student, table, screens, table.rounds[0]):
        student.fail("A pair needs a guess before the third card is shown, even for a bet of 0.")
    # One guess for these can never win, but it is still the player's to make.
    expect_game(student, starting_with("AC AD 5H"), ["10", "higher", "q"])
    expect_game(student, starting_with("2C 2D 5H"), ["10", "lower", "q"])


def test_bad_guesses(student):
    """Anything that is not a guess is asked again, q too"""
    cards = fixed_deck("acey", "pair-lower")
    for bad in (["x"], ["q"], [""], ["hello"], ["10"], ["x", "q", "", "x"]):
        expect_game(student, cards, ["10", *bad, "lower", "q"])
    expect_game(student, cards, ["10", "lol", "higher", "q"])
    for guess in ("higher", "h", "l", "H", "LOWER"):
        at_once = try_game(student, cards, ["10", guess, "q"]).value
        if at_once == (110 if guess.lower().startswith("l") else 90):  # or test_pair charges it
            expect_game(student, cards, ["10", "x", guess, "q"])


def test_broke_player(student):
    """The game ends when the player has no chips, and they never owe any"""
    expect_game(student, fixed_deck("acey", "broke-player"), ["30"], 30, 100)
    expect_game(student, fixed_deck("acey", "broke-player"), ["29", "1"], 30, 100)
    expect_game(student, fixed_deck("acey", "same-value"), ["20"], 30, 100)
    expect_game(student, fixed_deck("acey", "three-of-a-kind"), ["20", "higher"], 50, 100)
    expect_game(student, NO_PAIRS, [], 0, 100)


def test_empty_pot(student):
    """The game ends when the pot has no chips"""
    expect_game(student, fixed_deck("acey", "empty-pot"), ["100"])
    expect_game(student, fixed_deck("acey", "empty-pot"), ["19", "1"], 50, 20)
    expect_game(student, NO_PAIRS, [], 40, 0)


def recognised(student, screen):
    if not (cards := shown_in(screen)):
        student.fail("No card was shown, so this cannot be told. Show each as str(card).")
    return cards


def second_round(student, cards, top):
    return recognised(student, run_game(student, cards, ["0", "q"], top=top).screens[1])


def cards_seen_in_a_pass(student, top):
    """How many different cards 17 rounds show. Where there is no pair, h is just a bad bet."""
    reply = try_game(student, NO_PAIRS, ["0", "h"] * 17 + ["q"], top=top)
    return len(set(shown_in(reply.output))) if len(reply.screens) > 35 else None


def expect_game_to_go_on(student):
    """A reshuffle happens once, and leaves the chips and the pot as they were."""
    seen = cards_seen_in_a_pass(student, top=52)
    if seen and seen < 44 and seen + 6 < (cards_seen_in_a_pass(student, top=0) or 0):
        student.new_example()
        student.fail("After one reshuffle, cards come round again before the deck has run out.")
    cards, answers = starting_with(LOSE)[3:] + hand(LOSE), ["5", "16", "q"]
    usual = try_game(student, starting_with(LOSE), answers, ", 80, 10").value
    if usual == 75 and try_game(student, cards, answers, ", 80, 10", top=49).value != 75:
        run_game(student, cards, answers, ", 80, 10", top=49)
        student.fail("A reshuffle should leave the chips and the pot as they were.")


def test_reshuffle(student):
    """With fewer than three cards left, the deck is shuffled and reset"""
    for top in (47, 48, 49):
        cards = starting_with(WIN)[3:]
        cards[top:top] = hand(WIN)
        if not ever_differs(partial(second_round, student, cards, top)):
            student.fail(f"With {49 - top} cards left, the next round is not from a shuffled deck.")
    cards = starting_with(LOSE)[3:] + hand(LOSE)
    screens = run_game(student, cards, ["0", "q"], top=49).screens
    if not all(is_shown(card, screens) for card in hand(LOSE)):
        student.fail("With exactly three cards left, the round should use them.", words(hand(LOSE)))
    run_game(student, cards, ["q"], top=52)
    expect_game_to_go_on(student)


def test_whole_game(student):
    """A whole game on the fixed deck"""
    # The second game starts at another round, so that results learnt by heart do not fit it.
    first_values = {card.value for card in ORIGINAL[:2]}
    cuts = [n for n in range(3, 51, 3) if ORIGINAL[n].value not in first_values]
    cut = student.random.choice(cuts)
    games = {
        ("higher", "lower", "higher"): ORIGINAL,
        ("lower", "higher", "lower"): ORIGINAL[cut:51] + ORIGINAL[:cut] + ORIGINAL[51:],
    }
    openings = set()
    for guesses, cards in games.items():
        table, remaining = Table(cards, 100, 100), iter(guesses * 6)
        for _ in range(17):
            table.answer(str(student.random.randint(1, 3)))
            if table.wants_guess:
                table.answer(next(remaining))
        screens = expect_game(student, cards, [*table.answers, "q"])[1]
        openings.add(re.sub(r"0x[0-9a-fA-F]+", "", screens[0]))
    if len(openings) == 1:  # How the cards are shown is for test_shows_the_cards to judge.
        message = "The player has to bet blind: play prints the same whichever two cards it deals."
        student.fail(message, words(cards[:2]), screens[0].strip() or "nothing")


def test_random_games(student):
    """Games on random decks, with random bets"""
    for _ in range(4):
        cards = student.random.sample(ALL, 52)
        stakes = student.random.randint(20, 150), student.random.randint(20, 150)
        table = Table(cards, *stakes)
        while not table.is_over and len(table.rounds) < 12:
            table.answer(str(student.random.randint(0, min(table.chips, table.pot, 40))))
            if table.wants_guess:
                table.answer(student.random.choice(("higher", "lower")))
        expect_game(student, cards, table.answers + ["q"] * (not table.is_over), *stakes)


def first_round_of_main(student):
    student.start_afresh()
    student.do("from acey_deucey import main")
    reply = student.attempt("main()", shown="main()  # type: 'q'", inputs=["q"])
    has_asked = len(reply.screens) > 1
    if reply.trouble and not ("SystemExit" in reply.trouble.bases and has_asked):
        student.fail_with(reply.trouble)
    if not has_asked:
        student.fail("main() did not play: it never asked for a bet.")
    return recognised(student, reply.screens[0])


def test_main(student):
    """main plays a shuffled deck"""
    if not ever_differs(partial(first_round_of_main, student)):
        student.fail("Every run of main() starts with the same cards.")
    expect_runs_as_a_program(student, "acey_deucey", ["0", "x", "higher"] * 40)
