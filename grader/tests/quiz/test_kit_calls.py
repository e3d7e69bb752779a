"""Where the calls come from: levels/quiz.py, or else the kit's ordinary tests."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from cardlab.commands.main import main
from cardlab.errors import UnusableInput
from cardlab.kit.calls import calls_in_tests
from cardlab.kit.load import load_kit
from cardlab.kit.model import Assignment
from cardlab.kit.quiz import read_topics
from cardlab.quiz.setting import Setter
from cardlab.quiz.sheet import Candidate
from cardlab.settings import Settings

SHOP = """
def total(prices):
    return sum(prices)
class Basket:
    def __init__(self):
        self.prices = []
    def add(self, price):
        self.prices.append(price)
"""
TESTS = """
import pytest, unittest
from shop import Basket, total
@pytest.fixture
def prices():
    return [40, 60]
def test_total(prices):
    assert total(prices) == 100
@pytest.mark.parametrize("one, other", [(20, 30)])
def test_two(one, other):
    assert total([one, other]) == 50
class TestBasket(unittest.TestCase):
    def setUp(self):
        self.basket = Basket()
    def test_add(self):
        self.basket.add(10)
        self.assertEqual(self.basket.prices, [10])
"""
SCRIPT_TESTS = """
def test_fare():
    with patch("builtins.input", side_effect=["30", "yes"]):
        runpy.run_path("fare.py", run_name="__main__")
"""


def test_ordinary_tests_give_calls_that_run_with_varied_numbers(tmp_path, monkeypatch):
    (tmp_path / "test_shop.py").write_text(TESTS)
    (tmp_path / "test_the_script.py").write_text(SCRIPT_TESTS)
    (tmp_path / "shop.py").write_text(SHOP)
    monkeypatch.syspath_prepend(tmp_path)
    solution = {"shop.py": SHOP, "fare.py": "age = input()\nmember = input()"}
    assignment = Assignment(
        "lab", solution, {"fare.py": "raise NotImplementedError"}, {}, {}, {}, ""
    )
    random = Random(0)
    totals, adds, fares = (
        [make(random) for _ in range(12)]
        for make in calls_in_tests(sorted(tmp_path.glob("test_*")), assignment)
        if "Basket()" not in make(random).code.rpartition("\n")[2]
    )
    for cases in totals, adds:
        assert len({each.code for each in cases}) > 5
        for case in cases:
            exec(case.code, {})
    assert {each.code.rpartition("\n")[2] for each in totals} == {
        "total(prices)",
        "total([one, other])",
    }
    assert {(each.code, each.typed[-1]) for each in fares} == {("fare.py", "yes")}
    assert len({each.typed[0] for each in fares}) > 5


def test_practice_never_uses_a_hidden_test(kit, tmp_path):
    (tmp_path / "hidden").mkdir()
    (tmp_path / "hidden/test_it.py").write_text("import solitaire\ndef test_a(): solitaire.play(7)")
    other, levels = replace(kit, root=tmp_path), [replace(kit.levels[1], folder=tmp_path)]
    assert len(read_topics(other, levels)) == 1
    assert read_topics(other, levels, for_practice=True) == []


@pytest.mark.parametrize("text", ["CALLS = {", "", "CALLS = {'B': [lambda random: 'play(']}"])
def test_a_broken_quiz_file_is_named(kit, tmp_path, text):
    (tmp_path / "levels").mkdir()
    (tmp_path / "levels/quiz.py").write_text(text)
    with pytest.raises(UnusableInput, match=r"quiz\.py does not work .*correct it"):
        for topic in read_topics(replace(kit, root=tmp_path), kit.levels):
            topic.cases(Random(0), 1)


STOCK = """
class Stock:
    def __init__(self, path):
        with open(path) as file:
            self.counts = [int(line) for line in file]

    def cost(self, wanted):
        cost = 0
        for count in self.counts:
            taken = min(count, wanted)
            cost += taken * 7
            wanted -= taken
        return cost + 5
"""
STOCK_TESTS = """
import os, unittest
from stock import Stock
DATA = os.path.join(os.path.dirname(__file__), "counts.txt")
class TestStock(unittest.TestCase):
    def setUp(self):
        self.stock = Stock(DATA)
    def test_cost(self):
        self.assertEqual(self.stock.cost(40), 285)
"""


@pytest.mark.parametrize("is_short", [False, True])
def test_a_kit_from_grade_new_works_as_it_stands(tmp_path, monkeypatch, is_short):
    monkeypatch.chdir(tmp_path)
    short = STOCK.partition("        cost = 0")[0] + "        return 285\n"
    Path("stock.py").write_text(short if is_short else STOCK)
    Path("test_stock.py").write_text(STOCK_TESTS)
    Path("counts.txt").write_text("12\n30\n")
    assert main(["new", "kit", "--solution", "stock.py", "--tests", "test_stock.py"]) == 0
    with Setter(load_kit(Path("kit")), Settings(), seed=0) as setter:
        sheet = setter.sheet(Candidate("ann", "", tmp_path / "kit/solutions", {}))
    assert len(sheet["questions"]) == (0 if is_short else 5)
    assert ("no fault of the student's" in sheet["reason"]) is is_short
