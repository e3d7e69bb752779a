"""Pictures for levels C and B. They know no rules: they show what the student's code did."""

from collections import Counter

from lesson.charts import BLUE, GREEN, GREY, ORANGE, new_chart, show_chart
from lesson.drawing import display, faces_of, heading, row, sentence, slider, together
from lesson.printing import quietly
from lesson.student_code import my

MOST_TURNS_SHOWN = 300


def show_names(**lists):
    """Draw each list once, under all the names that lead to it."""
    names_of = {}
    for name, cards in lists.items():
        names_of.setdefault(id(cards), []).append(name)
    panels = [
        together(row(lists[names[0]], f"{' and '.join(names)} ↓"), layout="panel")
        for names in names_of.values()
    ]
    count = f"{len(lists)} names, {len(panels)} list{'s' if len(panels) > 1 else ''}"
    display(together(together(*panels, layout="tiles"), sentence(count)))


def turn_picture(before, after):
    front, rest = before[:4], before[4:]
    returned = Counter(after) - Counter(rest)
    in_line = after[: len(rest)] == rest
    labels, marks = [], []
    for face in front:
        if returned[face] > 0:
            returned[face] -= 1
            labels.append("to back" if in_line else "kept")
            marks.append("moved")
        else:
            labels.append("removed")
            marks.append("removed")
    if len(before) < 4 and after == before:
        labels, marks = [], []
    if in_line and marks:
        new = [n >= len(rest) for n in range(len(after))]
    else:
        new = [face in front and bool(marks) for face in after]
    after_marks = ["moved" if is_new else "" for is_new in new]
    if len(before) <= 6:
        rows = [row(before, "Before", labels, marks), row(after, "After", marks=after_marks)]
        return together(*rows, layout="beside")
    return together(
        row(front, "The front four", labels, marks),
        row(after, f"The deck after the turn: {len(after)} cards", (), after_marks, small=True),
    )


def show_turn(cards, title="", should_leave=None):
    """Draw what your play_turn does to a deck of these cards."""
    deck = my.Deck(cards)
    before = faces_of(deck)
    with quietly():
        my.play_turn(deck)
    after = faces_of(deck)
    parts = [heading(title)] if title else []
    parts.append(turn_picture(before, after))
    if should_leave is not None:
        left = " ".join(face.short() for face in after)
        if left == should_leave:
            parts.append(sentence(f"✓ It leaves {left}, as it should."))
        else:
            parts.append(sentence(f"✗ Not yet: it leaves {left or 'nothing'}, not {should_leave}."))
    display(together(*parts, layout="panel"))


def is_won(order):
    """Whether so few cards are left that the game is won, as in TODO B2."""
    return len(order) < 5


def orders_of(deck, play_turn):
    """Every order that the deck goes through, until it wins or is in an order it had before."""
    earlier = []
    while True:
        order = faces_of(deck)
        yield order
        grew = earlier and len(order) > len(earlier[-1])
        if is_won(order) or order in earlier or grew or len(earlier) == MOST_TURNS_SHOWN:
            return
        earlier.append(order)
        with quietly():
            play_turn(deck)


def ending(orders):
    turns, last = len(orders) - 1, orders[-1]
    if is_won(last):
        left = " ".join(face.short() for face in last) or "nothing"
        return f"Won in {turns} turn{'' if turns == 1 else 's'}, leaving {left}."
    if len(last) > len(orders[-2]):
        return f"Turn {turns} made the deck bigger. Does play_turn add a card twice?"
    if last not in orders[:-1]:
        return f"Still going after {turns} turns, with {len(last)} cards left."
    first = orders.index(last)
    when = f"after turn {first}" if first else "at the start"
    return f"Stuck with {len(last)} cards left: after turn {turns} the deck is as it was {when}."


def step_through(deck):
    """Play the deck with your play_turn, and show the turns one at a time."""
    orders = list(orders_of(deck, my.play_turn))
    display(heading(ending(orders)))
    turns = [turn_picture(before, after) for before, after in zip(orders, orders[1:])]
    if turns:
        slider(turns, "Turn")


def plot_win_rate(rates):
    figure, [panel] = new_chart(["The share of games won so far"], "games played", "% won")
    panel.plot(range(1, len(rates) + 1), rates, color=BLUE, linewidth=2, label="your games")
    panel.axhline(rates[-1], color=GREY, linestyle="--", label=f"at the end: {rates[-1]:.0f}%")
    panel.set_ylim(0, 100)
    panel.legend(frameon=False)
    show_chart(figure, f"After {len(rates)} games it is {rates[-1]:.1f}%.", visible=False)


def plot_endings(endings):
    games = Counter(endings)
    figure, [panel] = new_chart(["How the games ended"], "cards left", "games")
    lost = [left for left in games if left > 4]
    fours = [left for left in lost if left % 4 == 0]
    for sizes, colour, hatch, name in [
        (games.keys() - lost, GREEN, "", "won"),
        (fours, ORANGE, "//", "lost, with a multiple of 4"),
        (set(lost) - set(fours), GREY, "", "lost, with another number"),
    ]:
        if sizes:
            heights = [games[left] for left in sizes]
            panel.bar(list(sizes), heights, color=colour, hatch=hatch, ec="white", label=name)
    panel.set_xticks(range(0, max(games) + 4, 4))
    panel.legend(frameon=False)
    counts = "; ".join(f"{left} left: {games[left]}" for left in sorted(games))
    show_chart(figure, counts, visible=False)
