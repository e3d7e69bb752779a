"""Finds where `play` first departs from the handout, for the checks and the marking.

You need not read this. The referee knows nothing of how a program is written. It goes by the
answers that the game reads, the cards that it shows and the chips that it returns.
"""

import re
from collections import namedtuple

# One call of play. `screens` is what was printed before each answer was read, and after the last.
Run = namedtuple("Run", "screens result crashed")
# One answer, and how the game should stand. `stakes` are the chips and the pot after the answer.
Move = namedtuple("Move", "answer kind round first_answer most bet stakes")

QUIT, BET, BAD_BET, BET_ON_PAIR, GUESS, BAD_GUESS = range(6)
ASIDE = "\0"  # Text between two of these is the check's own remark, and not the game's.
SPARE = "q"  # It follows the answers, so that a question too many can be seen.
CARD = re.compile(r"(?:10|[2-9]|Jack|Queen|King|Ace) Of (?:Club|Diamond|Heart|Spade)s")
MOST_LINES = 12
COMPARE_STAKES = "First compare those amounts with your game's, and then the limit of its bet."


def cards_in(screen):
    """Return the cards that the game names in this text, whatever its capitals and spacing."""
    words = " ".join(screen.split(ASIDE)[::2]).split()
    return [name.replace("Of", "of") for name in CARD.findall(" ".join(words).title())]


def moves_of(cards, results, answers, chips, pot):
    """Follow the answers. `results` says what each round gives for each chip that is bet."""
    moves, number, first_answer, bet = [], 0, 0, None
    for answer in answers:
        most = min(chips, pot)
        if bet is not None:
            kind = GUESS if answer.lower() in ("higher", "lower", "h", "l") else BAD_GUESS
        elif answer.isdecimal() and int(answer) <= most:
            first, second = (card.split()[0] for card in cards[3 * number : 3 * number + 2])
            kind, bet = BET_ON_PAIR if first == second else BET, int(answer)
        else:
            kind = QUIT if answer == "q" else BAD_BET
        if kind in (BET, GUESS):
            total = chips + pot
            chips = max(0, chips + results[number] * bet)
            pot = total - chips
        moves.append(Move(answer, kind, number, first_answer, most, bet, (chips, pot)))
        if kind in (BET, GUESS):
            number, first_answer, bet = number + 1, len(moves), None
    return moves


