"""What Python makes of a file, and of each statement of a file that it cannot read whole."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..compiling import parse
from ..outline import indentation, masked

_MOST_LINES = 80  # of one statement
# What must stand before and after a statement that starts with this word, for it to be read alone.
_SETTINGS = {
    "elif": ("if 0: pass\n", ""),
    "else": ("if 0: pass\n", ""),
    "try": ("", "\nfinally: pass"),
    "except": ("try: pass\n", ""),
    "finally": ("try: pass\n", ""),
    "@": ("", "\ndef f(): pass"),
}


class Reading(NamedTuple):
    """An error, or else a tree."""

    line: int = 0
    error: str = ""
    tree: ast.Module | None = None


class Statement(NamedTuple):
    """A simple statement, or the line that opens a block."""

    lines: range  # indexes
    margin: int
    mask: str  # its text, without comments or the insides of strings
    is_readable: bool

    @property
    def opens_a_block(self) -> bool:
        return self.mask.rstrip().endswith(":")


def read(file: str, source: str) -> Reading:
    try:
        tree = parse(file, source)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(tree, file, "exec", dont_inherit=True)  # which finds a `return` astray
    except SyntaxError as error:
        return Reading(min(max(error.lineno or 1, 1), source.count("\n") + 1), error.msg)
    except (ValueError, RecursionError, MemoryError):
        return Reading(1, "it is too complicated")
    return Reading(tree=tree)


@lru_cache(maxsize=4096)
def read_alone(statement: str) -> ast.Module | None:
    text = statement.lstrip()
    word = "@" if text.startswith("@") else re.split(r"\W", text)[0]
    before, after = _SETTINGS.get(word, ("", ""))
    opens_a_block = masked(text).rstrip().endswith(":")
    body = "\n  pass" if opens_a_block else ""
    settings = [f"{before}{text}{body}{after}"]
    if word == "match" and opens_a_block:
        settings = [f"{text}\n case _: pass"]
    elif word == "case":
        settings.append(f"match 0:\n {text}{body}")
    for setting in settings:
        try:
            return parse("", setting)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return None


def statements_in(source: str) -> Iterator[Statement]:
    lines, masks = source.split("\n"), masked(source).split("\n")
    start = 0
    while start < len(lines):
        stop = start + 1
        if masks[start].strip():
            stop = _end_of(start, masks, by_layout=False)
            is_readable = read_alone("\n".join(lines[start:stop])) is not None
            if not is_readable:  # its brackets may be what is wrong
                stop = _end_of(start, masks, by_layout=True)
            mask = "\n".join(masks[start:stop])
            yield Statement(range(start, stop), indentation(lines[start]), mask, is_readable)
        start = stop


def _end_of(start: int, masks: list[str], by_layout: bool) -> int:
    """The index after the statement. With `by_layout`, only indented lines can continue it."""
    depth, last = 0, start
    for index in range(start, len(masks)):
        mask = masks[index]
        if not mask.strip():
            continue
        if index > start and not mask.startswith("~"):  # which would be more of a string
            before = masks[last].rstrip()
            goes_on = (depth > 0 or before.endswith("\\")) and index - start < _MOST_LINES
            is_set_in = indentation(mask) > indentation(masks[start]) or mask.strip()[0] in ")]}"
            if not goes_on or (by_layout and (not is_set_in or before.endswith(":"))):
                break
        depth += sum(map(mask.count, "([{")) - sum(map(mask.count, ")]}"))
        last = index
    return last + 1
