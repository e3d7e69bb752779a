"""Makes the changes that a mend to a readable file consists of."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Mapping

from .mend import Change, Mend
from .usage import Spot


def replacing(
    sources: Mapping[str, str], old: str, new: str, spots: Iterable[Spot]
) -> tuple[Change, ...]:
    """Changes the first match of the pattern `old` from each spot on."""
    spots, pattern = list(dict.fromkeys(spots)), re.compile(old)
    changes = []
    for file, number in dict.fromkeys(spot[:2] for spot in spots):
        before = after = sources[file].split("\n")[number - 1]
        for column in sorted((s.column for s in spots if s[:2] == (file, number)), reverse=True):
            start = len(before.encode()[:column].decode(errors="ignore"))
            # Before Python 3.12, the column of a name in an f-string can be wrong.
            if found := pattern.search(after, start) or pattern.search(after):
                after = after[: found.start()] + new + after[found.end() :]
        changes.append(Change(file, number, before, after))
    return tuple(changes)


def respelling(sources: Mapping[str, str], name: str, meant: str, spots: Iterable[Spot]) -> Mend:
    about = f"`{name}` should be spelt `{meant}`."
    if meant in ("True", "False", "None") and name.lower() == meant.lower():
        about = "Python writes `True`, `False` and `None` with a capital letter."
    return Mend(about, replacing(sources, rf"\b{re.escape(name)}\b", meant, spots))


def importing(
    file: str, source: str, tree: ast.Module, statement: str, can_come_last: bool
) -> Mend | None:
    """The import takes a free line, joins another statement, or else follows the last line."""
    lines = source.split("\n")
    opening = [node for node in tree.body[:2] if _must_come_first(node)]
    start = (opening[-1].end_lineno or 0) if opening else 0
    first = tree.body[len(opening)]
    top = min(node.lineno for node in [first, *getattr(first, "decorator_list", [])])
    free = [n for n in range(start, top - 1) if not lines[n].strip() or lines[n].startswith("#")]
    if free:
        change = Change(file, free[0] + 1, lines[free[0]], statement)
    elif not hasattr(first, "body"):
        change = Change(file, top, lines[top - 1], f"{statement}; {lines[top - 1]}")
    elif can_come_last:
        change = Change(file, len(lines) + 1, "", statement)
    else:
        return None
    return Mend(f"`{statement}` is missing at the top of the file.", (change,), "import")


def _must_come_first(node: ast.stmt) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or getattr(node, "module", "") == "__future__"
