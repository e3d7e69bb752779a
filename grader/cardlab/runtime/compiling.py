"""Compiles a module one top-level statement at a time, so that each can fail on its own."""

from __future__ import annotations
import __future__

import ast
import warnings
from collections.abc import Iterator
from types import CodeType

SCRIPT = "<script>"  # In place of "<module>", it names the frame of a file that is run whole.
Statement = tuple[int, int, list[str], CodeType]  # first line, last line, names bound, code

# From Python 3.14 on, a method's annotation may name its own class. This flag allows it before.
_FLAGS = __future__.annotations.compiler_flag


def parse(file: str, source: str) -> ast.Module:
    """The file's syntax tree. Whatever keeps Python from reading it is a SyntaxError."""
    if "\0" in source:  # Python's own error for this names no file
        line = source.count("\n", 0, source.index("\0")) + 1
        raise SyntaxError("the file holds null bytes", (file, line, 1, ""))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source, file)


def statements(file: str, tree: ast.Module) -> list[Statement]:
    return [
        (
            node.lineno,
            node.end_lineno or node.lineno,
            _names_bound(node),
            compile(ast.Module([node], []), file, "exec", _FLAGS, dont_inherit=True),
        )
        for node in _split(tree)
    ]


def whole(file: str, tree: ast.Module) -> CodeType:
    code: CodeType = compile(tree, file, "exec", _FLAGS, dont_inherit=True)
    return code.replace(co_name=SCRIPT)


def _split(module: ast.Module) -> Iterator[ast.stmt]:
    for node in module.body:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([name]), node) for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in node.names:
                yield ast.copy_location(ast.ImportFrom(node.module, [name], node.level), node)
        elif not _calls_main(node):
            yield node


def _calls_main(node: ast.stmt) -> bool:
    """Such a call has only lost its guard. It would play whole games at every import."""
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
        return False
    return ast.unparse(node.value.func).rpartition(".")[2] == "main"


def _names_bound(node: ast.stmt) -> list[str]:
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return [name.asname or name.name.partition(".")[0] for name in node.names]
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return [node.name]
    targets = [node.target] if isinstance(node, ast.AnnAssign) else getattr(node, "targets", [])
    return [target.id for target in targets if isinstance(target, ast.Name)]
