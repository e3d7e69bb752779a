"""What may and may not be asked, on small programs that have nothing to do with cards."""

import textwrap
from random import Random

import pytest

from cardlab.checker.practice import is_right
from cardlab.runtime.pictures import Pictures
from cardlab.runtime.program import GuardedProgram, Program
from cardlab.runtime.questions.examiner import Examiner
from cardlab.runtime.questions.model import Case, numbered_lines

INPUTS = ["[31, 47]", "[52, 11, 68]", "[24, 35, 46, 57]", "[13]"]
TOTAL = """
def work(prices):
    total = START  # a comment
    for price in prices:
        total += price * 2
    doubled = total * 2
    return doubled + 1
"""


@pytest.fixture
def ask(tmp_path):
    def ask(source, cases=None):
        """The confirmed questions."""
        source = textwrap.dedent(source).lstrip()
        program = Program({"shop.py": source}, starter={"shop.py": "def work(prices): pass"})
        guarded = GuardedProgram(program, tmp_path)
        examiner = Examiner(program, guarded.console, Pictures())
        cases = cases or [Case(f"import shop\nshop.work({each})") for each in INPUTS]
        with guarded.running():
            found = map(examiner.confirmed, examiner.questions(cases, Random(0)))
            return [question for question, _ in filter(None, found)]

    return ask


def answers(questions, given="[52, 11, 68]"):
    return {each.question: each.answer for each in questions if given in " ".join(each.given)}


def test_questions_say_which_time_is_meant_and_leave_the_result_to_the_handout(ask):
    found = ask(TOTAL + "START = 100\n")
    held = "Just after line {} has run{}, what does the variable that it sets hold?"
    assert answers(each for each in found if not each.change) == {
        held.format(4, " for the first time"): "204",
        held.format(4, " for the second time"): "226",
        held.format(4, " for the third time"): "362",
        held.format(5, ""): "724",
        "During this call, how many times does line 4 run?": "3",
    }
    assert all(each.shown == {"shop.py": [1, 2, 3, 4, 5, 6, 7]} for each in found)


def test_a_change_is_asked_about_only_if_it_alters_the_answer_and_is_then_undone(ask):
    found = ask(TOTAL + "START = 100\n")
    plain = {(str(each.given), each.question, each.answer) for each in found if not each.change}
    changed = [each for each in found if each.change]
    assert changed
    for each in changed:
        assert (str(each.given), each.question.partition("`. ")[2], each.answer) not in plain


@pytest.mark.parametrize(
    ("start", "before"),
    [
        ("random.randint(100, 100)", "import random"),
        ("OWN.randrange(100, 101)", "from random import Random\nOWN = Random()"),
        ("LUCKY", "import random\nLUCKY = random.randint(100, 999)"),
        ("int(time.time()) * 0 + 100", "import time"),
        ("len(open(__file__.rpartition('shop')[0] + 'data', 'w').mode)", ""),
        ("len(list({'a', 'bc'})[0])", ""),
        ("calls", "calls = 100\ndef other():\n    global calls\n    calls += 1"),
        ("len(seen.append(0) or seen)", "seen = []"),
        ("round(math.sqrt(len(prices)))", "import math"),
    ],
    ids=["chance", "own", "constant", "clock", "file", "set", "global", "history", "calculator"],
)
def test_nothing_is_asked_that_the_sheet_could_not_settle(ask, start, before):
    assert ask(TOTAL.replace("START", start) + before) == []


def test_a_loop_that_never_ends_or_is_too_long_gives_no_late_question(ask):
    assert ask(TOTAL.replace("for price in prices", "while (price := 1)") + "START = 0") == []
    long = ask(TOTAL.replace("in prices", "in prices * 9") + "START = 0")
    assert long and all(each.steps <= 15 for each in long)


def test_a_while_loop_and_a_statement_on_several_lines_are_followed(ask):
    source = """
        def work(prices):
            total = len(
                prices
            ) * 100
            while prices:
                total += prices.pop()
            return total + 1
    """
    found = answers(ask(source))
    assert found["During this call, how many times does line 6 run?"] == "3"
    assert "431" in found.values()


def test_a_wrong_program_is_asked_about_as_it_is_up_to_its_error(ask):
    found = answers(ask(TOTAL.replace("doubled + 1", "doubled.missing") + "START = 100"))
    assert "724" in found.values() and not any("how many" in each for each in found)


def test_the_next_line_is_asked_for_only_if_the_input_decides_it(ask):
    source = """
        def work(prices):
            if prices is None:
                return None
            count = len(prices)
            if count == 1:
                return "one"
            elif count == 2:
                return "two"
            elif count == 3:
                return "three"
            return "many"
    """
    found = [each for each in ask(source) if each.kind == "next"]
    for line, words in [(5, "runs next"), (1, "start with `return`, which runs last")]:
        asked = [(each.line, each.answer) for each in found if words in each.question]
        assert asked == [(line, n) for n in ("8", "10", "11", "6")]
    assert len(found) == 8


def test_calls_that_the_library_makes_are_not_counted(ask):
    source = """
        def rank(price):
            return -price
        def work(prices):
            CALL
    """
    counted = ask(source.replace("CALL", "ranks = [rank(each) for each in prices]"))
    assert answers(counted)["During this call, how many times does line 2 run?"] == "3"
    by_sort = ask(source.replace("CALL", "prices.sort(key=rank)"))
    assert not any("how many" in each.question for each in by_sort)


def test_a_script_is_asked_about_with_what_the_user_types(ask):
    script = "age = int(input())\nfare = age * 3\nprint('Fare', fare + 1)\n"
    found = ask(script, [Case("shop.py", [age]) for age in ("20", "31")])
    assert "60" in answers(found, "The user types `20`.").values()
    assert all(each.change for each in found if "prints" in each.question)


def test_comments_are_left_off_and_strings_are_not():
    assert numbered_lines('\tsign = "#"  # gives 7\n', [1]) == [(1, '    sign = "#"')]


@pytest.mark.parametrize(
    ("typed", "answer", "right"),
    [
        ("4c qs", "[4C, QS]", True),
        ("QS, 4C", "[4C, QS]", False),
        ("red", "'red'", True),
        ("- 54", "-54", True),
        ("54", "-54", False),
        ("2.50", "2.5", True),
        ("", "0", False),
    ],
)
def test_practice_accepts_any_way_of_writing_the_value(typed, answer, right):
    assert is_right(typed, answer) is right
