"""Where the statements and functions of a file lie. Python reports only bare line numbers."""

from __future__ import annotations

import ast
import sys
from functools import lru_cache
from typing import NamedTuple

from .. import outline
from ..compiling import parse

_MAX_CODE = 200
_CHANGE_NOTHING = ("sorted", "reversed", "list", "tuple", "str", "lower", "upper", "strip")
_MAY_GO_UNREPORTED = (ast.Continue, ast.Break, ast.Pass)  # Python 3.9 can jump straight past these.


class Statement(NamedTuple):
    """A simple statement, or the heading of a block, which may take several lines."""

    first: int
    last: int
    column: int = 0
    keyword: str = ""  # "if", "while" or "for", for a statement that chooses what runs next.
    body: range = range(0)  # The lines that run if it chooses them.
    returns_at_once: bool = False  # Whether it is written `if ...: return ...`, on one line.
    is_wasted: bool = False  # Whether it only works out a value, which it does not keep.


class Layout:
    def __init__(self, source: str) -> None:
        self._code = outline.code_lines(source)
        self._statements: dict[int, Statement] = {}
        self.functions: dict[int, tuple[str, int]] = {}  # By first line: its name and `def` line.
        self._read(parse("", source), "")

    def statement_at(self, line: int) -> Statement:
        return self._statements.get(line) or Statement(line, line)

    def code_of(self, statement: Statement) -> str:
        """The statement on one line, without comments."""
        lines = self._code[statement.first - 1 : statement.last]
        code = " ".join(line.strip().removesuffix("\\") for line in lines).strip()
        return code if len(code) <= _MAX_CODE else f"{code[:_MAX_CODE]} ..."

    def _read(self, parent: ast.AST, prefix: str) -> None:
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.expr):
                continue
            if isinstance(node, ast.stmt):
                statement = _statement(node)
                for line in range(statement.first, statement.last + 1):
                    self._statements.setdefault(line, statement)
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                first = min(each.lineno for each in [node, *node.decorator_list])
                self.functions[first] = prefix + node.name, node.lineno
                self._read(node, f"{prefix}{node.name}.")
            else:
                self._read(node, prefix)


@lru_cache(maxsize=32)
def layout_of(source: str) -> Layout:
    return Layout(source)


def _statement(node: ast.stmt) -> Statement:
    first, column = node.lineno, node.col_offset
    if isinstance(node, ast.Expr) and _only_gives_a_value(node.value):
        return Statement(first, node.end_lineno or first, column, is_wasted=True)
    if not isinstance(node, (ast.If, ast.While, ast.For)):
        is_block = hasattr(node, "body") or hasattr(node, "cases")
        return Statement(first, first if is_block else node.end_lineno or first, column)
    heading = node.iter if isinstance(node, ast.For) else node.test
    last, first_of_body = heading.end_lineno or first, node.body[0]
    if sys.version_info < (3, 10) and isinstance(first_of_body, _MAY_GO_UNREPORTED):
        return Statement(first, last, column)
    body = range(first_of_body.lineno, (node.body[-1].end_lineno or 0) + 1)
    returns_at_once = isinstance(first_of_body, ast.Return) and body.start <= last
    return Statement(first, last, column, type(node).__name__.lower(), body, returns_at_once)


def _only_gives_a_value(node: ast.expr) -> bool:
    if isinstance(node, ast.Call):
        return ast.unparse(node.func).rpartition(".")[2] in _CHANGE_NOTHING
    return isinstance(node, (ast.Compare, ast.BinOp, ast.Attribute, ast.Subscript, ast.Name))
