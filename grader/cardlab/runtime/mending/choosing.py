"""Decides from the text alone how an unreadable statement was meant, or that it cannot be told."""

from __future__ import annotations

import ast
import builtins
import keyword
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..outline import masked
from . import rewrites, vocabulary
from .reading import read_alone

_MOST_SLIPS = 3  # in one statement
_MOST_STARTS = 12  # partly mended statements that are taken further
_MOST_CHARACTERS = 1500
_TAKE_ANYTHING = re.compile(r"print|bool|append|any|all|assert\w*")

Steps = tuple[tuple[str, str], ...]  # what each slip is, and the statement once it is mended


class Meaning(NamedTuple):
    steps: Steps
    is_doubtful: bool  # another reading makes sense too, though it is the less usual one


class Chooser:
    def __init__(self, texts: Sequence[str]) -> None:
        """`texts` are the program's files, from which its words and functions are learnt."""
        code = "\n".join(map(masked, dict.fromkeys(texts)))
        self._words = Counter(re.findall(r"\w+", code))
        self._words.update(dict.fromkeys([*dir(builtins), *keyword.kwlist, *dir(list)], 2))
        self._words.update(dict.fromkeys([*dir(str), *dir(dict), *vocabulary.ARGUMENTS], 2))
        self._words.update(dict.fromkeys(vocabulary.PARAMETERS, 2))
        self._familiar = {word for word, count in self._words.items() if count > 1}
        self._variables = set(re.findall(r"(\w+) (?:=|in) ", code))
        self._own_functions = set(re.findall(r"def (\w+)", code))
        self._arguments = dict(vocabulary.ARGUMENTS)
        for name, parameters in re.findall(r"(?<!property\n    )def (\w+)\(([^()*]*)\)", code):
            given = [each for each in parameters.split(",") if each.strip() not in ("", "self")]
            self._variables.update(re.findall(r"\w+", parameters))
            counts = range(len(given) - parameters.count("="), len(given) + 1)
            self._arguments[name] = (*self._arguments.get(name, ()), *counts)

    def reading_of(self, statement: str, has_a_block: bool) -> Meaning | None:
        """The reading with the fewest slips. `has_a_block` if the next line is further in."""
        if len(statement) > _MOST_CHARACTERS:
            return None
        starts: list[Steps] = [()]
        for _ in range(_MOST_SLIPS):
            readable = []
            unfinished = []
            for earlier in starts[:_MOST_STARTS]:
                text = earlier[-1][1] if earlier else statement
                for is_evident, rewrite in self._rewrites_of(text):
                    steps = (*earlier, (rewrite.about, rewrite.text))
                    tree = read_alone(rewrite.text)
                    if tree and self._is_possible(tree, rewrite, has_a_block):
                        oddness = self._oddness(tree, rewrite.text, statement)
                        readable.append((not is_evident, oddness, rewrite.rank, steps, tree))
                    elif is_evident and not tree:
                        unfinished.append(steps)
            if readable:
                best = min(each[:2] for each in readable)
                return _only([each[2:] for each in readable if each[:2] == best])
            starts = unfinished
        return None

    def _rewrites_of(self, text: str) -> Iterator[tuple[bool, rewrites.Rewrite]]:
        yield from ((True, each) for each in rewrites.evident(text, self._familiar))
        yield from ((False, each) for each in rewrites.punctuation(text, self._words))

    def _is_possible(self, tree: ast.Module, rewrite: rewrites.Rewrite, has_a_block: bool) -> bool:
        """False for what no beginner writes, such as a statement that has no effect."""
        mask = masked(rewrite.text).rstrip()
        if has_a_block and re.match(r"\s*(if|elif|else|for|while|def)\b.*[^:]$", mask, re.DOTALL):
            return False
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and not isinstance(node.value, (ast.Call, ast.Yield)):
                return False
            if isinstance(node, ast.Call):
                if not isinstance(node.func, (ast.Name, ast.Attribute, ast.Subscript)):
                    return False
            elif isinstance(node, ast.AnnAssign) and not vocabulary.is_a_type(node.annotation):
                return False
        return True

    def _oddness(self, tree: ast.Module, text: str, statement: str) -> int:
        """How many things in this reading would surprise someone who knows the program."""
        here = Counter(re.findall(r"\w+", masked(statement)))
        words = set(re.findall(r"(?<!\w)[^\W\d]\w*", masked(text)))
        unknown = sum(self._words[word] <= here[word] for word in words)
        called = {id(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
        return 2 * unknown + sum(self._is_odd(node, id(node) in called) for node in ast.walk(tree))

    def _is_odd(self, node: ast.AST, is_called: bool) -> bool:
        name = getattr(node, "id", "") or getattr(node, "attr", "")
        if isinstance(node, ast.Attribute) and isinstance(node.value, (ast.Constant, ast.Tuple)):
            return name not in ("join", "format", "split")
        is_a_method = isinstance(node, ast.Attribute) and hasattr(str, name)
        if (name in self._arguments or is_a_method) and name not in self._variables:
            return not is_called
        if name:
            return is_called and name in self._variables and name not in self._arguments
        if isinstance(node, ast.Call):
            return self._is_odd_call(node)
        if isinstance(node, ast.Subscript):
            return isinstance(node.slice, (ast.Compare, ast.BoolOp, ast.Tuple))
        if isinstance(node, (ast.Compare, ast.BinOp)):
            return any(isinstance(part, ast.BoolOp) for part in ast.iter_child_nodes(node))
        return isinstance(getattr(node, "test", None), ast.Tuple)

    def _is_odd_call(self, call: ast.Call) -> bool:
        name = getattr(call.func, "id", "") or getattr(call.func, "attr", "")
        count = len(call.args) + (len(call.keywords) if name not in vocabulary.ARGUMENTS else 0)
        if count not in self._arguments.get(name, [count]):
            return True
        kinds = {type(argument) for argument in call.args}
        if ast.GeneratorExp in kinds and name in self._own_functions:
            return True
        if name in ("len", "str") and ast.BinOp in kinds:
            return True
        return bool(kinds & {ast.Compare, ast.BoolOp}) and not _TAKE_ANYTHING.fullmatch(name)


def _only(readings: Sequence[tuple[tuple[int, ...], Steps, ast.Module]]) -> Meaning | None:
    """The one reading, or else the one that is more usual than all the others."""
    distinct: dict[str, tuple[tuple[int, ...], Steps]] = {}
    for rank, steps, tree in sorted(readings, key=lambda each: each[0]):
        distinct.setdefault(ast.dump(tree), (rank, steps))
    (rank, steps), *others = distinct.values()
    if others and others[0][0] == rank:
        return None
    return Meaning(steps, is_doubtful=bool(others))
