"""A small model-written assignment, as an instructor might have it before `grade new`."""

from textwrap import dedent, indent

import pytest

from cardlab.files import write_whole
from cardlab.grading import Grader
from cardlab.intake.model import Upload
from cardlab.settings import Settings
from cardlab.stage.pick import stage

AGES = '''\
LIMIT = 18


def _is_child(age):
    return age < LIMIT


def band(age):
    """Return "child" or "adult".

    >>> band(30)
    'adult'
    """
    if age < 0:
        raise ValueError("an age cannot be negative")
    return "child" if _is_child(age) else "adult"


def greet(name):
    print("Hello,", name)
'''
FARE = """\
from ages import band

prices = dict(line.split() for line in open("data/prices.txt", encoding="latin-1"))
age = int(input("Age? "))
open("log.txt", "w").close()
print("Fare:", prices[band(age)])
"""
FILES = {
    "ages.py": AGES,
    "fare.py": FARE,
    "data/prices.txt": "child £1\r\nadult £2\r\n".encode("latin-1"),
    "expected.txt": "Hello, Ann\n",
    "log.txt": "Left by an earlier run.\n",
    "conftest.py": "import pytest\n\n@pytest.fixture\ndef name():\n    return 'Ann'\n",
    "test_ages.py": """\
import unittest
from pathlib import Path

import pytest
from ages import band, greet


@pytest.mark.parametrize("age, expected", [(17, "child"), (18, "adult")])
def test_band(age, expected):
    assert band(age) == expected


def test_greet(name, capsys):
    greet(name)
    assert capsys.readouterr().out == Path("expected.txt").read_text()


class Refusals(unittest.TestCase):
    def test_negative(self):
        for age in (-50, -1):
            with self.subTest(age), self.assertRaises(ValueError):
                band(age)
""",
    "test_fare.py": """\
import runpy
from unittest import mock


def test_adult(capsys):
    with mock.patch("builtins.input", side_effect=["18"]):
        runpy.run_path("fare.py", run_name="__main__")
    out = capsys.readouterr().out
    assert out.endswith("£2\\n")
""",
}


def write_files(folder, files):
    for name, content in files.items():
        write_whole(folder / name, content)


def in_greet(code):
    """An ages.py in which greet runs `code` first. Only test_greet reaches it."""
    line = '    print("Hello,", name)'
    return AGES.replace(line, indent(dedent(code).strip("\n"), "    ") + f"\n{line}")


@pytest.fixture(scope="session")
def drafted(tmp_path_factory):
    from cardlab.drafting.draft import draft_kit  # It is slow to import, and few tests need it.

    folder = tmp_path_factory.mktemp("drafted")
    write_files(folder, FILES)
    solution, tests = ("ages.py", "fare.py"), ("test_ages.py", "test_fare.py")
    paths = [folder / file for file in solution], [folder / file for file in tests]
    return draft_kit(folder / "kit", *paths, seconds=0.4)


@pytest.fixture(scope="session")
def grade_drafted(drafted):
    """Grades the solution with some files changed. A file that is None is left out."""
    with Grader(drafted, Settings()) as grader:

        def grade(ages=AGES, fare=FARE, strict=False, **others):
            texts = {"ages.py": ages, "fare.py": fare, **others}
            files = {name: text.encode() for name, text in texts.items() if text is not None}
            return grader.grade(stage(Upload("work", files), drafted), strict=strict)

        yield grade
