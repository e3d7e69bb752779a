"""Mends for statements that parse but lose their value: a missing `return`, or `==` for `=`."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping

from .. import outline
from ..program import Program
from .editing import replacing
from .mend import Change, Mend, Suspect
from .usage import Spot

_GIVE_A_VALUE = (
    *("int", "str", "len", "hash", "bool", "list", "tuple", "sorted", "min", "max", "sum", "any"),
    *("all", "next", "isinstance", "join", "format", "lower", "strip", "get", "index", "pop"),
    "popleft",
)
_NO_RETURN = "A value is worked out, but `return` is missing."


def statement_suspects(program: Program, trees: Mapping[str, ast.Module]) -> Iterator[Suspect]:
    functions = [n for t in trees.values() for n in ast.walk(t) if isinstance(n, ast.FunctionDef)]
    giving = {*_GIVE_A_VALUE, *(each.name for each in functions if _returned_by(each))}
    for file, tree in trees.items():
        source, stub = program.sources[file], program.starter.get(file, "")
        for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
            definition = outline.definition_at(source, function.lineno)
            name = definition.name if definition else function.name
            places = (f"{file}:{name}",)
            for mend, variable in _mistyped_assignments(function, file, program.sources):
                yield Suspect(((mend,),), variable, functions=places)
            if (result := _result_asked_for(stub, name)) is not None:
                for mend in _missing_returns(function, result, giving, file, program.sources):
                    yield Suspect(((mend,),), functions=places)


def _mistyped_assignments(
    function: ast.FunctionDef, file: str, sources: Mapping[str, str]
) -> Iterator[tuple[Mend, str]]:
    """Each mend, with the name that it gives a value."""
    endings = [block[-1] for block in _blocks(function)]
    lines = sources[file].split("\n")
    for node in (each for each in ast.walk(function) if isinstance(each, ast.stmt)):
        spot = Spot(file, node.lineno, node.col_offset)
        target = re.match(r"\s*(?:self\.)?(\w+) *(==|=[+-] )", lines[spot.line - 1])
        if not target:
            continue
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare):
            # At the end of a function, a comparison may as well have lost its `return`.
            is_a_result = node in endings and bool(_returned_by(function) or "__" in function.name)
            if len(node.value.ops) == 1 and (function.name == "__init__" or not is_a_result):
                about = "Giving a value needs a single `=`. Two of them only compare."
                yield Mend(about, replacing(sources, "==", "=", [spot])), target[1]
        elif isinstance(node, ast.Assign) and target[2] != "==":
            sign = target[2][1]
            about = "The sign comes before the `=`, as in `+=` and `-=`."
            yield Mend(about, replacing(sources, "=[+-]", f"{sign}=", [spot])), ""


def _result_asked_for(stub: str, name: str) -> str | None:
    """What the first line of the stub's docstring says to return, if it asks for a result."""
    function = outline.definition_named(stub, name)
    lines = stub.split("\n")[function.first : function.first + 1] if function else []
    found = re.match(r'\s*""".*?\b[Rr]eturns? (?!nothing|None)([^.]*)', "".join(lines))
    return found[1] if found else None


def _missing_returns(
    function: ast.FunctionDef, result: str, giving: set[str], file: str, sources: Mapping[str, str]
) -> Iterator[Mend]:
    """Mends that add a `return`. `giving` has the names of the functions that give a value."""
    last_ones = list(_endings(function.body))
    variable = _variable_meant(function, result)
    for block in _blocks(function):
        last = block[-1]
        spot = Spot(file, last.lineno, last.col_offset)
        if isinstance(last, ast.Expr):
            is_final = last in last_ones and _callee(last) in giving and not variable
            if _is_value(last) or is_final:
                yield Mend(_NO_RETURN, replacing(sources, r"(?=\S)", "return ", [spot]))
                last_ones = [each for each in last_ones if each is not last]
        elif isinstance(last, ast.Return) and not last.value and variable:
            yield Mend(_NO_RETURN, replacing(sources, "return", f"return {variable}", [spot]))
    # The new statement takes a blank line, so that every other line keeps its number.
    lines, end = [*sources[file].split("\n"), ""], function.end_lineno or 0
    if variable and function.body[-1] in last_ones and not lines[end].strip():
        text = " " * function.body[0].col_offset + f"return {variable}"
        yield Mend(_NO_RETURN, (Change(file, end + 1, lines[end], text),))


def _variable_meant(function: ast.FunctionDef, result: str) -> str | None:
    """The variable to return: one that is returned elsewhere, named by the stub, or never used."""
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    stored = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    loops = [node.target for node in ast.walk(function) if isinstance(node, ast.For)]
    stored -= {getattr(part, "id", "") for target in loops for part in ast.walk(target)}
    returned = {getattr(value, "id", "") for value in _returned_by(function)}
    unused = stored - {node.id for node in names if isinstance(node.ctx, ast.Load)}
    choices = returned or stored & set(re.findall(r"\w+", result)) or unused
    return next(iter(choices)) if len(choices) == 1 and choices != {""} else None


def _endings(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements after which the block surely can end without a `return` or a `raise`."""
    last = block[-1]
    if isinstance(last, ast.If):
        inner = [*_endings(last.body), *(_endings(last.orelse) if last.orelse else ())]
        if inner:
            yield from [*inner, last]
    elif isinstance(last, (ast.Try, ast.With)):
        for part in [last, *getattr(last, "handlers", [])]:
            yield from _endings(part.body)
    elif isinstance(last, ast.While) and isinstance(last.test, ast.Constant):
        if any(isinstance(node, ast.Break) for node in ast.walk(last)):
            yield last
    elif type(last).__name__ not in ("Return", "Raise", "Match"):
        yield last


def _blocks(function: ast.FunctionDef) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(function):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if block and isinstance(block, list):
                yield block


def _returned_by(function: ast.FunctionDef) -> list[ast.expr]:
    return [n.value for n in ast.walk(function) if isinstance(n, ast.Return) and n.value]


def _is_value(node: ast.stmt) -> bool:
    """An expression that can have no effect, and is not a remark in quotes."""
    if not isinstance(node, ast.Expr) or isinstance(node.value, (ast.Call, ast.Yield)):
        return False
    return not isinstance(getattr(node.value, "value", None), (str, type(...)))


def _callee(node: ast.stmt) -> str:
    function = getattr(getattr(node, "value", None), "func", None)
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))
