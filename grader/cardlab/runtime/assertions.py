"""Decides whether a student's tests assert anything, for the checker and the grader alike.

The grader's trusted process uses this too, so it reads the code as text and never parses it.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from .outline import masked

NOTHING_ASSERTED = (
    "Your tests assert nothing that can be false, so they catch no fault. Write "
    '`assert a == b` or `assert a == b, "why"`. Brackets around both parts make a tuple, and a '
    "tuple with something in it is always true."
)

_ASSERTION = re.compile(r"\bassert\b|\bassertTrue\s*\(")
_OTHER_WAY_TO_FAIL = re.compile(
    r"\.assert(?!True\b)\w+|\b(fail\w*|raises\w*|_?exit)\s*\(|\braise\s+(?!NotImpl)"
)
_STRING = re.compile(r"(\b[A-Za-z]{1,2})?[\"'][~\n]*~")  # as masked() leaves it
_TRUE_CONSTANT = re.compile(r"(.*\bor )?(True|[1-9]\d*|')|(\w+) ?== ?\3")
_LONGEST_CONDITION = 1000  # characters


def asserts_something(sources: Mapping[str, str], file: str, tested: Collection[str]) -> bool:
    """Whether the test file, or a helper module of its own, has a way to fail on purpose.

    An assertion that is true whatever the code does, such as `assert (x == y, "why")`, is not one.
    The files that are `tested` are never helpers.
    """
    helpers = {name: text for name, text in sources.items() if name not in (file, *tested)}
    waiting = [sources.get(file, ""), helpers.pop("conftest.py", "")]
    while waiting:
        code = _STRING.sub("'", masked(waiting.pop())).replace("\\\n", " ")
        if _can_fail(code):
            return True
        words = set(re.findall(r"\w+", code))
        named = [name for name in helpers if words.intersection(name[: -len(".py")].split("/"))]
        waiting += map(helpers.pop, named)
    return False


def _can_fail(code: str) -> bool:
    for found in _ASSERTION.finditer(code):
        following = code[found.end() : found.end() + _LONGEST_CONDITION]
        if not _is_always_true(" ".join(_first_expression(following.lstrip()).split())):
            return True
    return bool(_OTHER_WAY_TO_FAIL.search(code))


def _is_always_true(condition: str) -> bool:
    while condition.startswith("(") and _first_expression(condition[1:], "") == condition[1:-1]:
        inside = condition[1:-1].strip()
        if _first_expression(inside) != inside:  # A comma makes it a tuple.
            return True
        condition = inside
    return bool(_TRUE_CONSTANT.fullmatch(condition))


def _first_expression(code: str, ends: str = ",;\n") -> str:
    """`code` up to a bracket that it did not open, or to one of `ends` outside its brackets."""
    depth = 0
    for position, letter in enumerate(code):
        if letter in "([{":
            depth += 1
        elif letter in ")]}":
            depth -= 1
        if depth < 0 or (depth == 0 and letter in ends):
            return code[:position]
    return code
