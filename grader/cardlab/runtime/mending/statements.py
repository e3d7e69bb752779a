"""Mends for statements that parse but lose their value: a missing `return`, or `==` for `=`."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping

from ..program import Program
from .mend import Change, Mend, Suspect, line_added

_GIVE_A_VALUE = (
    *("int", "str", "len", "hash", "bool", "list", "tuple", "sorted", "min", "max", "sum", "any"),
    *("all", "next", "isinstance", "join", "format", "lower", "strip", "get", "index", "pop"),
    "popleft",
)
_GIVE_NOTHING = ("print", "append", "appendleft", "insert", "extend", "remove", "sort", "exit")


def statement_suspects(program: Program, trees: Mapping[str, ast.Module]) -> Iterator[Suspect]:
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    discarded = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    wanted = {_callee(n) for n in nodes if isinstance(n, ast.Call) and id(n) not in discarded}
    # A stub's docstring says whether its function has to return something.
    stubs = "\n".join(program.starter.values())
    wanted.update(re.findall(r'def (\w+)\(.*\n *"""[^\n]*\b[Rr]eturn ', stubs))
    giving = {*_GIVE_A_VALUE, *(each.name for each in functions if _returned_by(each))}
    for file, tree in trees.items():
        lines = _Lines(file, program.sources[file])
        for node in ast.walk(tree):
            yield from _mistyped_assignment(node, lines)
            if isinstance(node, ast.FunctionDef):
                # Nobody calls a property or a fixture by name, but each has to return something.
                has_to = node.name in wanted or bool(
                    re.search("property|fixture", _decorators(node))
                )
                yield from _missing_return(node, giving, lines, has_to)


class _Lines:
    def __init__(self, file: str, source: str) -> None:
        self.file, self.source = file, source

    def mend(self, about: str, node: ast.stmt, pattern: str, text: str) -> tuple[Mend]:
        """Replace the first match of `pattern` in this statement's first line."""
        line = self.source.split("\n")[node.lineno - 1]
        start = len(line.encode()[: node.col_offset].decode(errors="ignore"))
        mended = line[:start] + re.sub(pattern, text, line[start:], count=1)
        return (Mend(about, (Change(self.file, node.lineno, line, mended),)),)


def _mistyped_assignment(node: ast.AST, lines: _Lines) -> Iterator[Suspect]:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare):
        if isinstance(node.value.ops[0], ast.Eq) and not isinstance(node.value.left, ast.Call):
            about = "Giving a value needs a single `=`. Two of them only compare."
            yield Suspect((lines.mend(about, node, "==", "="),))
    elif isinstance(node, ast.Assign):
        line = lines.source.split("\n")[node.lineno - 1]
        if sign := re.match(r"[\w.\s]+ =([+-]) ", line):
            about = f"`={sign[1]}` should be `{sign[1]}=`."
            yield Suspect((lines.mend(about, node, r"=[+-]", f"{sign[1]}="),))


def _missing_return(
    function: ast.FunctionDef, giving: set[str], lines: _Lines, has_to: bool
) -> Iterator[Suspect]:
    if function.name in ("__init__", "__post_init__"):
        return
    gives_values = has_to or _returned_by(function) or function.name.startswith("__")
    endings = list(_endings(function.body))
    for block in _blocks(function):
        last = block[-1]
        if isinstance(last, ast.Expr) and not (last is function.body[0] and _is_text(last)):
            callee = _callee(last.value)
            is_final = has_to and last in endings and callee not in _GIVE_NOTHING
            if _is_pointless(last) or is_final or (gives_values and callee in giving):
                about = "This line works out a value, but `return` is missing in front of it."
                yield Suspect((lines.mend(about, last, "^", "return "),))
        elif isinstance(last, ast.Return) and not last.value and has_to:
            about = "This `return` does not say what to return."
            ways = (lines.mend(about, last, "return", f"return {n}") for n in _results(function))
            yield Suspect(tuple(ways))
    if has_to and endings:
        about = f"{function.name} ends without a `return`, so it gives None."
        margin, end = " " * function.body[0].col_offset, function.end_lineno or 0
        texts = (f"{margin}return {name}" for name in _results(function))
        changes = (line_added(lines.file, lines.source, end, text) for text in texts)
        yield Suspect(tuple((Mend(about, (change,)),) for change in changes))


def _results(function: ast.FunctionDef) -> list[str]:
    """The function's own variables that it may have meant to return, the likeliest first."""
    stored = [n for n in ast.walk(function) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
    latest = [node.id for node in sorted(stored, key=lambda node: -node.lineno)]
    returned = [node.id for node in _returned_by(function) if isinstance(node, ast.Name)]
    return list(dict.fromkeys(returned + latest))[:3]


def _endings(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements after which the block ends without a `return` or a `raise`."""
    last = block[-1]
    if isinstance(last, ast.If):
        yield from _endings(last.body)
        yield from _endings(last.orelse) if last.orelse else [last]
    elif isinstance(last, (ast.Try, ast.With)):
        for inner in [last, *getattr(last, "handlers", [])]:
            yield from _endings(inner.body)
    elif isinstance(last, ast.While) and isinstance(last.test, ast.Constant):
        yield from [last] if any(isinstance(node, ast.Break) for node in ast.walk(last)) else []
    elif not isinstance(last, (ast.Return, ast.Raise)):
        yield last


def _blocks(function: ast.FunctionDef) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(function):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if block and isinstance(block, list):
                yield block


def _returned_by(function: ast.FunctionDef) -> list[ast.expr]:
    return [n.value for n in ast.walk(function) if isinstance(n, ast.Return) and n.value]


def _is_pointless(node: ast.stmt) -> bool:
    """An expression that can have no effect, as it calls nothing at its top."""
    effects = (ast.Call, ast.Yield, ast.YieldFrom)
    return isinstance(node, ast.Expr) and not isinstance(node.value, effects)


def _decorators(function: ast.FunctionDef) -> str:
    return " ".join(map(ast.unparse, function.decorator_list))


def _is_text(node: ast.Expr) -> bool:
    return isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)


def _callee(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))