class Referee:
    """Judges one game, in which nothing but q may follow a reshuffle.

    `play(cards, answers)` plays the game afresh and returns a Run. Cards are given by name.
    If the answers do not reach the game's end, then chips and the ending are not judged.
    """

    def __init__(self, play, cards, results, answers, chips, pot):
        self.play, self.cards, self.answers, self.stakes = play, cards, answers, (chips, pot)
        self.moves = moves_of(cards, results, answers, chips, pot)
        last = self.moves[-1] if self.moves else None
        self.is_whole = not last or last.kind == QUIT or 0 in last.stakes
        self.run = play(cards, [*answers, SPARE])
        self.read = len(self.run.screens) - 1

    def is_wrong(self):
        """True only for what no correct game does, however it words its messages."""
        return any(self.departures(explain=False, showing=True))

    def story(self, showing=True):
        """The first departure, with the game up to there, or "" if there is none.

        Without `showing`, mistakes in showing the cards are passed over.
        """
        for said, run, typed, first in self.departures(explain=True, showing=showing):
            self.play(self.cards, [*typed, SPARE])  # The last call of play is the one to look at.
            return f"{said}\n{transcript(run, typed, self.stakes, first)}"
        return ""

    def departures(self, explain, showing):
        """Yield each as a sentence, the run that shows it, its answers and the first that matters.

        Only with `explain` is anything inferred from the cards that the game names.
        """
        run, answers = self.run, self.answers
        if not answers and self.read:
            yield f"{self.who_is_broke(self.stakes)} the game should ask nothing.", run, [], 0
        if not answers and not run.crashed and run.result != self.stakes[0]:
            yield self.wrong_return(self.stakes[0], run.result), run, [], 0
        for number, move in enumerate(self.moves):
            before, after, first = answers[:number], answers[: number + 1], move.first_answer
            if self.read <= number:
                if not run.crashed:
                    first = self.moves[max(number - 1, 0)].first_answer
                    yield self.ended_early(number), run, before, first
                return
            for said in self.before_answer(number, move, showing):
                yield said, run, before, min(first, max(number - 1, 0))
            if run.crashed and self.read == number + 1:
                return
            for said in self.after_answer(number, move, explain, showing):
                yield said, run, after, first
            if move.kind in (BET, GUESS) and self.is_whole and (explain or after == answers):
                stopped = self.play(
                    self.cards, [*after, SPARE]
                )  # to learn how many chips it counts
                if not stopped.crashed and stopped.result != move.stakes[0]:
                    yield self.wrong_chips(number, stopped.result), stopped, [*after, SPARE], first
            if 0 in move.stakes and self.read > number + 1:
                said = f"{self.who_is_broke(move.stakes)} the game is over, but you asked again."
                yield said, run, after, first

    def before_answer(self, number, move, showing):
        if 3 * move.round + 3 > len(self.cards):  # The deck has been reshuffled.
            return
        first, second, third = self.cards_of(move)
        shown = cards_in(self.run.screens[number])
        missing = [card for card in (first, second) if card not in shown]
        # In a game that does name cards, this is a question too many, or else the wrong deal.
        strangers = set(shown) - set(self.cards[: 3 * move.round + 3])
        is_off_course = self.names_cards() and (len(missing) == 2 or strangers)
        if number == move.first_answer and missing and (showing or is_off_course):
            yield self.asked_too_soon(number, move, missing)
        if showing and move.kind in (BET, BET_ON_PAIR, GUESS) and self.shows_early(third, number):
            decision = "guess" if move.kind == GUESS else "bet"
            yield f"The third card, the {third}, was shown before the player's {decision}."

    def after_answer(self, number, move, explain, showing):
        asked_more = self.read > number + 1
        if move.kind == QUIT:
            if asked_more:
                yield f"q in place of a bet ends the game, but {self.asked(number)}."
            elif self.run.result != move.stakes[0]:
                yield self.wrong_return(move.stakes[0], self.run.result)
        elif move.kind in (BAD_BET, BAD_GUESS, BET_ON_PAIR):
            if explain and (card := self.card_after(number, move)):
                yield self.did_not_ask(number, f"you went on and showed the {card}")
            elif explain and move.kind == BAD_BET and self.takes_a_guess_after(number, move):
                yield self.did_not_ask(number, "you went on and asked for the guess")
        else:
            if explain and asked_more and self.stands_still(number, move):
                said = f"{move.answer} is a legal {'bet' if move.kind == BET else 'guess'}"
                yield f"{said}, but {self.asked(number)}.\n{self.what_is_legal(number, move)}"
            third = self.cards_of(move)[2]
            if showing and third not in cards_in(self.run.screens[number + 1]):
                yield f"The third card, the {third}, should be shown now, but you did not show it."

    def asked_too_soon(self, number, move, missing):
        """Either the question is one too many, or the cards were not dealt or shown rightly."""
        screen, (first, second, _) = self.run.screens[number], self.cards_of(move)
        question, later = question_in(screen), cards_in("".join(self.run.screens[number + 1 :]))
        if len(missing) == 2 and first in later and second in later and self.read > number:
            return (
                f'You asked "{question:.60}" before the cards of round {move.round + 1}.\n'
                "The game may ask only for a bet, once both cards are shown, and for a guess."
            )
        return (
            f"You asked a question without showing the {' and the '.join(missing)}.\n"
            f"Round {move.round + 1} should deal the {first} and the {second}, which are next "
            "in the deck. It should show each as str(card), and then ask for the bet. "
            "No other question is allowed."
        )

    def wrong_chips(self, number, result):
        move, had = self.moves[number], self.stakes_before(number)[0]
        chips = move.stakes[0]
        change = f"wins {chips - had}" if chips > had else f"pays {had - chips}"
        limit = " Nobody pays more than they hold." if chips == 0 else ""
        return (
            f"After round {move.round + 1} the player should have {chips} chips, but play returned "
            f"{result!r:.40}.\n"
            f"The player had {had}, bet {move.bet}, and by the rules {change}.{limit}"
        )

    def stakes_before(self, number):
        return self.moves[number - 1].stakes if number else self.stakes

    def ended_early(self, number):
        if number == 0:
            return "Your game ended without asking for a bet."
        move = self.moves[number - 1]
        if move.kind not in (BET, GUESS):
            return self.did_not_ask(number - 1, "your game ended")
        chips, pot = move.stakes
        return (
            f"Your game ended after round {move.round + 1}, but it should go on.\n"
            f"By the rules, the player now has {chips} chips and the pot has {pot}."
        )

    def names_cards(self):
        """Whether the game shows two cards by name before one of its first two questions."""
        return any(len(cards_in(screen)) >= 2 for screen in self.run.screens[:2])

    def cards_of(self, move):
        return self.cards[3 * move.round : 3 * move.round + 3]

    def coming_cards(self, number, move):
        """The deck's next few cards, as far as the game names them after this answer."""
        shown = cards_in(self.run.screens[number + 1])
        return [card for card in self.cards[3 * move.round + 2 :][:4] if card in shown]

    def card_after(self, number, move):
        """A card that shows that the game has moved on, or None."""
        earlier = cards_in("".join(self.run.screens[move.first_answer : number + 1]))
        return next((card for card in self.coming_cards(number, move) if card not in earlier), None)

    def stands_still(self, number, move):
        """Whether a game that names its cards has named no further one after this answer."""
        has_begun = self.cards_of(move)[0] in cards_in(self.run.screens[move.first_answer])
        return has_begun and not self.coming_cards(number, move)

    def takes_a_guess_after(self, number, move):
        first, second, third = self.cards_of(move)
        if first.split()[0] != second.split()[0] or self.read <= number + 1:
            return False
        screens = self.play(self.cards, [*self.answers[: number + 1], "higher", SPARE]).screens
        before, after = screens[: number + 2], screens[number + 2 : number + 3]
        return third in cards_in("".join(after)) and third not in cards_in("".join(before))

    def shows_early(self, third, number):
        """Help text may name any card, so the game is tried with a third card of another suit."""
        seen = cards_in("".join(self.run.screens[: number + 1]))
        if third not in seen:
            return False
        undealt = self.cards[self.cards.index(third) + 1 :]
        twin = next((card for card in reversed(undealt) if card[:2] == third[:2]), None)
        if twin is None:
            return False
        swap = {third: twin, twin: third}
        run = self.play([swap.get(card, card) for card in self.cards], self.answers[: number + 1])
        seen_now = cards_in("".join(run.screens[: number + 1]))
        return seen_now != seen and twin in seen_now

    def asked(self, number):
        """Say what the game did after this answer: it asked the same question, or another."""
        before, now = (question_in(screen) for screen in self.run.screens[number : number + 2])
        return "you asked again" if now == before else f'you then asked "{now:.60}"'

    def did_not_ask(self, number, instead):
        """In a later round, a wrong limit may come from the stakes and not from the question."""
        move = self.moves[number]
        if move.kind != BAD_BET or not move.round or not move.answer.isdecimal():
            return f"{self.why_it_asks(move)}, but {instead}."
        return (
            f"{self.stakes_in_words(number)}, so {move.answer} is too high a bet, but {instead}.\n"
            f"{COMPARE_STAKES}"
        )

    def stakes_in_words(self, number):
        chips, pot = self.stakes_before(number)
        rounds = self.moves[number].round
        when = f"After round {rounds}" if rounds else "At the start"
        return f"{when} the player should have {chips} chips and the pot {pot}"

    def why_it_asks(self, move):
        answer = f'"{move.answer}"' if move.answer else "An empty line"
        if move.kind == BET_ON_PAIR:
            return f"After a bet of {move.answer} on a pair you should ask for a guess"
        if move.kind == BAD_GUESS:
            return f"{answer} is not higher, lower, h or l, so you should ask again"
        return f"{answer} is not a bet from 0 to {move.most}, so you should ask again"

    def what_is_legal(self, number, move):
        if move.kind == GUESS:
            return (
                f"After the bet of {move.bet}, any of higher, lower, h and l will do, in any case."
            )
        limit = f"{self.stakes_in_words(number)}, so a bet may be from 0 to {move.most}."
        if move.round:
            return f"{limit} {COMPARE_STAKES}"
        return f"{limit} The third card comes next, with no other question before it."

    def who_is_broke(self, stakes):
        return "The pot has no chips, so" if stakes[0] else "The player has no chips, so"

    def wrong_return(self, chips, result):
        return f"play should return the player's {chips} chips, but it returned {result!r:.40}."


