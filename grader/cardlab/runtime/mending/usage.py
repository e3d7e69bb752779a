"""Where a program defines each name, and where it uses one."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple


class Spot(NamedTuple):
    """Where a name stands. It is the first such word from this column on."""

    file: str
    line: int
    column: int


Spots = defaultdict[str, list[Spot]]  # by name


class Scope:
    """A module, a class or a function."""

    def __init__(self, node: ast.AST, outer: Scope | None) -> None:
        self.node, self.outer = node, outer
        self.bound: Spots = defaultdict(list)
        self.read: Spots = defaultdict(list)
        self.assigned: list[tuple[str, Spot]] = []  # with a plain `=`

    def chain(self) -> Iterator[Scope]:
        """This scope, and those around it whose names it can see."""
        yield self
        outer = self.outer
        while outer:
            if not isinstance(outer.node, ast.ClassDef):
                yield outer
            outer = outer.outer

    def method(self) -> Scope | None:
        """The method in which this scope lies."""
        if self.outer and isinstance(self.outer.node, ast.ClassDef):
            return self if isinstance(self.node, ast.FunctionDef) else None
        return self.outer.method() if self.outer else None


class Usage(ast.NodeVisitor):
    """Where one file defines and uses each name and each member."""

    def __init__(self, file: str, tree: ast.Module) -> None:
        self.file, self.tree = file, tree
        self.top = self._scope = Scope(tree, None)
        self.scopes = [self.top]
        self.members: Spots = defaultdict(list)  # `self.size = ...`, and what a class defines
        self.members_read: Spots = defaultdict(list)
        self.keywords: Spots = defaultdict(list)  # of calls
        self.imports: list[ast.Import | ast.ImportFrom] = []
        self.around: dict[Spot, ast.AST] = {}  # what each name is part of, or each member is of
        for node in ast.walk(tree):
            names = (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.Name))
            self.around.update((self.spot(name), node) for name in names)
        self.visit(tree)

    def spot(self, node: ast.AST) -> Spot:
        return Spot(self.file, getattr(node, "lineno", 1), getattr(node, "col_offset", 0))

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Store):
            self._bind(node.id, node)
        else:
            self._scope.read[node.id].append(self.spot(node))

    def visit_Assign(self, node: ast.Assign) -> None:
        for part in (part for target in node.targets for part in ast.walk(target)):
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                self._scope.assigned.append((part.id, self.spot(part)))
        self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if isinstance(node.target, ast.Name):
            self._scope.assigned.append((node.target.id, self.spot(node.target)))
        self.generic_visit(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        """`turns += 1` needs the name to exist already, so it counts as a use."""
        if isinstance(node.target, ast.Name):
            self._scope.read[node.target.id].append(self.spot(node.target))
        elif isinstance(node.target, ast.Attribute):
            self.visit_Attribute(node.target, is_read=True)
        else:
            self.visit(node.target)
        self.visit(node.value)

    def visit_Attribute(self, node: ast.Attribute, is_read: bool = False) -> None:
        spots = self.members_read if is_read or isinstance(node.ctx, ast.Load) else self.members
        column = (node.end_col_offset or 0) - len(node.attr.encode())
        spot = Spot(self.file, node.end_lineno or 1, column)
        spots[node.attr].append(spot)
        self.around[spot] = node.value
        self.visit(node.value)

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.ClassDef | ast.Lambda) -> None:
        if not isinstance(node, ast.Lambda):
            self._bind(node.name, node)
        outer = self._scope
        self._scope = Scope(node, outer)
        self.scopes.append(self._scope)
        self.generic_visit(node)
        self._scope = outer

    visit_ClassDef = visit_Lambda = visit_FunctionDef

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> None:
        self.imports.append(node)
        for name in node.names:  # Python 3.9 does not say where each of them stands
            where = name if hasattr(name, "lineno") else node
            self._bind(name.asname or name.name.partition(".")[0], where)

    visit_ImportFrom = visit_Import

    def visit_Global(self, node: ast.Global) -> None:
        for name in node.names:
            self.top.bound[name].append(self.spot(node))

    def visit_keyword(self, node: ast.keyword) -> None:
        self.keywords[node.arg or ""].append(self.spot(node))
        self.visit(node.value)

    def generic_visit(self, node: ast.AST) -> None:
        # A parameter, `except ... as error`, and a name in a `case` pattern.
        if type(node).__name__ in ("arg", "ExceptHandler", "MatchAs", "MatchStar"):
            self._bind(getattr(node, "arg", None) or getattr(node, "name", None) or "", node)
        super().generic_visit(node)

    def _bind(self, name: str, node: ast.AST) -> None:
        self._scope.bound[name].append(self.spot(node))
        if isinstance(self._scope.node, ast.ClassDef):
            self.members[name].append(self.spot(node))
