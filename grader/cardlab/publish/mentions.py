"""What a test is about, judged by the names in it and in the fixtures and helpers that it uses."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from cardlab.publish.stubs import Function

_SET_UP = re.compile(r"set_?up", re.IGNORECASE)


@dataclass(frozen=True)
class Mentions:
    names: Sequence[str]  # Of variables, attributes and modules. A test's own last name is first.
    texts: Sequence[str]

    def quotes(self, file: str) -> bool:
        """Whether a text names the file or its module, as a test does to run a script."""
        path = re.compile(rf"(^|[\s/\\]){re.escape(file)}($|\s)")
        return any(text == file.removesuffix(".py") or path.search(text) for text in self.texts)

    def file_among(self, files: Sequence[str], uses: Mapping[str, Collection[str]]) -> str:
        """The file under test. Where one file is built on another, that is the outer one."""
        found = [file for file in files if self.quotes(file)]
        found += [f"{name}.py" for name in self.names if f"{name}.py" in files]
        outer = [file for file in found if not any(file in uses.get(each, ()) for each in found)]
        return (outer or found or files)[0]


def mentions_in(nodes: Iterable[ast.AST]) -> Mentions:
    names, texts = [], []
    for root in nodes:
        for node in sorted(ast.walk(root), key=_end_of, reverse=True):
            match node:
                case ast.Name(name) | ast.Attribute(_, name) | ast.arg(name) | ast.alias(name):
                    names.append(name)
                case ast.ImportFrom(str(name)):
                    names.append(name)
                case ast.Constant(str(text)):
                    texts.append(text)
    return Mentions(list(dict.fromkeys(names)), texts)


def mentions_of(path: Sequence[str], module: ast.Module, *helpers: ast.Module) -> Mentions:
    """What one test mentions, itself or through what it uses.

    `path` holds the names of the test's classes and of its function.
    """
    known: dict[str, ast.AST] = {}
    for each in [*helpers, module]:
        known |= _definitions(each.body)
    for name in path[:-1]:
        if isinstance(owner := known.get(name), ast.ClassDef):
            for base in mentions_in(owner.bases).names:
                known |= _definitions(getattr(known.get(base), "body", []))
            known |= _definitions(owner.body)
    reached = [known.pop(path[-1], module)]
    reached += [known.pop(name) for name in list(known) if _always_runs(name, known[name])]
    for node in reached:  # The list grows as names are followed.
        reached += [known.pop(name) for name in mentions_in([node]).names if name in known]
    return mentions_in(reached)


def _end_of(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "end_lineno", 0) or 0, getattr(node, "end_col_offset", 0) or 0


def _always_runs(name: str, node: ast.AST) -> bool:
    decorators = " ".join(map(ast.unparse, getattr(node, "decorator_list", [])))
    return name.endswith("*") or bool(_SET_UP.match(name)) or "autouse" in decorators


def _definitions(body: Sequence[ast.stmt]) -> Iterator[tuple[str, ast.AST]]:
    for node in body:
        if isinstance(node, Function | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign):
            yield from ((name, node.value) for name in mentions_in(node.targets).names)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            source = getattr(node, "module", None) or ""
            for alias in node.names:
                name = f"{source}.*" if alias.name == "*" else alias.asname or alias.name
                yield name, ast.Tuple([ast.Name(source), ast.Name(alias.name)])
