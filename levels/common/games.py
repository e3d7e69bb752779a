"""The rules of `play_turn`, written apart from the solution, and what main() shows of its games."""

from dataclasses import replace

from cards import ALL, words
from decks import plain, plain_lines

from cardlab.marking.calls import probe

VERDICTS = (plain("You lose."), plain("You win."))
_CARDS = {plain(str(card)): card for card in ALL}
_NAMES = set(_CARDS)
_PLAY_WAS_CALLED = "(playwascalled)"  # The probes print this line before each game of play's.
_WHOLE_RUNS = 12  # at most, in search of a win and a loss
_RED = ("Diamonds", "Hearts")
# Each rule's summary, which titles its test, and the numbers of the cards that go to the back.
RULES = {
    1: ("four of one suit are all removed", []),
    2: ("four of one rank are all removed", []),
    3: ("cards 1 and 4 of one rank are removed", [2, 3]),
    4: ("cards 1 and 4 of one suit remove cards 2 and 3", [1, 4]),
    5: ("cards 1 and 4 of one colour remove card 1", [2, 3, 4]),
    6: ("otherwise all four go to the back", [1, 2, 3, 4]),
}


def rule(cards):
    first, _, _, fourth = four = cards[:4]
    fits = [
        len({card.suit for card in four}) == 1,
        len({card.value for card in four}) == 1,
        first.value == fourth.value,
        first.suit == fourth.suit,
        (first.suit in _RED) == (fourth.suit in _RED),
        True,
    ]
    return fits.index(True) + 1


def kept(cards, number=None):
    """The cards that go to the back under this rule, or else under the first that fits."""
    _, positions = RULES[number or rule(cards)]
    return [cards[position - 1] for position in positions]


def turn(cards):
    return cards if len(cards) < 4 else cards[4:] + kept(cards)


def turns(cards, most=1000):
    """The deck after each turn of a game, which ends as TODO B2 says."""
    decks = []
    while len(cards) >= 5 and len(decks) < most:
        cards = turn(cards)
        decks.append(cards)
    return decks


def games_shown(output):
    """Each game's lines, from the deck that it starts with to just before its verdict."""
    games, lines, calls = [], [], []
    for line in plain_lines(output):
        if line in VERDICTS:
            games += [lines + calls] if lines else []
            lines, calls = [], []
        elif line == _PLAY_WAS_CALLED:
            calls = [line]
        elif is_full_deck(line) or not lines and _NAMES.issuperset(line.split(",")):
            lines = [line]
        elif lines:
            lines.append(line)
    return games


def was_played(game, put_in_order=list):
    """Whether one of games_shown() was given to play, or else shows every turn of the rules."""
    if _PLAY_WAS_CALLED in game:
        return True
    cards, remaining = [_CARDS[name] for name in game[0].split(",")], iter(game)
    decks = [cards]
    while len(cards) >= 5 and (cards := put_in_order(turn(cards))) not in decks:
        decks.append(cards)
    # A game's lines start at its last full deck, and an empty deck may be shown in any way.
    return all(plain(words(deck)) in remaining for deck in decks if 0 < len(deck) < len(ALL))


def is_full_deck(line):
    return line.count(",") == 51 and set(line.split(",")) == _NAMES


def runs_of_main(student):
    """main()'s replies with its games cut short: won, then lost. play() has its own tests."""

    def run_twice():
        calls = [probe.main_with_short_games(won, _PLAY_WAS_CALLED) for won in (True, False)]
        runs = [_run(student, call) for call in calls]
        # main may need more of play than its result, such as a global that it sets.
        if any(_is_error(run.trouble) for run in runs):
            return _whole_runs(student) or runs
        return runs

    return student.once("main", run_twice)


def _run(student, code):
    student.start_afresh()
    student.do("from solitaire import main")
    reply = student.attempt(code, shown="main()", cpu=2)
    has_left = reply.trouble and "SystemExit" in reply.trouble.bases
    return replace(reply, trouble=None) if has_left and games_shown(reply.output) else reply


def _is_error(trouble):
    return trouble and "Exception" in trouble.bases and "NotImplementedError" not in trouble.bases


def _whole_runs(student):
    """Two runs of main() as it is, one won and one lost if chance allows. None if any fails."""
    runs, wins = [], set()
    while len(wins) < 2 and len(runs) < _WHOLE_RUNS:
        runs.append(_run(student, probe.main_with_whole_games(_PLAY_WAS_CALLED)))
        if runs[-1].trouble:
            return None
        wins.add(VERDICTS[True] in plain_lines(runs[-1].output))
    return [runs[0], runs[-1]]
