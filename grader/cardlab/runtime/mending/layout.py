"""Mends for a file whose statements are all readable, but whose indentation is not."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ..outline import indentation
from .reading import Statement, read, statements_in
from .rewrites import LineRewrite

_ABOUT = "A line does not line up with its block."
_EMPTY = "A block needs a statement in it, if only `pass`. Comments do not count."
_DEFINITION = re.compile(r"\s*(def |class |@)")
_METHOD_OUTSIDE_ITS_CLASS = re.compile(r"def \w+\(self\b")
_STARTS_ANEW = re.compile(r"\s*(def |class |@|(elif|else|except)\b|if __name__)")
_LEAVES = re.compile(r"\s*(return|raise|break|continue)\b")


def line_up(file: str, source: str, statements: Sequence[Statement]) -> LineRewrite | None:
    """The smallest shift that takes Python furthest, if all such shifts give the same blocks."""
    lines, problem = source.split("\n"), read(file, source)
    if empty := _empty_block(statements, problem.line):
        last = empty.lines[-1]
        end = len(empty.mask.rpartition("\n")[2].rstrip())
        return _EMPTY, {last: f"{lines[last][:end]} pass{lines[last][end:]}"}
    at = next((n for n, each in enumerate(statements) if problem.line - 1 in each.lines), None)
    if at is None:
        return None
    has_tabs = "\n\t" in source
    ranked: dict[tuple[int, ...], dict[tuple[int, ...], dict[int, str]]] = {}
    for moved, shift in _shifts(statements, at):
        new = {
            n: _margin(indentation(lines[n]) + shift, has_tabs) + lines[n].lstrip()
            for index in moved
            for n in statements[index].lines
            if lines[n].strip()
        }
        text = "\n".join(new.get(n, line) for n, line in enumerate(lines))
        after = read(file, text)
        # Python finds a `return` outside a function only when all the rest is readable.
        is_later_stage = "outside" in after.error and "outside" not in problem.error
        reached = len(lines) + 1 if after.tree else after.line
        if reached <= problem.line and not (is_later_stage and after.line - 1 not in new):
            continue
        shifted = list(statements_in(text))
        if not _loses_code(shifted, moved):
            rank = (-reached, abs(shift), at not in moved)
            ranked.setdefault(rank, {}).setdefault(_depths(shifted), new)
    best = list(ranked[min(ranked)].values()) if ranked else []
    return (_ABOUT, best[0]) if len(best) == 1 else None


def _empty_block(statements: Sequence[Statement], error_line: int) -> Statement | None:
    """The header of an empty block: one after which the next statement could not be its body."""
    for header, following in zip(statements, [*statements[1:], None]):
        if not header.opens_a_block or header.lines.start >= error_line:
            continue
        if following is None:
            return header
        starts_anew = _STARTS_ANEW.match(following.mask)
        is_a_body = header.mask.lstrip().startswith("class ") and "(self" in following.mask
        is_in_step = (header.margin - following.margin) % _step(statements) == 0
        if following.margin <= header.margin and starts_anew and is_in_step and not is_a_body:
            return header
    return None


def _shifts(statements: Sequence[Statement], at: int) -> Iterator[tuple[range, int]]:
    """Which statements to try moving, and how far.

    Python may notice a line that is out of step only at a later one, so earlier ones are tried too.
    """
    step = _step(statements)
    uneven = [
        n
        for n, each in enumerate(statements[:at])
        if each.margin % step or _METHOD_OUTSIDE_ITS_CLASS.match(each.mask)
    ]
    nearby = {each.margin for each in statements[max(at - 12, 0) : at + 2]}
    for first in dict.fromkeys([at, max(at - 1, 0), *uneven[-2:], *uneven[:1]]):
        now = statements[first].margin
        stop = first + 1
        while stop < len(statements) and _moves_along(statements[stop], now):
            stop += 1
        for margin in sorted({0, *nearby, *(each + step for each in nearby)} - {now}):
            for moved in dict.fromkeys([range(first, first + 1), range(first, stop)]):
                yield moved, margin - now


def _moves_along(statement: Statement, margin: int) -> bool:
    """Whether this goes with an earlier statement at `margin`. The next definition does not."""
    if _DEFINITION.match(statement.mask):
        return statement.margin > margin
    return statement.margin >= margin


def _loses_code(statements: Sequence[Statement], moved: range) -> bool:
    """Whether a moved line would never run, or would put one function inside another."""
    for index in {*moved, moved.stop} & set(range(1, len(statements))):
        before, this = statements[index - 1], statements[index]
        if _LEAVES.match(before.mask) and before.margin == this.margin:
            return True
    for index in moved:
        this = statements[index]
        around = (each for each in reversed(statements[:index]) if each.margin < this.margin)
        outer = next(around, None)
        is_in_class = outer is not None and outer.mask.lstrip().startswith("class ")
        is_astray = is_in_class != ("(self" in this.mask) or (outer and not is_in_class)
        if is_astray and this.mask.lstrip().startswith("def "):
            return True
    return False


def _depths(statements: Sequence[Statement]) -> tuple[int, ...]:
    depths, margins = [], [0]
    for statement in statements:
        margins = [*(each for each in margins if each < statement.margin), statement.margin]
        depths.append(len(margins))
    return tuple(depths)


def _step(statements: Sequence[Statement]) -> int:
    pairs = zip(statements, statements[1:])
    steps = Counter(b.margin - a.margin for a, b in pairs if b.margin > a.margin)
    return steps.most_common(1)[0][0] if max(steps.values(), default=0) > 1 else 4


def _margin(width: int, with_tabs: bool) -> str:
    spaces = " " * width
    return spaces.replace("    ", "\t") if with_tabs else spaces
