"""What a failure tells the student."""

import json
import subprocess
import sys

import pytest
from edits import marks, replaced, results, written

from cardlab.files import write_whole
from cardlab.verify.checks import solution
from cardlab.verify.faults import read_faults


@pytest.fixture(scope="module")
def score_of(kit, grader):
    faults = {(fault.level, fault.name): fault for fault in read_faults(kit)}

    def unmended(level, name):
        return grader.grade(solution(kit, faults[level, name]), kit.choose([level]), strict=True)

    return unmended


def first_failure(score):
    (level,) = score["levels"].values()
    return next(test for test in level["tests"] if test["id"] == level["fix_first"])


@pytest.mark.parametrize(
    ("level", "fault", "words"),
    [
        ("C", "look_prints", "printed its answer, but has to return it"),
        ("C", "prints_name", "Printing it is not the same"),
        ("C", "draw_returns_nothing", "deck.draw() returned None."),
        ("C", "forgot_self", "Did you forget self?"),
        ("C", "misspelt_str", "You have _str_, the handout asks for __str__"),
        ("C", "no_hash", "needs a __hash__ too"),
        ("C", "stores_shuffle_result", "self.deck has become None"),
        ("B", "misspelt_play_turn", "You have playTurn, the handout asks for play_turn"),
        ("B", "no_short_deck_check", "of deck.py (called from line"),
        ("B", "asks_to_continue", "called input()"),
    ],
)
def test_classic_slips_are_named(score_of, level, fault, words):
    test = first_failure(score_of(level, fault))
    assert words in test["message"]


def test_a_crash_gets_its_cause_and_a_wrong_result_its_hint(score_of):
    crash, wrong = (first_failure(score_of("C", name)) for name in ("no_hash", "add_at_after"))
    assert (crash["cause"], crash["hint"]) == ("__eq__ without __hash__", "")
    assert wrong["hint"] and not wrong["cause"]


def test_a_method_without_self(grade_files, solution_files):
    files = replaced(solution_files, "deck.py", "def draw(self)", "def draw()")
    assert "Did you forget self?" in first_failure(grade_files(files, "C", strict=True))["message"]


def test_a_misspelt_function_beside_its_stub(grade_files, starter_files, solution_files):
    stub = starter_files["solitaire/solitaire.py"].decode()
    files = written(solution_files, "solitaire.py", stub + "def playturn(deck): pass\n")
    assert "You have playturn" in first_failure(grade_files(files, "B"))["message"]


@pytest.mark.parametrize(
    ("level", "fault"),
    [
        ("C", "add_at_after"),
        ("B", "rule_5_before_3"),
        ("A", "sorts_a_set"),
        ("A", "ranks_as_text"),
        ("acey", "lower_card_first"),
        ("acey", "advances_first"),
    ],
)
def test_the_pasted_lines_show_the_actual_result(kit, score_of, tmp_path, level, fault):
    test = first_failure(score_of(level, fault))
    patch = next(each for each in read_faults(kit) if (each.level, each.name) == (level, fault))
    assignment = kit.assignments[patch.assignment]
    for name, text in {**assignment.solution, **assignment.provided, **patch.files}.items():
        write_whole(tmp_path / name, text)
    *before, last = test["code"].splitlines()
    script = "\n".join([*before, last if last.startswith("print") else f"print({last})"])
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.stdout.strip() == test["actual"] != test["expected"]


def test_a_random_deck_is_shrunk(score_of):
    test = results(score_of("A", "add_by_rank"), "A")["random_adds"]
    assert test["code"].count("Card(Suit") <= 7
    test = results(score_of("A", "drops_a_twin"), "A")["random_adds"]
    assert test["code"].count("Card(Suit") <= 3
    test = results(score_of("B", "no_rule_2"), "B")["random_turns"]
    assert test["code"].count("Card(Suit") == 5


def test_no_kit_source_or_path_is_shown(kit, grade_files, solution_files):
    files = replaced(solution_files, "deck.py", "import random", "from random import shufle")
    files = replaced(files, "deck.py", "random.shuffle(self", "shufle(self")
    files = replaced(files, "solitaire.py", "import Suit", "import Suits as Suit")
    report = json.dumps(grade_files(replaced(files, "acey_card.py", "+ 2", "+ '2'")))
    assert "shufle" in report and "Suits" in report
    for private in (str(kit.root), sys.base_prefix, "/tmp", "probe", "student.", "assert"):
        assert private not in report.replace("then assert", "")


