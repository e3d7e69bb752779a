"""What counts as asserting something, in a student's own tests."""

import pytest

from cardlab.runtime.assertions import asserts_something


def asserts(tests, **others):
    sources = {"tests.py": tests} | {f"{name}.py": text for name, text in others.items()}
    return asserts_something(sources, "tests.py", ["deck.py"])


@pytest.mark.parametrize(
    "line",
    [
        'assert (x == y, "why")',
        'assert(x == y, f"{x}, not {y}")',
        'assert (\n    x == y,  # the same\n    "why"\n)',
        'assert ((x == y, "why")), "again"',
        "assert (x == y,)",
        "assert True",
        'assert "x == y"',
        'assert x == y or "why"',
        "assert 1 == 1",
        "self.assertTrue(True)",
        'self.assertTrue((x == y, "why"))',
        "x == y  # assert that they are equal",
        '"""This should assert it, or raise an error."""',
        "raise NotImplementedError",
        "def test_assertion(): x == y",
    ],
)
def test_these_can_never_fail(line):
    assert not asserts(line)


@pytest.mark.parametrize(
    "line",
    [
        'assert x == y, "why"',
        'assert (x == y), "why"',
        "assert(x == y)",
        "assert (x, y) == (1, 2)",
        "assert (x, y) in (z)",
        "assert (\n    f(x, y)\n)",
        "assert \\\n    x == y",
        'assert "2 of Clubs" == str(x)',
        'assert "a" in x or "b" in x',
        "assert 1 == len(x)",
        "assert x == x1",
        'if x != y: assert False, "why"',
        "assert True; assert x",
        'self.assertTrue(\n    x == y, "why")',
        "self.assertEqual(x, y)",
        "with pytest.raises(IndexError): x()",
        'pytest.fail("why")',
        "raise ValueError",
    ],
)
def test_these_can_fail(line):
    assert asserts(line)


def test_only_the_helpers_of_the_tests_count():
    assert asserts("import checks", checks="from more import same", more="assert x")
    assert asserts("", conftest="assert x")
    assert not asserts("import deck", deck="import limits; assert x", limits="raise IndexError")
