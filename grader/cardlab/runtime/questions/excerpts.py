"""The lines that a reader needs: the functions that ran, and the definitions that those use."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from .. import outline
from ..compiling import parse
from ..program import Program
from .values import CannotAsk

Place = tuple[str, int]  # A file, and the line of a `def`. Line 0 stands for a script's own lines.

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_METHODS = {*dir(list), *dir(dict), *dir(set)}
_FROM_OUTSIDE = re.compile(r"\b(input|open|random|rand\w+|choice|secrets|time|datetime|environ)\b")


class _File:
    def __init__(self, source: str) -> None:
        self.tree, self.code = parse("", source), outline.code_lines(source)
        self.lines = source.split("\n")
        # By the line of its `def`: each function that is not inside another, and its class.
        self.functions: dict[int, tuple[ast.FunctionDef, ast.ClassDef | None]] = {}
        self.makers: dict[str, list[ast.stmt]] = {}  # The top-level statements that set each name.
        for node in self.tree.body:
            owner = node if isinstance(node, ast.ClassDef) else None
            for each in owner.body if owner else [node]:
                if isinstance(each, ast.FunctionDef):
                    self.functions[each.lineno] = each, owner
            if not outline.MAIN_GUARD.match(self.code[node.lineno - 1]):
                for name in set(_names_set(node)):
                    self.makers.setdefault(name, []).append(node)
        self.rebound = set(re.findall(r"\w+", " ".join(re.findall(r"\bglobal .*", source))))


_file = lru_cache(maxsize=32)(_File)


@lru_cache(maxsize=32)
def _top_level_words(source: str) -> set[str]:
    """These tell which files are worth parsing, in the search for a name."""
    return set(re.findall(r"\w+", " ".join(re.findall(r"\n(\w[\w ,]*)", f"\n{source}"))))


class Excerpts:
    def __init__(self, program: Program) -> None:
        self._sources = program.sources
        self._modules = {
            part for file in (*program.sources, *program.given) for part in re.split("[/.]", file)
        }
        self._needs: dict[tuple[str, ast.AST], tuple[list[int], list[tuple[str, ast.AST]]]] = {}

    def function_at(self, file: str, line: int) -> ast.FunctionDef | ast.Module | None:
        """None for a function inside another."""
        parsed = _file(self._sources[file])
        return parsed.functions.get(line, [None])[0] if line else parsed.tree

    def shown(self, places: Collection[Place], classes: Iterable[str]) -> dict[str, list[int]]:
        """`classes` are those of the arguments."""
        waiting: list[tuple[str, ast.AST]] = []
        for file, line in places:
            parsed = _file(self._sources[file])
            if not line:
                waiting.append((file, parsed.tree))
            elif line in parsed.functions:
                waiting += [(file, node) for node in parsed.functions[line] if node]
        for name in classes:
            waiting += self._makers(name, "")
        lines: dict[str, set[int]] = {}
        for file, node in waiting:  # The list grows as definitions turn up.
            if (file, node) not in self._needs:
                self._needs[file, node] = self._lines_and_needs(file, node)
            own, needs = self._needs[file, node]
            lines.setdefault(file, set()).update(own)
            waiting += [each for each in needs if each not in waiting]
        if any(line and line not in lines.get(file, ()) for file, line in places):
            raise CannotAsk
        return {file: sorted(numbers) for file, numbers in lines.items()}

    def _lines_and_needs(
        self, file: str, node: ast.AST
    ) -> tuple[list[int], list[tuple[str, ast.AST]]]:
        parsed = _file(self._sources[file])
        parts, numbers = _parts_and_lines(node)
        inner = [each for part in parts for each in ast.walk(part)]
        remarks = {n for each in inner if _is_remark(each) for n in _extent(each)}
        numbers = [n for n in numbers if n not in remarks]
        if any(re.search("'''|\"\"\"", parsed.lines[n - 1]) for n in numbers):
            raise CannotAsk  # Blank lines are left out, and those of a long string matter.
        is_constant = not isinstance(node, (ast.Module, ast.FunctionDef, *_IMPORTS))
        if is_constant and any(_FROM_OUTSIDE.search(parsed.code[n - 1]) for n in numbers):
            raise CannotAsk
        names = {each.id for each in inner if isinstance(each, ast.Name)}
        if names & parsed.rebound:
            raise CannotAsk  # Its value depends on the calls that came before.
        if isinstance(node, ast.FunctionDef):
            names -= {each.arg for each in inner if isinstance(each, ast.arg)}
            names -= {each.id for each in inner if isinstance(each, ast.Name) and _is_set(each)}
        for each in inner:
            if isinstance(each, ast.Attribute) and getattr(each.value, "id", "") in self._modules:
                names.add(each.attr)
        needs = [
            (other, maker)
            for name in sorted(names)
            for other, maker in self._makers(name, file)
            # A function is shown if it ran, or if it may have made a constant's value.
            if is_constant or not isinstance(maker, ast.FunctionDef)
        ]
        if isinstance(node, ast.Module):  # A script's own statements are all shown already.
            needs = [(f, each) for f, each in needs if f != file or isinstance(each, ast.ClassDef)]
        return [n for n in numbers if parsed.code[n - 1]], needs

    def _makers(self, name: str, file: str) -> list[tuple[str, ast.AST]]:
        """The statements that give the name its value: in this file, or else in the others."""
        own = _file(self._sources[file]).makers.get(name, []) if file else []
        found: list[tuple[str, ast.AST]] = [(file, each) for each in own if self._tells(each)]
        if all(isinstance(each, _IMPORTS) for each in own):
            renamed = [a.name for n in own for a in getattr(n, "names", ()) if a.asname == name]
            name = renamed[0] if renamed else name
            for other, source in self._sources.items():
                if other != file and name in _top_level_words(source):
                    try:
                        makers = _file(source).makers.get(name, [])
                    except SyntaxError:
                        continue
                    if makers and name in _file(source).rebound:
                        raise CannotAsk
                    found += [(other, each) for each in makers if not isinstance(each, _IMPORTS)]
        return [each for each in found if not _has_only_methods(each[1])]

    def _tells(self, node: ast.stmt) -> bool:
        """A plain import of a module, or from the program's own, tells a reader nothing."""
        if not isinstance(node, _IMPORTS) or any(alias.asname for alias in node.names):
            return True
        return isinstance(node, ast.ImportFrom) and not (
            node.level or str(node.module).partition(".")[0] in self._modules
        )


