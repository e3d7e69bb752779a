"""What a notebook does with code as beginners really write it, edited while it is open."""

import pytest

SETUP = """
import sys; sys.path.append("../_course")
from lesson import begin, cards, check, show
from lesson.acey import CardTable, rehearse, show_thirds
from lesson.charts import compare_shuffles
from lesson.turns import show_turn, step_through
from lesson.sorting import hunt, watch_adding
"""
TURN = 'show_turn(my.read_cards("rule-3"), should_leave="8D 4C QH")'
FIXED_DECK = 'deck = my.Deck(); deck.deck = my.read_cards("acey-deucey")\n'
RECURSIVE_ADD = """
def add(self, card):
    if len(self) and self.look() < card:
        card, later = self.draw(), card
        self.add(later)
    Deck.add_at(self, 0, card)
SortedCardDeck.add = add
"""
BACKWARDS_DEQUE = """
from collections import deque

class Deck:
    def __init__(self, cards): self.deck = deque(reversed(cards))
    def __len__(self): return len(self.deck)
    def look(self, n=0): return self.deck[-1 - n]
    def draw(self): return self.deck.pop()
    def add(self, card): self.deck.appendleft(card)
"""


@pytest.fixture(scope="module")
def kernel(open_kernel):
    with open_kernel(solved=True) as kernel:
        kernel.run(SETUP)
        yield kernel


@pytest.fixture
def add_to(kernel):
    """Append code to one of the solution's files, until the test ends."""
    originals = {}

    def append(name, code, encoding="utf-8"):
        path = kernel.room / name
        kernel.run(f"my = begin({path.parent.name!r})")
        original = originals.setdefault(path, path.read_text())
        path.write_text(f"{original}\n{code}\n", encoding=encoding)

    yield append
    for path, original in originals.items():
        path.write_text(original)


def test_an_edit_shows_in_the_next_cell_even_through_an_import(kernel, add_to):
    for name in ("one", "two"):
        add_to("solitaire/card.py", f"Card.__str__ = lambda self: {name!r}")
        assert kernel.run("str(my.Deck().look())") == f"'{name}'\n"


@pytest.mark.parametrize(
    ("name", "code", "encoding"),
    [
        ("deck.py", BACKWARDS_DEQUE, "utf-8"),
        *(("deck.py", "# café", name) for name in ("utf-8-sig", "cp1252", "utf-16")),
        ("solitaire.py", "name = input('Who? ')\nprint('banner')\nmain()\nexit()", "utf-8"),
        ("solitaire.py", "while True:\n  try: input()\n  except: pass", "utf-8"),
        (
            "solitaire.py",
            "import os; from time import sleep\nturn = play_turn\n"
            "def play_turn(deck): print('banner'); sleep(999); os.system('sleep 999'); turn(deck)",
            "utf-8",
        ),
    ],
    ids=["deque", "bom", "cp1252", "utf-16", "unguarded", "bare except", "slow and chatty"],
)
def test_what_the_contract_allows_changes_nothing(kernel, add_to, name, code, encoding):
    add_to(f"solitaire/{name}", code, encoding)
    words = kernel.run(TURN)
    assert "✓ It leaves 8D 4C QH" in words
    assert "banner" not in words


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("def play_turn(deck)\n  pass", "A colon is missing"),
        ("def play_turn(deck):\n  dekc.draw()", "`dekc` should be spelt `deck`."),
        ("def play_turn(deck):\n  play_turn(deck)", "kept calling itself"),
        ("def play_turn(deck):\n  input()", "called input()"),
        ("import sys\ndef play_turn(deck):\n  sys.exit()", "ended the whole program"),
        ("def play_turn(deck):\n while True:\n  try: print(deck)\n  except: pass", "never ends"),
        ("RED = Suit.HEART\ndef play_turn(deck):\n  RED", "RED = Suit.HEART\n`HEART` should"),
        ("del play_turn", "has no attribute 'play_turn'"),
        ("def play_turn(deck):\n  deck.draw()", "✗ Not yet: it leaves 4C QH QD 8D, not 8D 4C QH."),
        ("def play_turn(deck):\n  deck.add(None)", "8 of Diamonds, None"),
    ],
)
def test_a_mistake_is_explained_without_a_traceback(kernel, add_to, code, expected):
    add_to("solitaire/solitaire.py", code)
    assert expected in kernel.run(TURN)


def test_a_broken_file_leaves_the_others_usable(kernel, add_to):
    add_to("solitaire/deck.py", "(")
    assert kernel.run('show(cards("qc, 10H"))') == "Queen of Clubs, 10 of Hearts\n"
    assert '<span class="unseen">10 of Hearts</span>' in kernel.html()


