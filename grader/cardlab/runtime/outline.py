"""Finds the parts of a Python file by their indentation, so a file need not parse.

The grader's trusted process uses this too, and that process never parses a student's code.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

# A string that is never closed ends with its line or file, which keeps the search linear.
_REMARK = re.compile(
    r"(\"{3}|'{3})(?:\\.?|[^\\])*?(?:\1|\Z)|#[^\n]*|(?P<text>([\"'])(?:\\.?|[^\\\n])*?(?:\3|$))",
    re.DOTALL | re.MULTILINE,
)
_HEADER = re.compile(r"\s*(def|class)\s+(\w+)")
MAIN_GUARD = re.compile(r"if\b.*(__name__\W+__main__|__main__\W+__name__)")


class Definition(NamedTuple):
    name: str  # with its class: "Basket.add"
    kind: str  # "def" or "class"
    first: int  # line numbers
    last: int


@lru_cache(maxsize=64)
def code_lines(source: str) -> tuple[str, ...]:
    """The lines of `source`, with comments and docstrings left blank."""
    code = _REMARK.sub(lambda found: found["text"] or "\n" * found[0].count("\n"), source)
    return tuple(line.rstrip() for line in code.split("\n"))


@lru_cache(maxsize=256)
def masked(source: str) -> str:
    """`source` at the same length, with comments as spaces and the insides of strings as `~`."""

    def mask(found: re.Match[str]) -> str:
        if found[0].startswith("#"):
            return " " * len(found[0])
        return found[0][0] + re.sub(r"[^\n]", "~", found[0][1:])

    return _REMARK.sub(mask, source)


@lru_cache(maxsize=64)
def definitions(source: str) -> tuple[Definition, ...]:
    """Every class and function, each before those inside it."""
    found: list[Definition] = []
    unfinished: list[tuple[int, int]] = []  # the indentation and the index of each
    for number, line in enumerate(code_lines(source), start=1):
        if not line or line.lstrip().startswith((")", "]", "}")):
            continue
        unfinished = [entry for entry in unfinished if entry[0] < indentation(line)]
        if header := _HEADER.match(line):
            outer = [found[index].name for _, index in unfinished[-1:]]
            unfinished.append((indentation(line), len(found)))
            found.append(Definition(".".join([*outer, header[2]]), header[1], number, number))
        for _, index in unfinished:
            found[index] = found[index]._replace(last=number)
    return tuple(found)


def definition_named(source: str, name: str) -> Definition | None:
    """The last one, which is the one that Python keeps."""
    return next((each for each in reversed(definitions(source)) if each.name == name), None)


def definition_at(source: str, line: int) -> Definition | None:
    """The innermost one that holds this line."""
    around = [each for each in definitions(source) if each.first <= line <= each.last]
    return around[-1] if around else None


def is_stub(source: str, function: Definition | None) -> bool:
    """True for a function that holds nothing but `raise NotImplementedError`."""
    body = code_lines(source)[function.first : function.last] if function else ()
    return "".join(body).strip() == "raise NotImplementedError"


@lru_cache(maxsize=64)
def is_script(stub: str) -> bool:
    """Whether the stub asks for code outside any function, which runs when the file is imported."""
    return "raise NotImplementedError" in code_lines(stub)


def blocks_around(source: str, line: int) -> Iterator[tuple[int, str]]:
    """The number and first word of this line, then of each line that opens a block around it."""
    lines, depth = code_lines(source), None
    for number in range(min(line, len(lines)), 0, -1):
        text = lines[number - 1]
        if text and (depth is None or indentation(text) < depth):
            depth = indentation(text)
            yield number, re.split(r"\W", text.lstrip())[0]


def indentation(line: str) -> int:
    spaced = line.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())
