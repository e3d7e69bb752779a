"""The stubs, points and subjects that `grade new` works out."""

import ast
from decimal import Decimal
from textwrap import dedent

import pytest

from cardlab.drafting.guides import with_guides
from cardlab.drafting.pages import handout
from cardlab.drafting.rubric import shares
from cardlab.marking.ordinary import OrdinaryTest
from cardlab.publish.mentions import mentions_of
from cardlab.publish.stubs import stub_of

TODO_F = "def f(n):\n    # TODO: Write f.\n    raise NotImplementedError\n"
SCRIPT = "# TODO: Write the program here.\nraise NotImplementedError\n"
GUARD = "if __name__ == '__main__':\n"

# The solution, whether a test runs it, and its stub. The tests name only f and C.
STUBS = {
    "one line": ("def f(n): return n\n", False, TODO_F),
    "comments": (
        "def f(n):\n    # halve it\n    # >= 0\n    return n\n    # done\n",
        False,
        TODO_F,
    ),
    "helper": ("# sieve\nK = 3\ndef _g(): return K\ndef f(n):\n    return _g()\n", False, TODO_F),
    "stray print": ("def f(n):\n    return n\nprint(f(2))\n", False, TODO_F),
    "demonstration": (f"def f(n):\n    return n\n{GUARD}    print(f(2))\n", False, TODO_F),
    "default": (
        "A = 1\nB = A + 1\ndef f(n=B):\n    return n\n",
        False,
        "A = 1\nB = A + 1\n" + TODO_F.replace("(n)", "(n=B)"),
    ),
    "script": ("K = 2\ndef g(): return K\nprint(g())\n", False, SCRIPT),
    "script with its task": (
        "# Add up.\nx = 1\n# Double.\nprint(x)\n",
        False,
        f"# Add up.\n{SCRIPT}",
    ),
    "script with a remark": ("import math\n# Use pi.\nprint(1)\n", False, f"import math\n{SCRIPT}"),
    "script that asks": ("def f(n):\n    return n\nx = f(input())\n", False, TODO_F + SCRIPT),
    "guarded script": (
        f"def f(n):\n    return n\n{GUARD}    print(f(2))\n",
        True,
        f"{TODO_F}{GUARD}    # TODO: Write the program here.\n    raise NotImplementedError\n",
    ),
    "only a class": ("class C:\n    x: int\n", False, "# TODO: Write the program here.\n"),
    "class": (
        "class C:\n\tRATE = 5\n\tdef _g(self): return 1\n\tdef h(self): return 2\n",
        False,
        "class C:\n\tdef h(self):\n\t\t# TODO: Write h.\n\t\traise NotImplementedError\n",
    ),
    "already marked": (
        "K = 1\ndef f(n):\n    # > TODO: Write f.\n    return n\n",
        False,
        f"K = 1\n{TODO_F}",
    ),
}


@pytest.mark.parametrize(("solution", "is_run", "stub"), STUBS.values(), ids=STUBS)
def test_what_a_drafted_stub_keeps(solution, is_run, stub):
    marked = with_guides(solution, {"f", "C"}, (), is_run)
    assert stub_of(marked) == stub
    assert ast.dump(ast.parse(marked)) == ast.dump(ast.parse(solution))


def test_a_scripts_opening_comment_is_its_handout():
    page = handout("Sums", {"sums.py": f"#!/usr/bin/python\n# Add up\n# the numbers.\n{SCRIPT}"})
    assert "`sums.py`\n\nAdd up\nthe numbers.\n\nThis program is run" in page


@pytest.mark.parametrize(
    ("weights", "points"),
    [
        ([("a", None)] * 3, ["33.34", "33.33", "33.33"]),
        ([("a", 1), ("a", 3), ("a", None)], ["25", "75", "0"]),
        ([("a", 1), ("a", 3), ("b", None), ("b", None)], ["12.5", "37.5", "25", "25"]),
    ],
)
def test_points_are_shared_by_weight(weights, points):
    tests = [OrdinaryTest(file, "test[0]", "", {}, weight, "") for file, weight in weights]
    assert shares(tests) == list(map(Decimal, points))


def test_a_test_is_about_the_outermost_file_that_it_reaches():
    module = ast.parse(
        dedent("""
        from item import Item
        from shop import Shop as Store
        def shop(): return Store()
        def test_item(): Item()
        def test_both(shop): shop.add(Item())
        def test_script(): run("python till.py")
        """)
    )
    files, uses = ["till.py", "item.py", "shop.py"], {"shop.py": ["item.py"]}
    tests = ("test_item", "test_both", "test_script")
    found = [mentions_of([name], module).file_among(files[::-1], uses) for name in tests]
    assert found == ["item.py", "shop.py", "till.py"]