SWAP = """for position in range(last):
            other = random.randint(position, last)"""


@pytest.mark.parametrize(
    ("loop", "advice"),
    [
        ("for position in range(52):\n            other = random.randrange(52)", "some orders"),
        (
            "for _ in range(52):\n            position, other = random.sample(range(52), 2)",
            "cards in place",
        ),
        (
            "for position in range(51):\n            other = random.randint(position, 50)",
            "never moves",
        ),
    ],
)
def test_a_mild_bias_gets_advice_and_full_marks(grade_files, solution_files, loop, advice):
    score = grade_files(replaced(solution_files, "acey_deck.py", SWAP, loop), "acey")
    assert marks(score) == {"acey": 100}
    assert advice in results(score, "acey")["shuffle_mixes"]["note"]


def test_a_shuffle_seeded_by_the_clock_is_fine(grade_files, solution_files):
    seeded = "random.seed(int(__import__('time').time()))\n        random.shuffle(self.deck)"
    files = replaced(solution_files, "deck.py", "random.shuffle(self.deck)", seeded)
    assert marks(grade_files(files, "C")) == {"C": 100}


def test_a_library_shuffle_under_another_name_is_found(grade_files, solution_files):
    files = replaced(
        solution_files,
        "acey_deck.py",
        "import random",
        "import random\nmix = random.SystemRandom().shuffle",
    )
    files = replaced(files, "acey_deck.py", "last = len", "mix(self.deck)\n        last = len")
    assert marks(grade_files(files, "acey")) == {"acey": 96}


@pytest.mark.parametrize(
    ("added", "points", "exhibit"),
    [
        ("# deal two\n# take a bet\nx = 1  # pay out\n", 4, "deal two\ntake a bet\npay out"),
        (
            'def f():\n    """deal two\n    take a bet\n    pay out"""\n',
            4,
            "deal two\ntake a bet\npay out",
        ),
        ("# deal two\n# deal two\n# -----\n#\nprint('# one\\n# two')\n", 0, "deal two"),
        ("# Shuffle a deck\n# > Bet\n# Pay\n", 4, "Shuffle a deck\n> Bet\nPay"),
        ("# Return the chips won\n# (positive) or lost (negative).\n# noqa: E501\n", 0, ""),
    ],
)
def test_the_outline_is_their_own_words(grade_files, starter_files, added, points, exhibit):
    path = "acey_deucey/acey_deucey.py"
    score = grade_files(starter_files | {path: starter_files[path] + added.encode()}, "acey")
    assert (score["score"], results(score, "acey")["outline"]["exhibit"]) == (points, exhibit)


def test_no_memory_address_is_shown(grade_files, solution_files):
    files = replaced(solution_files, "deck.py", '", ".join(names)', "str([object()])")
    report = json.dumps(grade_files(files, "C"))
    assert "<object object>" in report
    assert "0x" not in report


def test_a_huge_deck_is_their_failure(grade_files, solution_files):
    files = replaced(
        solution_files, "deck.py", "append(Card(suit, rank))", "extend([Card(suit, rank)] * 999)"
    )
    message = results(grade_files(files, "C"), "C")["full_deck"]["message"]
    assert message == "The deck has grown to thousands of cards."


def test_a_misspelt_constructor_is_named(grade_files, solution_files):
    files = replaced(solution_files, "deck.py", "def __init__", "def __int__")
    message = first_failure(grade_files(files, "C", strict=True))["message"]
    assert "You have __int__, the handout asks for __init__" in message


def test_unnamed_cards_are_not_called_unshuffled(grade_files, solution_files):
    files = replaced(solution_files, "acey_deucey.py", "{first} and {second}", "{first, second}")
    tests = results(
        grade_files(replaced(files, "acey_deucey.py", "{third}", "{third,}"), "acey"), "acey"
    )
    assert "No card was shown" in tests["reshuffle"]["message"]
    assert tests["main"]["outcome"] == "passed"  # the fault is in play, and is charged there