def _parts_and_lines(node: ast.AST) -> tuple[list[ast.AST], list[int]]:
    """A class or a script is shown without its functions."""
    if not isinstance(node, (ast.ClassDef, ast.Module)):
        return [node], list(_extent(node))
    body: list[ast.AST] = [
        each for each in node.body if not isinstance(each, ast.FunctionDef) and not _is_remark(each)
    ]
    numbers = [n for each in body for n in _extent(each)]
    if isinstance(node, ast.Module):
        return body, numbers
    heading = range(_extent(node).start, max(_extent(node.body[0]).start, node.lineno + 1))
    return [*node.decorator_list, *node.bases, *body], [*heading, *numbers]


def _has_only_methods(node: ast.AST) -> bool:
    """Such a class is shown only as the heading of a method that ran."""
    if not isinstance(node, ast.ClassDef) or node.decorator_list:
        return False
    return all(isinstance(each, (ast.Name, ast.Pass)) for each in _parts_and_lines(node)[0])


def _extent(node: ast.AST) -> range:
    first = min(vars(each)["lineno"] for each in [node, *getattr(node, "decorator_list", ())])
    return range(first, vars(node)["end_lineno"] + 1)


def _is_remark(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _is_set(node: ast.Name | ast.Subscript | ast.Attribute) -> bool:
    return not isinstance(node.ctx, ast.Load)


def _names_set(statement: ast.stmt) -> Iterator[str]:
    """The names that a top-level statement binds, or whose values it may alter."""
    if isinstance(statement, _DEFINITIONS):
        yield statement.name
        return
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            yield node.asname or node.name
        elif isinstance(node, ast.Name) and _is_set(node):
            yield node.id
        elif isinstance(node, (ast.Subscript, ast.Attribute)) and _is_set(node):
            yield getattr(node.value, "id", "")
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            method = node.value.func
            if isinstance(method, ast.Attribute) and method.attr in _METHODS:
                yield getattr(method.value, "id", "")
