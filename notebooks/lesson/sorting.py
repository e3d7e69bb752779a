"""Pictures of sorting, and three faulty decks that are made by wrapping the student's own."""

from lesson.charts import plot_lines
from lesson.drawing import display, face_of, faces_of, grid, row, sentence, slider, together
from lesson.printing import quietly
from lesson.student_code import my

METHODS = ["__init__", "add", "add_at", "shuffle", "draw", "look", "__len__", "__str__", "display"]


def show_who_is_lower(cards):
    names = [str(face_of(card)) for card in cards]
    rows = [
        [f"{name} < …", *(str(left < right) for right in cards)] for name, left in zip(names, cards)
    ]
    display(grid(["", *names], rows, highlight="True"))


def show_inheritance(child):
    """For each method, the classes that Python searches and the one in which it finds it."""
    classes = child.__mro__[:-1]
    rows = []
    for method in METHODS:
        has_it = [one for one in classes if method in vars(one)]
        found = dict.fromkeys(has_it, "overridden") | dict.fromkeys(has_it[:1], "runs")
        rows.append([method, *(found.get(one, "–") for one in classes)])
    display(grid(["method", *(one.__name__ for one in classes)], rows, highlight="runs"))


def watch_adding(deck, cards):
    """Add the cards one by one, and show the deck after each."""
    steps = []
    for card in cards:
        with quietly():
            deck.add(card)
        faces = faces_of(deck)
        marks = ["moved" if face == face_of(card) else "" for face in faces]
        steps.append(row(faces, f"After adding the {face_of(card)}", marks=marks))
    slider(steps, "Card")


def plot_race(lines):
    """Draw each game's list of sizes as a line."""
    ends = [
        f"{name}: {sizes[-1]} cards after {len(sizes) - 1} turns." for name, sizes in lines.items()
    ]
    plot_lines(
        lines, "One starting order, two kinds of deck", "turns", "cards left", " ".join(ends)
    )


class Mystery:
    """Spoiler! Hunt the faults in the notebook before you read them here.

    It holds the student's deck instead of inheriting from it, so their own calls of add are spared.
    """

    def __init__(self, cards=None):
        self.held = my.SortedCardDeck(cards)

    def __getattr__(self, name):
        return getattr(self.held, name)

    def __len__(self):
        return len(self.held)

    def __str__(self):
        return str(self.held)


class First(Mystery):
    def add(self, card):
        self.held = my.Deck([*map(self.look, range(len(self))), card])


class Second(Mystery):
    def add(self, card):
        if face_of(card) not in faces_of(self.held):
            self.held.add(card)


class Third(Mystery):
    def add(self, card):
        if len(self):
            self.held.add(card)


def verdict(test, make_deck):
    try:
        with quietly():
            test(make_deck)
    except (AssertionError, IndexError):
        return "fails"
    return "passes"


def hunt(*tests):
    """Try each test on your own deck, and then on three decks whose add has a fault."""
    mysteries = [First, Second, Third]
    rows, caught, doubts = [], set(), []
    for test in tests:
        own = verdict(test, my.SortedCardDeck)
        if own == "fails":
            rows.append([test.__name__, own, *["–"] * len(mysteries)])
            doubts.append(f"{test.__name__} fails on your own deck: one of the two is wrong.")
            continue
        catches = [verdict(test, mystery) == "fails" for mystery in mysteries]
        caught.update(n for n, catch in enumerate(catches) if catch)
        rows.append([test.__name__, own, *("caught" if catch else "missed" for catch in catches)])
    head = ["test", "Your deck", *(f"Mystery {n + 1}" for n in range(len(mysteries)))]
    score = f"Faults caught: {len(caught)} of {len(mysteries)}."
    display(together(grid(head, rows, highlight="caught"), *map(sentence, [*doubts, score])))