def test_a_game_that_never_settles_still_ends(kernel, add_to):
    add_to("solitaire/solitaire.py", "def play_turn(deck): deck.add(deck.look())")
    assert "made the deck bigger" in kernel.run("step_through(my.Deck())")
    add_to("solitaire/solitaire.py", "def play_turn(deck): deck.shuffle()")
    assert "Still going after 300 turns" in kernel.run("step_through(my.Deck())")


def test_a_lost_game_shows_its_beginning_and_its_ending(kernel, add_to):
    add_to("solitaire/solitaire.py", "")
    words = kernel.run('won = my.play(my.Deck(my.read_cards("loss")))')
    assert words.startswith("2 of Clubs") and words.endswith("You lose.\n")
    assert len(words) < 7000


def test_a_students_text_stays_text(kernel, add_to):
    add_to("solitaire/solitaire.py", "def play_turn(deck): raise ValueError('<img src=x>')")
    kernel.run(TURN)
    assert "&lt;img src=x&gt;" in kernel.html() and "<img" not in kernel.html()


def test_the_heat_map_measures_the_students_shuffle(kernel, add_to):
    add_to("solitaire/deck.py", "Deck.shuffle = lambda self: None")
    assert "your shuffle 52.0" in kernel.run("compare_shuffles(my.Deck, 10)")
    add_to("solitaire/deck.py", "Deck.shuffle = Deck.draw")
    assert "Is one lost" in kernel.run("compare_shuffles(my.Deck, 10)")


@pytest.mark.parametrize("code", ["", RECURSIVE_ADD], ids=["loop", "recursive"])
def test_the_hints_lead_to_all_three_mystery_faults(kernel, add_to, code):
    add_to("solitaire/sorted_card_deck.py", code)
    words = kernel.run("""
def adding(card, before, after):
    def test(make_deck):
        deck = make_deck(cards(before))
        deck.add(cards(card)[0])
        assert str(deck) == str(my.Deck(cards(after)))
    return test
hunt(adding("3C", "2C 4C", "2C 3C 4C"), adding("2C", "2C", "2C 2C"), adding("2C", "", "2C"),
     adding("3C", "2C", "2C 3C"), adding("2C", "3C", "3C 2C"))""")
    assert words.splitlines()[1:6] == [
        "test | passes | caught | missed | missed",
        "test | passes | missed | caught | missed",
        "test | passes | missed | missed | caught",
        "test | passes | missed | missed | missed",
        "test | fails | – | – | –",
    ]


def test_a_settle_that_returns_nothing_is_named(kernel, add_to):
    add_to("acey_deucey/acey_deucey.py", "def settle(*arguments): pass")
    assert "`settle` gave `None`" in kernel.run('show_thirds(*cards("4S JH"))')


def test_a_rehearsal_ends_when_its_answers_do(kernel, add_to):
    add_to(
        "acey_deucey/acey_deucey.py", "def ask_bet(most):\n while 1:\n  try: input()\n  except: 0"
    )
    assert "answers have run out" in kernel.run(FIXED_DECK + "rehearse(deck, [1, 2])")


def test_the_card_table_plays_the_fixed_deck_and_then_a_new_one(kernel, add_to):
    add_to("acey_deucey/acey_deucey.py", "")
    kernel.run(FIXED_DECK + "table = CardTable(deck); table.bet.value = 2")
    assert "5 of Spades" not in kernel.run("table.view.value")
    words = kernel.run("""
for number in range(1, 18):
    button = table.buttons[{4: "Higher", 5: "Lower", 7: "Lower"}.get(number, "Turn the card")]
    assert button.layout.display is None
    button.click()
    button.click()
    table.buttons["Next round"].click()
table.view.value""")
    assert "Round 18. Won so far: −16" in words


def test_the_slider_and_its_buttons_choose_the_picture(kernel, add_to):
    add_to("solitaire/deck.py", "")
    kernel.run("""
from unittest import mock
with mock.patch("lesson.drawing.display") as shown:
    watch_adding(my.SortedCardDeck([]), cards("8H 3D KS"))
controls, view = shown.call_args[0][0].children
back, forward, choice = controls.children""")
    for action, card in [
        ("back.click()", "8 of Hearts"),
        ("choice.value = 3; forward.click()", "King of Spades"),
        ("back.click()", "3 of Diamonds"),
    ]:
        assert f"After adding the {card}" in kernel.run(f"{action}; view.value")


def test_helpers_in_a_folder_and_postponed_annotations_work(kernel, add_to):
    add_to("solitaire/card.py", "from mine import words; Card.__str__ = words.name")
    helper = kernel.room / "solitaire/mine/words.py"
    helper.parent.mkdir()
    for name in ("one", "two"):
        helper.write_text(f"from __future__ import annotations\ndef name(c: Card): return {name!r}")
        assert kernel.run("str(my.Deck().look())") == f"'{name}'\n"
