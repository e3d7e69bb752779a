"""Pictures and a card table for Acey Deucey. Every result comes from the student's own settle."""

from cardlab.runtime.trouble import Stopped
from lesson import experiment
from lesson.charts import GREEN, ORANGE, new_chart, plot_lines, show_chart
from lesson.drawing import (
    FACE_DOWN,
    RANKS,
    SUITS,
    display,
    face_of,
    heading,
    row,
    sentence,
    together,
)
from lesson.printing import quietly
from lesson.student_code import Advice, assignment, my

ROUNDS_IN_A_DECK = 17


def settled(first, second, third, bet, guess=None):
    with quietly():
        result = my.settle(first, second, third, bet, guess)
    if not isinstance(result, (int, float)):
        hand = ", ".join(str(face_of(card)) for card in (first, second, third))
        raise Advice(f"For {hand}, `settle` gave `{result!r}`. Every path must `return` a number.")
    return result


def signed(number, form="g"):
    return format(number, "+" + form).replace("-", "−") if round(number, 9) else "0"


def shuffled_deck():
    with quietly():
        deck = my.Deck()
        deck.shuffle()
        deck.reset()
    return deck


def show_top(deck, title):
    """Draw the beginning of the list deck.deck, and where `top` points."""
    shown = list(deck.deck)[:8]
    labels = [f"{n} ↑ top" if n == deck.top else n for n in range(len(shown))]
    marks = ["moved" if n == deck.top else "" for n in range(len(shown))]
    display(row(shown, f"{title}: top is {deck.top}, the list has {len(deck.deck)}", labels, marks))


def show_rounds(deck, guesses):
    """Deal the whole deck in threes, and settle each round for one chip."""
    tiles, results = [], []
    for number in range(1, ROUNDS_IN_A_DECK + 1):
        hand = [deck.deal() for _ in range(3)]
        results.append(signed(settled(*hand, 1, guesses.get(number))))
        guess = f"guess: {guesses[number]}" if number in guesses else ""
        picture = row(hand, f"Round {number}: {results[-1]}", marks=["", "", "moved"], small=True)
        tiles.append(together(picture, sentence(guess), layout="panel"))
    display(together(together(*tiles, layout="tiles"), sentence("All 17: " + " ".join(results))))


def the_other_fifty(first, second):
    deck = [my.Card(name, suit) for suit in SUITS for name in RANKS]
    return [card for card in deck if face_of(card) not in (face_of(first), face_of(second))]


def show_thirds(first, second, guess=None):
    """Draw what a bet of one chip brings, for each value that the third card can have."""
    thirds = list({face_of(card).rank: card for card in the_other_fifty(first, second)}.values())
    thirds.sort(key=lambda card: RANKS.index(face_of(card).rank))
    results = [settled(first, second, third, 1, guess) for third in thirds]
    marks = ["won" if result > 0 else "" for result in results]
    outcomes = row(thirds, "If the third card is…", map(signed, results), marks)
    display(together(row([first, second], "On the table"), outcomes))


def plot_bars(heights, title, across):
    figure, [panel] = new_chart([title], across, "chips won per chip bet")
    colours = [GREEN if height > 0 else ORANGE for height in heights.values()]
    bars = panel.bar([str(name) for name in heights], list(heights.values()), color=colours)
    labels = [signed(height, ".2f") for height in heights.values()]
    panel.bar_label(bars, labels, padding=2, fontsize=9)
    panel.axhline(0, color="black", linewidth=0.8)
    panel.margins(y=0.15)
    figures = "; ".join(f"{name}: {label}" for name, label in zip(heights, labels))
    show_chart(figure, figures, visible=False)


def plot_winnings(totals):
    """Draw each strategy's list of running totals as a line."""
    scores = ", ".join(f"{name} {signed(line[-1])}" for name, line in totals.items())
    caption = f"At the end: {scores}."
    plot_lines(totals, "The same cards, different bets", "rounds", "chips won so far", caption)


def rehearse(deck, answers, chips=100, pot=100):
    """Run your play(), typing these answers for you."""
    console = assignment.program.console
    console.begin(map(str, answers), shown_as="«{}»")
    try:
        result = my.play(deck, chips, pot)
    except Stopped as stopped:
        if stopped.trouble.kind != "input":
            raise
        display(heading("The answers have run out, and play is still asking. Should it be?"))
    else:
        unused = f" It never asked for: {', '.join(console.answers)}." if console.answers else ""
        display(heading(f"play returned {result!r}.{unused}"))


class CardTable:
    """Rounds to play with buttons. It has no pot, and keeps only a running total."""

    def __init__(self, deck):
        import ipywidgets

        self.deck, self.rounds, self.total, self.hand = deck, 0, 0, []
        self.view = ipywidgets.HTML()
        self.bet = ipywidgets.IntSlider(1, 0, 10, description="Bet")
        self.buttons = {}
        for words, action in {
            "Turn the card": lambda: self.turn(None),
            "Higher": lambda: self.turn("higher"),
            "Lower": lambda: self.turn("lower"),
            "Next round": self.deal,
        }.items():
            self.buttons[words] = ipywidgets.Button(description=words, button_style="primary")
            self.buttons[words].on_click(lambda _, action=action: self.press(action))
        self.deal()
        controls = ipywidgets.HBox([self.bet, *self.buttons.values()])
        display(ipywidgets.VBox([self.view, controls]))

    def press(self, action):
        with experiment(report=self.draw), quietly():
            action()

    def draw(self, picture):
        self.view.value = picture._repr_html_()

    def offer(self, third, message, *choices):
        title = f"Round {self.rounds}. Won so far: {signed(self.total)}"
        table = row([*self.hand[:2], third], title, ["first", "second", "third"])
        self.draw(together(table, sentence(message), layout="panel"))
        for words, button in self.buttons.items():
            button.layout.display = None if words in choices else "none"

    def deal(self):
        if self.rounds and self.rounds % ROUNDS_IN_A_DECK == 0:
            self.deck = shuffled_deck()
        self.hand = [self.deck.deal() for _ in range(3)]
        self.rounds += 1
        if face_of(self.hand[0]).rank == face_of(self.hand[1]).rank:
            self.offer(FACE_DOWN, "A pair! Choose your bet, then guess.", "Higher", "Lower")
        else:
            self.offer(FACE_DOWN, "Choose your bet, then turn the card.", "Turn the card")

    def turn(self, guess):
        if self.buttons["Next round"].layout.display is None:  # a double click
            return
        result = settled(*self.hand, self.bet.value, guess)
        self.total += result
        message = f"You bet {self.bet.value}, and your settle says {signed(result)}."
        self.offer(self.hand[2], message, "Next round")


def open_table(deck):
    CardTable(deck)
