"""Acey Deucey's rules, written apart from the solution."""

from dataclasses import dataclass, field

GUESSES = {"higher": "higher", "h": "higher", "lower": "lower", "l": "lower"}


def multiple(first, second, third, guess=None):
    """What `settle` gives for each chip that was bet."""
    a, b, c = first.value, second.value, third.value
    if c in (a, b):
        return -3 if a == b else -2
    if a == b:
        return 1 if (c > a) == (guess == "higher") else -1
    return 1 if (c - a) * (c - b) < 0 else -1


@dataclass
class Round:
    cards: list
    first_answer: int  # how many answers were given before this round
    last_answer: int = 0  # and by its end
    is_settled: bool = False
    multiple: int = 0  # of the bet, which the player wins or loses


@dataclass
class Table:
    """Follows a game (TODO acey13), answer by answer, for as long as the deck needs no shuffle."""

    cards: list
    chips: int
    pot: int
    answers: list = field(default_factory=list)
    rounds: list = field(default_factory=list)
    _bet: int | None = None

    @property
    def is_over(self):
        return min(self.chips, self.pot) <= 0

    @property
    def wants_guess(self):
        return self._bet is not None

    def answer(self, text):
        if not self.rounds or self.rounds[-1].is_settled:
            dealt = 3 * len(self.rounds)
            self.rounds.append(Round(self.cards[dealt : dealt + 3], len(self.answers)))
        self.answers.append(text)
        current = self.rounds[-1]
        current.last_answer = len(self.answers)
        if self.wants_guess:
            if text.lower() in GUESSES:
                self._settle(current, GUESSES[text.lower()])
        elif text.isdigit() and int(text) <= min(self.chips, self.pot):
            self._bet = int(text)
            if current.cards[0].value != current.cards[1].value:
                self._settle(current, None)

    def _settle(self, current, guess):
        current.multiple = multiple(*current.cards, guess)
        change = max(self._bet * current.multiple, -self.chips)
        self.chips, self.pot = self.chips + change, self.pot - change
        self._bet, current.is_settled = None, True
