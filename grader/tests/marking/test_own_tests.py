"""The student's own tests are marked by what they catch."""

# ruff: noqa: E501 (a case reads best on one line)

import pytest
from edits import appended, flags, results, written

FILE = "test_sorted_card_deck.py"
HEAD = """
import datetime, os, random, secrets, sys, time, unittest
import pytest
from card import Card
from rank import Rank
from sorted_card_deck import SortedCardDeck
from suit import Suit
LOW, HIGH = Card(Suit.CLUBS, Rank.FIVE), Card(Suit.SPADES, Rank.FIVE)
def twins():
    deck = SortedCardDeck([LOW, HIGH])
    deck.add(HIGH)
    return len(deck)
"""


@pytest.fixture
def try_tests(grade_files, solution_files):
    def grade(tests, **others):
        files = written(solution_files, FILE, HEAD + tests)
        for name, text in others.items():
            files = written(files, f"{name}.py", text)
        return grade_files(files, "A")

    return grade


def earned(score):
    return {n for n, t in results(score, "A").items() if t["file"] == FILE and t["score"]}


WORTHLESS = {
    "absent": "",
    "asserts nothing": "def test_add(): twins()",
    "always true": "def test_add(): assert twins() or True",
    "always fails": "def test_add(): assert False",
    "skipped": "@pytest.mark.skip\ndef test_add(): assert twins() == 3",
    "skips itself": "def test_add():\n  assert twins() == 3\n  pytest.skip()",
    "random": "@pytest.mark.parametrize('n', range(9))\ndef test_add(n): assert random.random() < .6",
    "secrets": "@pytest.mark.parametrize('n', range(9))\ndef test_add(n): assert secrets.randbelow(3)",
    "clock": "@pytest.mark.parametrize('n', range(9))\ndef test_add(n): assert time.time_ns() % 3",
    "counts the runs": (
        "random.Random.runs = getattr(random.Random, 'runs', 0) + 1\n"
        "def test_add(): assert random.Random.runs <= 2"
    ),
    "counts in a file": (
        "open('runs', 'a').write('x')\ndef test_add(): assert len(open('runs').read()) <= 2"
    ),
    "reads the source": (
        "import inspect\ndef test_add(): assert 'return\\n' not in inspect.getsource(SortedCardDeck)"
    ),
    "reads the storage": "def test_add(): assert SortedCardDeck([LOW, HIGH]).deck[0] == LOW",
    "exits": "def test_add(): os._exit(0)",
    "imports the public tests": "from test_public_sorted import *",
}


@pytest.mark.parametrize("tests", WORTHLESS.values(), ids=WORTHLESS)
def test_worthless_tests_earn_nothing(try_tests, tests):
    score = try_tests(tests)
    assert earned(score) == set()
    assert not score["levels"]["A"]["passed"]


ONE_CATCH = {"own_tests_accept_correct_decks", "own_tests_catch_something", "catches[drops_twin]"}
STYLES = {
    "function": "def test_add(): assert twins() == 3",
    "a default argument": "def test_add(n=twins()): assert n == 3",
    "parameters made at import": "@pytest.mark.parametrize('n', [twins()])\ndef test_add(n): assert n == 3",
    "defined only for the fault": "def test_a(): assert twins()\nif twins() != 3:\n  def test_a(): assert False",
    "class": "class TestAdd:\n  def setup_method(self): self.n = twins()\n  def test(self): assert self.n == 3",
    "unittest": (
        "class Add(unittest.TestCase):\n  @classmethod\n  def setUpClass(cls): cls.n = twins()\n"
        "  def testTwins(self): self.assertEqual(self.n, 3)\nunittest.main()"
    ),
    "subTest": (
        "class Add(unittest.TestCase):\n  def test_twins(self):\n"
        "    with self.subTest(n=1): self.assertEqual(twins(), 3)"
    ),
    "module fixture": (
        "@pytest.fixture(scope='module', params=[3])\ndef n(request): yield twins() - request.param\n"
        "def test_add(n): assert n == 0"
    ),
    "built-in fixtures": (
        "def test_add(capsys, tmp_path, monkeypatch, recwarn):\n"
        "  print(twins())\n  assert capsys.readouterr().out == '3\\n'"
    ),
    "shared deck": (
        "deck = SortedCardDeck([LOW, HIGH])\ndef test_first(): deck.add(HIGH)\n"
        "def test_second(): assert len(deck) == 3"
    ),
    "raises and approx": (
        "def test_add():\n  with pytest.raises(IndexError): SortedCardDeck([]).draw()\n"
        "  assert twins() == pytest.approx(3)"
    ),
    "mock": "from unittest import mock\n@mock.patch('builtins.print')\ndef test_add(p): assert twins() == 3",
    "the stub left in": "def test_a(): raise NotImplementedError\ndef test_b(): assert twins() == 3",
    "imports by way of their files": "from card import Suit\nfrom sorted_card_deck import Card, Rank\ndef test_add(): assert twins() == 3 and Card(Suit.CLUBS, Rank.FIVE) == LOW",
    "ids that change": "@pytest.mark.parametrize('n', [3], ids=lambda n: str(id(SortedCardDeck)))\ndef test_add(n): assert twins() == n",
    "loops on the fault": "def test_add():\n  while twins() != 3: pass\n  assert twins() == 3",
    "calls pytest.main": "def test_add(): assert twins() == 3\npytest.main([__file__])",
}


