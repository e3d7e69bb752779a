"""Compiles a module one top-level statement at a time, so that each can fail on its own."""

import __future__

import ast
import marshal
from collections.abc import Iterator
from types import CodeType

Statement = tuple[int, int, list[str], CodeType]  # first line, last line, names bound, code

# From Python 3.14 on, a method's annotation may name its own class. This allows it before.
_FLAGS = __future__.annotations.compiler_flag


def statements(file: str, source: str) -> list[Statement]:
    return [
        (
            node.lineno,
            node.end_lineno or node.lineno,
            _names_bound(node),
            compile(ast.Module([node], []), file, "exec", _FLAGS, dont_inherit=True),
        )
        for node in _split(ast.parse(source, file))
    ]


def packed(file: str, source: str) -> str:
    """Kit code, as it is sent to the children that run student code: without its source."""
    return marshal.dumps(statements(file, source)).hex()


def unpacked(code: str) -> list[Statement]:
    return list(marshal.loads(bytes.fromhex(code)))


def _split(module: ast.Module) -> Iterator[ast.stmt]:
    for node in module.body:
        match node:
            case ast.Import(names):
                yield from (ast.copy_location(ast.Import([name]), node) for name in names)
            case ast.ImportFrom(source, names, level):
                for name in names:
                    yield ast.copy_location(ast.ImportFrom(source, [name], level), node)
            case ast.Expr(ast.Call(ast.Name("main") | ast.Attribute(_, "main"))):
                pass  # only the guard is missing; it would play whole games at every import
            case _:
                yield node


def _names_bound(node: ast.stmt) -> list[str]:
    match node:
        case ast.Import([name]) | ast.ImportFrom(_, [name]):
            return [name.asname or name.name.partition(".")[0]]
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.AnnAssign(ast.Name(name)):
            return [name]
        case ast.Assign(targets):
            return [target.id for target in targets if isinstance(target, ast.Name)]
    return []
