"""Mends for a file that Python cannot read."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterable
from typing import NamedTuple

from .. import outline
from ..compiling import parse
from . import rewrites
from .mend import MOST_MENDS, Change, Mend, Suspect, applied

_MOST_WAYS = 8
_MOST_LEFT_OUT = 8
_MOST_CHARACTERS = 40_000  # in a file that is worth searching
_READING_ALLOWED = 6_000_000  # characters in all, which bounds the time on any machine alike


class Reading(NamedTuple):
    """What Python makes of a text: an error, or else a tree."""

    line: int = 0
    error: str = ""
    tree: ast.Module | None = None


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


def syntax_suspect(file: str, source: str, room: int = MOST_MENDS) -> Suspect | None:
    """Each way makes the whole file readable, with at most `room` mends and by leaving out."""
    if len(source) > _MOST_CHARACTERS or read(file, source).tree:
        return None
    ways = _Search(file).ways(source, room)
    return Suspect(tuple(ways), certain=True) if ways else None


class _Search:
    def __init__(self, file: str) -> None:
        self._file, self._allowance = file, _READING_ALLOWED

    def ways(self, source: str, room: int, left_out: int = 0) -> list[tuple[Mend, ...]]:
        problem = read(self._file, source)
        if problem.tree:
            return [()]
        cures, steps = self._try_rewrites(source, problem) if room > 0 else ([], [])
        if cures:
            return [(mend,) for mend in cures]
        for mend in steps[:2]:
            rest = self.ways(self._with(source, mend), room - 1, left_out)
            # A mend is pointless in a function that has to be left out all the same.
            if rest and _lines_left_out(rest[0]).isdisjoint(c.line for c in mend.changes[-1:]):
                return [(mend, *way) for way in rest]
        gap = _leaving_out(self._file, source, problem) if left_out < _MOST_LEFT_OUT else None
        rest = self.ways(self._with(source, gap), room, left_out + 1) if gap else []
        return [(gap, *way) for way in rest if gap]

    def _try_rewrites(self, source: str, problem: Reading) -> tuple[list[Mend], list[Mend]]:
        """The mends that make the file readable, and those that get past this one error."""
        cures: dict[str, Mend] = {}
        steps = []
        for mend in self._candidates(source, problem):
            self._allowance -= len(source)
            if self._allowance < 0 or len(cures) == _MOST_WAYS:
                break
            after = read(self._file, self._with(source, mend))
            if after.tree:
                cures.setdefault(ast.dump(after.tree), mend)
                if mend.kind == "habit":
                    break
            elif _gets_past(problem, mend, after):
                steps.append(mend)
        return sorted(cures.values(), key=lambda mend: _odd_words(mend, source)), steps

    def _candidates(self, source: str, problem: Reading) -> Iterable[Mend]:
        lines = source.split("\n")
        for kind, found in (
            ("habit", rewrites.habits(source)),
            ("slip", rewrites.around(source, problem.line - 1)),
        ):
            for about, texts in found:
                changes = [Change(self._file, n + 1, lines[n], text) for n, text in texts.items()]
                if changes := [change for change in changes if change.before != change.after]:
                    yield Mend(about, tuple(changes), kind)

    def _with(self, source: str, mend: Mend) -> str:
        return applied({self._file: source}, [mend])[self._file]


def _gets_past(problem: Reading, mend: Mend, after: Reading) -> bool:
    lines = [change.line for change in mend.changes]
    if mend.kind == "habit":
        return problem.line in lines and after[:2] != problem[:2]
    # Python reports brackets and quotes first, so the next error may lie further up.
    is_earlier_one = after.line < lines[0] - 1 and re.search("match|clos|termin", problem.error)
    return after.line > max(problem.line, lines[-1]) or bool(is_earlier_one)


def _odd_words(mend: Mend, source: str) -> int:
    """A mend that leaves words which the file has nowhere else is the less likely one."""
    rest = source.replace(mend.changes[0].before, "", 1)
    return len(set(re.findall(r"\w+", mend.changes[0].after)) - set(re.findall(r"\w+", rest)))


def _lines_left_out(mends: Iterable[Mend]) -> set[int]:
    return {change.line for mend in mends if mend.kind == "left-out" for change in mend.changes}


def _leaving_out(file: str, source: str, problem: Reading) -> Mend | None:
    """The function with the error only raises that error. Other code is left out for good."""
    lines = source.split("\n")
    functions = [each for each in outline.definitions(source) if each.kind == "def"]
    function = next((f for f in functions if f.first <= problem.line <= f.last), None)
    if function:
        numbers, name = range(function.first, function.last + 1), function.name
        error = f"SyntaxError({problem.error!r}, ({file!r}, {problem.line}, 0, ''))"
        stand_in = f"def {name.rpartition('.')[2]}(*given, **named): raise {error}"
    else:
        first = min((n for n, _ in outline.blocks_around(source, problem.line)), default=0)
        if not first or outline.definition_at(source, problem.line):
            return None
        later = outline.code_lines(source)[first:]
        size = next((n for n, line in enumerate(later) if re.match(r"[^\s)\]}]", line)), len(later))
        numbers, name, stand_in = range(first, first + size + 1), "that statement", "pass"
    texts = [" " * outline.indentation(lines[numbers[0] - 1]) + stand_in, *[""] * len(numbers)]
    about = (
        f"Python cannot read line {problem.line} of {file} ({problem.error}), and no small mend "
        f"helps, so {name} was left out."
    )
    changes = (Change(file, n, lines[n - 1], text) for n, text in zip(numbers, texts))
    return Mend(about, tuple(changes), "left-out")
