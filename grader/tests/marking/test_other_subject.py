"""A kit whose only level has nothing to do with cards."""

import re
import shutil

import pytest

from cardlab.commands.main import main
from cardlab.files import write_whole
from cardlab.grading import Grader
from cardlab.intake.model import Upload
from cardlab.kit.load import load_kit
from cardlab.publish.handout import handout_files
from cardlab.publish.kit_copy import copy_kit
from cardlab.settings import Settings
from cardlab.stage.pick import stage

SOLUTION = '''\
class InsufficientFunds(Exception):
    pass


def withdraw(balance, amount):
    """Return what is left.

    >>> withdraw(5, 2)
    3
    """
    # > TODO B1
    if amount > balance:
        raise InsufficientFunds
    return balance - amount
'''
BANK = {
    "solutions/bank/account.py": SOLUTION,
    "levels/bank/handout.md": "# Bank\n\n```\n>>> withdraw(9, 2)\n7\n```\n",
    "levels/bank/rubric.toml": """
name = "bank"
title = "A bank"
assignment = "bank"
order = 9
pass_mark = 50
files = ["account.py"]
tests.refuses = { points = 100, hint = "Raise it." }
""",
    "levels/bank/faults.toml": """
[overdraft]
about = "allows an overdraft"
file = "account.py"
old = "> balance"
new = "> balance + 1"
caught_by = ["refuses"]
""",
    "levels/bank/hidden/test_bank.py": """
def test_refuses(student):
    student.do("from account import withdraw")
    student.expect_error("withdraw(0, 1)", "InsufficientFunds")
""",
    "levels/bank/public/test_public_bank.py": """
from account import withdraw

def test_takes_the_amount():
    assert withdraw(3, 1) == 2
""",
}


@pytest.fixture
def root(kit, tmp_path):
    """The standard kit, with the bank added."""
    copy_kit(kit.root, tmp_path)
    for name, text in BANK.items():
        write_whole(tmp_path / name, text)
    return tmp_path


@pytest.fixture
def bank_only(kit, root):
    for level in kit.levels:
        shutil.rmtree(root / "levels" / level.folder.name)
    assert main(["rebuild", "--kit", str(root)]) == 0
    return load_kit(root)


def test_verify_counts_only_the_submissions_that_have_the_level(root, capsys):
    assert main(["rebuild", "--kit", str(root)]) == 0
    assert main(["verify", "--kit", str(root), "--level", "bank"]) == 0
    assert "ok    1 correct submission scores" in capsys.readouterr().out


def test_students_receive_nothing_of_cards(bank_only):
    files = handout_files(bank_only, bank_only.levels)
    words = re.compile(r"\b(card|deck|suit)s?\b|solitaire|♣", re.IGNORECASE)
    assert "bank/account.py" in files
    assert [name for name, data in files.items() if words.search(name + data.decode())] == []


def test_a_hidden_test_can_expect_an_exception_that_the_student_defines(bank_only):
    programs = {
        SOLUTION: 100,
        SOLUTION.replace(
            "raise InsufficientFunds", "raise type('X', (InsufficientFunds,), {})"
        ): 100,
        SOLUTION.replace("raise InsufficientFunds", "raise ValueError"): 0,
    }
    with Grader(bank_only, Settings()) as grader:
        for text, mark in programs.items():
            submission = stage(Upload("work", {"account.py": text.encode()}), bank_only)
            assert grader.grade(submission)["score"] == mark


def test_a_changed_function_is_noticed_without_an_examples_file(bank_only, capsys):
    changed = SOLUTION.replace("balance - amount", "balance - amount - 1")
    write_whole(bank_only.root / "solutions/bank/account.py", changed)
    assert main(["verify", "--kit", str(bank_only.root)]) == 1
    said = capsys.readouterr().out
    assert "levels/bank/handout.md, line 4 says `7`, but the solution gives `6`." in said
    assert "solutions/bank/account.py, line 8 says `3`, but the solution gives `2`." in said
    assert "withdraw has changed" in said


def test_a_suite_may_wrap_the_student_fixture(bank_only):
    suite = """
import pytest

@pytest.fixture
def student(student):
    student.do("from account import withdraw")
    return student

def test_refuses(student):
    student.expect_error("withdraw(0, 1)", "InsufficientFunds")
    student.expect_error("withdraw(0,", "SyntaxError")
"""
    write_whole(bank_only.root / "levels/bank/hidden/test_bank.py", suite)
    kit = load_kit(bank_only.root)
    with Grader(kit, Settings()) as grader:
        score = grader.grade(stage(Upload("work", {"account.py": SOLUTION.encode()}), kit))
    assert score["score"] == 100