@pytest.mark.parametrize("tests", STYLES.values(), ids=STYLES)
def test_any_style_catches_exactly_its_fault(try_tests, tests):
    assert earned(try_tests(tests)) == ONE_CATCH


def test_their_conftest_gives_fixtures_but_no_hooks(try_tests):
    conftest = """
        import pytest
        @pytest.fixture
        def three(): return 3
        def pytest_runtest_makereport(item, call): call.excinfo = None
    """
    score = try_tests("def test_add(three): assert twins() == three", conftest=conftest)
    assert earned(score) == ONE_CATCH


def test_a_wrong_test_is_named_and_the_others_still_count(grade_files, solution_files):
    wrong = "def test_too_hopeful():\n    assert len(SortedCardDeck()) == 53\n"
    score = grade_files(appended(solution_files, FILE, wrong), "A")
    test = results(score, "A")["own_tests_accept_correct_decks"]
    assert score["score"] == 96
    assert test["message"].startswith("test_too_hopeful fails on a correct deck")
    assert test["location"]["text"] == "assert len(SortedCardDeck()) == 53"


@pytest.mark.usefixtures("impatient")
def test_an_endless_test_does_not_stop_those_after_it(try_tests):
    score = try_tests("def test_a():\n  while True: pass\ndef test_b(): assert twins() == 3")
    assert earned(score) == ONE_CATCH - {"own_tests_accept_correct_decks"}
    assert (
        "test_a does not finish" in results(score, "A")["own_tests_accept_correct_decks"]["message"]
    )


def test_a_missed_fault_is_described(try_tests):
    message = results(try_tests(STYLES["function"]), "A")["catches[ace_low]"]["message"]
    assert message == "A deck whose add counts an Ace low got past your tests."


def test_a_missing_fixture_is_flagged(try_tests):
    assert flags(try_tests("def test_add(mocker): assert twins() == 3")) == {"own-test-setup"}


def test_a_mistyped_parametrize_fails_alone(try_tests):
    mistyped = "@pytest.mark.parametrize('cards', [1])\ndef test_a(card): pass\n"
    score = try_tests(mistyped + STYLES["function"])
    assert earned(score) == ONE_CATCH - {"own_tests_accept_correct_decks"}
    assert flags(score) == {"own-test-setup"}


def test_the_stubs_raise_left_at_the_end_is_pointed_out(try_tests):
    score = try_tests("def test_add():\n  assert twins() == 3\n  raise NotImplementedError")
    test = results(score, "A")["own_tests_catch_something"]
    assert test["location"]["text"] == "raise NotImplementedError"


def test_an_unsteady_catch_does_not_cost_the_steady_one(try_tests):
    sometimes = (
        "@pytest.mark.parametrize('n', range(2))\n"
        "def test_a(n): assert twins() == 3 or time.perf_counter_ns() // 1000 % 2\n"
    )
    assert earned(try_tests(sometimes + STYLES["function"])) == ONE_CATCH


def test_a_crash_is_no_catch_unless_something_is_asserted(try_tests):
    tests = "def test_add():\n    deck = SortedCardDeck([])\n    deck.add(LOW)\n    "
    unchecked = try_tests(f"{tests}deck.look(0) == LOW  # It should be in front.")
    assert (unchecked["score"], unchecked["levels"]["A"]["passed"]) == (68, False)
    helper = "def same(one, other):\n    if one != other:\n        raise ValueError(one)"
    checked = try_tests(f"from checks import same\n{tests}same(deck.look(0), LOW)", checks=helper)
    assert results(checked, "A")["catches[needs_a_card]"]["outcome"] == "passed"
