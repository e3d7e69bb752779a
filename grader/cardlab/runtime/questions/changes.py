"""The small changes to a line that a question may suppose, and how it words them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .. import outline
from .model import Change, numbered_lines

_PAIRS = [("==", "!="), ("<", ">"), ("<=", ">="), ("+", "-"), ("+=", "-="), ("and", "or")]
_OTHER = {"*": "+", "//": "%", "%": "//", "min": "max", "max": "min", "all": "any", "any": "all"}
_OTHER |= {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
_TOKEN = re.compile(r"[\w.]+|[-+*/%<>=!]+")
# In a chain like `a == b == c`, a changed sign is easily misread.
_CHAIN = re.compile(r"([=!]=|[<>]=?)((?!\b(and|or|if|else)\b|[,:]).)+?([=!]=|[<>])")


def changes_at(file: str, number: int, source: str) -> Iterator[Change]:
    text = source.split("\n")[number - 1]
    if outline.MAIN_GUARD.match(text):
        return
    for token in _TOKEN.finditer(outline.masked(text)):
        old = token[0]
        new = str(int(old) + 1) if old.isdecimal() else _OTHER.get(old)
        is_in_chain = old[0] in "=!<>" and _CHAIN.search(text)
        if new and not is_in_chain and _place_in_line(text, token.start(), old) is not None:
            yield Change(file, number, token.start(), old, new)


def _place_in_line(text: str, column: int, old: str) -> str | None:
    """Words that pick out the token, or None if a reader might count the tokens otherwise."""
    code = numbered_lines(text.replace("\t", " "), [1])[0][1]
    columns = [token.start() for token in _TOKEN.finditer(outline.masked(code)) if token[0] == old]
    if len(columns) != code.count(old) or column not in (columns[0], columns[-1]):
        return None
    if len(columns) == 1:
        return ""
    return "first " if column == columns[0] else "last "


def supposition(change: Change, source: str) -> str:
    which = _place_in_line(source.split("\n")[change.line - 1], change.column, change.old)
    token = f"{which}`{change.old}` on line {change.line}"
    return f"Suppose, for this question only, that the {token} were `{change.new}`."
