"""Code that only some versions of Python can run gets one verdict, or a warning and a flag."""

import os
import subprocess
import sys

import pytest
from edits import FULL, in_display, marks, replaced

from cardlab.grading import Grader
from cardlab.marking import interpreters
from cardlab.runtime.explain import Place
from cardlab.runtime.trouble import Trouble, missing_name
from cardlab.runtime.versions import feature_behind, features_in
from cardlab.sandbox.installed import installed_pythons
from cardlab.settings import Settings

NEEDS = {
    "try: f()\nexcept* ValueError: pass": 11,
    "x = table[*keys]": 11,
    'print(f"You {"win" if won else "lose"}.")': 12,
    "print(f'{words[\"won't\"]}')": 12,
    "print(f\"{'\\n'.join(lines)}\")": 12,
    'print(f"{a +\n b}")': 12,
    'print(f"{x:{widths["x"]}}")': 12,
    'print(f"{x!r }")': 12,
    "class Deck[T]: pass": 12,
    "class Deck[T: Card](list): pass": 12,
    "def first[T](items: list[T], n=0) -> list[T]: pass": 12,
    "type Hand = list[int]": 12,
    "class Deck[T = int]: pass": 13,
    "def first[T = int](items): pass": 13,
    'x = t"{1}"': 14,
    "try: f()\nexcept ValueError, TypeError: pass": 14,
    "lazy import json": 15,
    "x = [*row for row in rows]": 15,
    "from typing import override": 12,
    "from typing import (\n    Any,\n    Self as Me,\n)": 11,
    "from typing import *\nclass A:\n    @override\n    def f(self): pass": 12,
    "import typing as t\n@t.override\ndef f(): pass": 12,
    "import random, itertools\nprint(f'{itertools.batched([], 2)}')": 12,
    "from datetime import date\ndate.strptime('1', '%d')": 14,
    "import os, tomllib": 11,
    "def f():\n    from math import cbrt\nf()": 11,
    "from unittest import TestCase\nself = TestCase()\nself.assertHasAttr(1, 'real')": 14,
}
NEEDS_NOTHING = [
    "import random\nrandom.shufle(cards)",
    'retrun f"{x}"',
    'print(f"{x")',
    'print(f"{a", "b}")',
    'print(f"Total {x)\nprint("}")',
    "print('I don't know, can't')",
    "def add[self, card]:\n    pass",
    "print(f\"{hand['a']!r:>{width}} {{\", f'''{'a'}''', f'{a != b}\\n')",
    '# class Deck[T]:\n"""\ntype X = int\nfrom typing import override\n"""',
    "type = 3\ntype (x) == int\nreturn[*a]\nx = [*a, *b]",
    "try:\n    from typing import override\nexcept ImportError:\n    pass",
    "from typing import *\ndef override(f): pass\n@override\ndef f(): pass",
    "import copy\ndef f(text):\n    copy = text\n    return copy.replace('a', 'b')",
    "import compression",  # which is the student's own
]


@pytest.mark.parametrize("code", NEEDS)
def test_the_version_that_code_needs_is_found(code):
    assert max(feature.version for feature in features_in({"a.py": code})) == (3, NEEDS[code])
    # Whichever Python runs these tests confirms its side of the claim.
    try:
        compiled = compile(code, "a.py", "exec")
        if "import" in code:
            exec(compiled, {})
    except (SyntaxError, ImportError, AttributeError, NameError):
        assert sys.version_info.minor < NEEDS[code]
    else:
        assert sys.version_info.minor >= NEEDS[code]


@pytest.mark.parametrize("code", NEEDS_NOTHING)
def test_a_slip_or_older_code_needs_no_other_python(code):
    assert features_in({"a.py": code, "compression.py": ""}) == []


def test_a_feature_says_where_it_is_and_which_pythons_lack_it():
    code = "import unittest\nclass T(unittest.TestCase):\n    def f(self): self.assertEquals(1, 1)"
    (removed,) = features_in({"a.py": code})
    assert removed.described().startswith("Line 3 of a.py uses unittest.TestCase.assertEquals")
    assert [removed.is_missing_from((3, n)) for n in (11, 12)] == [False, True]
    (added,) = features_in({"a.py": '"""\n"""\nprint(f"{"a"}")\nprint(f"{"b"}")'})
    assert added.line == 3
    assert [added.is_missing_from((3, n)) for n in (11, 12)] == [True, False]


@pytest.mark.parametrize(
    ("error", "line", "minor"),
    [
        (AttributeError("'int' object has no attribute 'is_integer'"), "", 12),
        (AttributeError("'PosixPath' object has no attribute 'walk'"), "", 12),
        (AttributeError("module 'math' has no attribute 'cbrt'"), "", 11),
        (ImportError("cannot import name 'override' from 'typing'"), "", 12),
        (ModuleNotFoundError("No module named 'tomllib'"), "", 11),
        (NameError("name 'ExceptionGroup' is not defined"), "", 11),
        (TypeError("unsupported operand type(s) for 'in': 'int' and 'EnumType'"), "", 12),
        (TypeError("str.replace() takes no keyword arguments"), "a.replace(b, c, count=1)", 13),
        (TypeError("str.replace() takes no keyword arguments"), "a.replace(old=b, new=c)", None),
        (AttributeError("module 'random' has no attribute 'shufle'"), "", None),
        (AttributeError("'Deck' object has no attribute 'walk'"), "", None),
        (NameError("name 'sentinel' is not defined"), "", None),
    ],
)
def test_an_error_can_show_what_the_text_does_not(error, line, minor):
    bases = tuple(kind.__name__ for kind in type(error).__mro__)
    trouble = Trouble("exception", bases=bases, message=str(error), name=missing_name(error))
    feature = feature_behind(trouble, Place("a.py", 1, line))
    assert (feature and feature.version[1]) == minor