def lines_in(screen):
    """The lines that are not blank. A remark of the check's own gets a line to itself."""
    lines = screen.replace(ASIDE, "\n").splitlines()
    return [line.strip() for line in lines if line.strip()]


def question_in(screen):
    return "".join(lines_in(screen)[-1:])


def transcript(run, answers, stakes, first=0):
    """Show the game from answer number `first`, until just after the last of these answers."""
    rows = []
    for number, screen in enumerate(run.screens[: len(answers) + 1]):
        lines = lines_in(screen)
        # Of a long screen, the lines that name cards and the last few are kept.
        kept = []
        for n, line in enumerate(lines):
            if len(lines) <= 7 or n >= len(lines) - 2 or CARD.search(line.title()):
                kept.append(line if len(line) <= 90 else f"{line[:86]} ...")
            elif kept[-1:] != ["..."]:
                kept.append("...")
        if number < min(len(answers), len(run.screens) - 1):
            kept[-1:] = [f"{''.join(kept[-1:])} [{answers[number]}]".strip()]
        rows = [*rows, *kept] if number >= first else ["..."]
    if len(run.screens) <= len(answers) + 1 and not run.crashed:
        rows.append(f"(play returned {run.result!r:.40})")
    if len(rows) > MOST_LINES:
        rows = ["...", *rows[1 - MOST_LINES :]]
    heading = f"Your game, from {stakes[0]} chips and a pot of {stakes[1]}, with answers in [ ]:"
    return "\n    ".join([heading, *rows]) if rows else "Your game printed nothing."