@pytest.mark.skipif(os.name == "nt", reason="the layout is that of Linux and macOS")
def test_pythons_are_found_by_name_and_never_in_the_current_folder(tmp_path, monkeypatch):
    names = ["bin/python3.97", "pyenv/versions/3.99.1/bin/python3", "here/python3.98"]
    names += ["uv/cpython-3.96.0-linux/bin/python3", "bin/python3.9", "bin/python3.95-config"]
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch(0o755)
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setenv("PATH", f".:{tmp_path}/bin:{tmp_path}/absent")
    monkeypatch.setenv("PYENV_ROOT", str(tmp_path / "pyenv"))
    monkeypatch.setenv("UV_PYTHON_INSTALL_DIR", str(tmp_path / "uv"))
    found = [version for version, path in installed_pythons() if path.startswith(str(tmp_path))]
    assert found == [(3, 99), (3, 97), (3, 96)]


older_than_3_12 = pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python accepts it")
DISPLAY = "    def display(self):"
ROWS = {
    "quotes": (DISPLAY, f'    note = f"You {{"win" if 1 else "lose"}}."\n{DISPLAY}'),
    "override": (DISPLAY, f"    from typing import override\n    @override\n{DISPLAY}"),
    "method": (DISPLAY, f"{DISPLAY}\n        (1).is_integer()"),  # which only a run shows
    "generic": ("class Deck:", "class Deck[T]:"),
}


def codes(score):
    return {notice["code"]: notice["review"] for notice in score["notices"]}


@pytest.fixture(scope="module")
def grade_with(kit, grade_files):
    """Grades level C as if only the given Pythons were installed. One Grader serves each list."""
    graders = {}

    def grade(files, *installed):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(interpreters, "installed_pythons", lambda: list(installed))
            if installed not in graders:
                graders[installed] = Grader(kit, Settings())
            return grade_files(files, "C", grader=graders[installed])

    yield grade
    for grader in graders.values():
        grader.__exit__()


@pytest.fixture(scope="module")
def newer():
    for version, path in installed_pythons():
        if version >= (3, 12) and not subprocess.run([path, "-V"], capture_output=True).returncode:
            return version, path
    return pytest.skip("no Python 3.12 or later is installed")


# Neither can be used: the first does not start, and the second is not the version that it claims.
USELESS = ((3, 99), "no-such-python"), ((3, 98), sys.executable)


@older_than_3_12
@pytest.mark.parametrize("row", ROWS)
def test_without_a_newer_python_it_is_flagged_and_not_mended(grade_with, solution_files, row):
    score = grade_with(replaced(solution_files, "deck.py", *ROWS[row]), *USELESS)
    assert score["levels"]["C"]["score"] < 100 and not score["levels"]["C"]["mends"]
    assert codes(score)["newer-python"] and not {"mended", "would-crash"} & codes(score).keys()
    assert score["python"] == sys.version.split()[0]


@older_than_3_12
@pytest.mark.parametrize("row", ROWS)
def test_a_newer_python_that_is_installed_marks_it(grade_with, solution_files, newer, row):
    score = grade_with(replaced(solution_files, "deck.py", *ROWS[row]), newer)
    assert marks(score) == {"C": FULL["C"]}
    assert codes(score)["other-python"] is False and not any(codes(score).values())
    assert score["python"].startswith(f"3.{newer[0][1]}.")


@older_than_3_12
def test_a_slip_beside_newer_code_is_mended_on_the_newer_python(grade_with, solution_files, newer):
    files = replaced(solution_files, "deck.py", "class Deck:", "class Deck[T]:")
    score = grade_with(replaced(files, "deck.py", "def draw(self):", "def draw(self)"), newer)
    assert marks(score) == {"C": 90}


@older_than_3_12
def test_a_python_that_was_asked_for_is_kept(kit, grade_files, solution_files):
    files = replaced(solution_files, "deck.py", *ROWS["generic"])
    with Grader(kit, Settings(python=sys.executable)) as grader:
        assert codes(grade_files(files, "C", grader=grader))["newer-python"]


@pytest.mark.parametrize("slip", ["random.shufle([])", 'retrun f"{self}"'])
def test_a_slip_is_not_flagged(grade_with, solution_files, slip):
    score = grade_with(in_display(solution_files, slip), *USELESS)
    assert score["levels"]["C"]["score"] < 100
    assert not {"newer-python", "other-python"} & codes(score).keys()
