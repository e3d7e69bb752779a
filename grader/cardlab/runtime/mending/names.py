"""Mends for names: misspelt where they are used or defined, not imported, or lacking `self.`."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice

from .. import outline
from ..imports import library_names
from ..program import Program
from . import vocabulary
from .mend import Change, Mend, Suspect, line_added
from .spelling import near
from .usage import Scope, Spot, Spots, Usage

_MOST_WAYS = 5


class NameSlips:
    def __init__(self, program: Program, trees: Mapping[str, ast.Module]) -> None:
        """`trees` are those of the student's readable files, and of the files that are given."""
        self._program = program
        self._all = {file: Usage(file, tree) for file, tree in trees.items()}
        self._own = [usage for usage in self._all.values() if usage.file in program.sources]
        self._members = _merged(usage.members for usage in self._all.values())
        self._members_read = _merged(usage.members_read for usage in self._own)
        self._names_read = _merged(scope.read for usage in self._own for scope in usage.scopes)
        self._asked = {file: _defined_in(stub) for file, stub in program.starter.items()}

    def suspects(self) -> Iterator[Suspect]:
        for usage in self._own:
            yield from self._definitions(usage)
            yield from self._imports(usage)
            yield from self._undefined(usage)
        yield from self._unknown_members()
        for usage in self._own:
            yield from self._lost_values(usage)
            yield from self._keywords(usage)

    def _definitions(self, usage: Usage) -> Iterator[Suspect]:
        """A function or class that is nearly one which the handout, Python or pytest asks for."""
        source, asked = self._program.sources[usage.file], self._asked.get(usage.file, [])
        written = _defined_in(source, stubs_too=False)
        for scope in usage.scopes[1:]:
            name, is_method = getattr(scope.node, "name", ""), scope.method() is scope
            if is_method and _lacks_self(scope.node):
                yield _suspect([self._self_added(usage, scope.node)], name, certain=True)
            if not name or name in chain(vocabulary.SPECIAL_METHODS, *self._asked.values()):
                continue
            wanted = list(asked)
            if name not in self._names_read and name not in self._members_read:
                wanted += (
                    [*vocabulary.SPECIAL_METHODS, *self._members]
                    if is_method
                    else self._members_read
                )
                start, *rest = name.partition("_")
                wanted += ["".join(["test", *rest])] if near(start, ["test"]) else []
            siblings = scope.outer.bound if is_method and scope.outer else ()
            spots = [usage.spot(scope.node), *self._uses_of(name)]
            for meant in near(name, (each for each in wanted if each not in [*written, *siblings]))[
                :1
            ]:
                yield _suspect([self._respelt(name, meant, spots)], meant)

    def _imports(self, usage: Usage) -> Iterator[Suspect]:
        modules = [file.removesuffix(".py").partition("/")[0] for file in self._files()]
        known = {*modules, *library_names(), "pytest", *self._program.aliases}
        for node in usage.imports:
            spot = usage.spot(node)
            module = node.names[0].name if isinstance(node, ast.Import) else node.module or ""
            if module and module not in known and (top := module.partition(".")[0]) not in known:
                spots = [spot, *self._names_read.get(top, ())]
                choices = near(top, [*modules, *vocabulary.COMMON_MODULES, "pytest"])
                yield _suspect((self._respelt(top, meant, spots) for meant in choices), top, True)
            elif isinstance(node, ast.ImportFrom) and (offered := self._offered_by(module)):
                for name in (each.name for each in node.names if each.name not in [*offered, "*"]):
                    yield _suspect(self._imported_name(usage, name, offered), name, certain=True)

    def _imported_name(self, usage: Usage, name: str, offered: list[str]) -> Iterator[Mend]:
        for meant in near(name, offered):
            homes = [each.top.bound[meant] for each in self._own if meant in each.top.bound]
            if homes and not self._uses_of(meant):
                yield self._respelt(meant, name, homes[0])
            bound = [spot for scope in usage.scopes for spot in scope.bound.get(name, ())]
            read = [spot for spot in self._names_read.get(name, ()) if spot.file == usage.file]
            yield self._respelt(name, meant, bound + read)

    def _undefined(self, usage: Usage) -> Iterator[Suspect]:
        starred = [n for n in usage.imports if isinstance(n, ast.ImportFrom) and "*" in _names(n)]
        given = vocabulary.BUILT_IN.union(*(self._offered_by(n.module or "") for n in starred))
        missing: dict[str, list[Scope]] = defaultdict(list)
        for scope in usage.scopes:
            for name in scope.read:
                if name not in given and not any(name in each.bound for each in scope.chain()):
                    missing[name].append(scope)
        for name, scopes in missing.items():
            yield _suspect(self._defining(usage, name, scopes), name, certain=True)

    def _defining(self, usage: Usage, name: str, scopes: list[Scope]) -> Iterator[Mend]:
        spots = [spot for scope in scopes for spot in scope.read[name]]
        visible = _merged(each.bound for each in scopes[0].chain())
        starter = self._program.starter.get(usage.file, "")
        in_starter = re.findall(r"\w+", " ".join(re.findall(r"def .*", starter)))  # spelt rightly
        for each in scopes[0].chain():
            inner = [other for other in usage.scopes if each in other.chain()]
            for unused in near(
                name, (n for n in each.bound if all(n not in s.read for s in inner))
            ):
                if unused not in chain(in_starter, *self._asked.values()):
                    yield self._respelt(unused, name, each.bound[unused])
        if name in self._members and all(scope.method() for scope in scopes):
            yield self._self_put_before(name, spots)
        yield from self._importing(usage, name)
        for other, spot in scopes[0].assigned:  # as in `Basket = Basket()`
            if near(name, [other]) and any(
                read.line == spot.line for read in scopes[0].read.get(other, ())
            ):
                yield self._respelt(other, name, [spot])
        texts = self._program.sources[usage.file] + starter
        if f'"{name}"' in texts or f"'{name}'" in texts:
            about = f"`{name}` is text here, so it needs quotes."
            yield Mend(about, self._replacing(name, f'"{name}"', spots))
        for meant in near(name, [*visible, *sorted(vocabulary.BUILT_IN), *vocabulary.KEYWORDS]):
            yield self._respelt(name, meant, spots)
        if name in ("null", "this"):
            yield self._respelt(name, "None" if name == "null" else "self", spots)

    def _importing(self, usage: Usage, name: str) -> Iterator[Mend]:
        source = self._program.sources[usage.file]
        homes = [
            each.file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            for each in self._all.values()
            if each is not usage
            and name in each.top.bound
            and not any(name in _names(node) for node in each.imports)
        ]
        is_module = name in library_names() or name == "pytest" or f"{name}.py" in self._files()
        lines = [f"import {name}"] if is_module and re.search(rf"\b{name}\.", source) else []
        homes += [each for each in vocabulary.COMMON_MODULES if name in vocabulary.names_in(each)]
        opening = [*filter(_opens_a_file, usage.tree.body[:2])][-1:]  # docstring, __future__
        after = (opening[0].end_lineno or 0) if opening else 0
        for line in lines + [f"from {home} import {name}" for home in homes[:2]]:
            yield Mend(f"`{name}` is not imported.", (line_added(usage.file, source, after, line),))

    def _unknown_members(self) -> Iterator[Suspect]:
        imported = {
            name for usage in self._own for node in usage.imports for name in _modules(node)
        }
        whole = (n for usage in self._own for n in usage.imports if isinstance(n, ast.Import))
        top_level = [name for node in whole for name in self._offered_by(node.names[0].name)]
        known = dict.fromkeys(
            [*self._members, *top_level, *vocabulary.members(frozenset(imported))]
        )
        unread = [
            name
            for name, spots in self._members.items()
            if name
            not in chain(self._members_read, vocabulary.SPECIAL_METHODS, *self._asked.values())
            and all(spot.file in self._program.sources for spot in spots)
        ]
        for name, spots in self._members_read.items():
            if name not in known:
                alike = [each for each in known if name[0] == "_" or each[:2] != "__"]
                ways = [self._respelt(old, name, self._members[old]) for old in near(name, unread)]
                ways += [self._respelt(name, meant, spots) for meant in near(name, alike)]
                yield _suspect(ways, name)
        for name in unread:
            choices = near(name, (each for each in self._members_read if each in known))
            yield _suspect(self._respelt(name, meant, self._members[name]) for meant in choices)

    def _lost_values(self, usage: Usage) -> Iterator[Suspect]:
        """A function stores a value under a name that it never looks at again."""
        for scope in (scope for scope in usage.scopes if isinstance(scope.node, ast.FunctionDef)):
            read = _merged(each.read for each in usage.scopes if scope in each.chain())
            for name, spot in scope.assigned:
                ways = []
                is_read_later = any(other.line > spot.line for other in read.get(name, ()))
                if scope.method() and name in self._members_read and not is_read_later:
                    ways.append(self._self_put_before(name, [spot]))
                if name not in read and not name.startswith("_"):
                    ways += [self._respelt(name, meant, [spot]) for meant in near(name, read)]
                yield _suspect(ways, name)
            for name in (
                each for each in scope.bound if each not in read
            ):  # as with `Item` for the parameter `item`
                others = (each for each in read if each.lower() == name.lower())
                yield _suspect(self._respelt(other, name, read[other]) for other in others)

    def _keywords(self, usage: Usage) -> Iterator[Suspect]:
        bound = (scope.bound for each in self._own for scope in each.scopes[1:])
        known = [*_merged(bound), *vocabulary.PARAMETERS]
        for name, spots in usage.keywords.items():
            if len(name) > 1 and name not in known:
                yield _suspect(self._respelt(name, meant, spots) for meant in near(name, known))

    def _files(self) -> list[str]:
        return [*self._program.sources, *self._program.given, *self._program.starter]

    def _offered_by(self, module: str) -> list[str]:
        path = self._program.aliases.get(module, module).replace(".", "/")
        usage = self._all.get(f"{path}.py") or self._all.get(f"{path}/__init__.py")
        return list(usage.top.bound) if usage else vocabulary.names_in(module)

    def _uses_of(self, name: str) -> list[Spot]:
        imported = [
            spot
            for usage in self._own
            if any(name in _names(node) for node in usage.imports)
            for scope in usage.scopes
            for spot in scope.bound.get(name, ())
        ]
        return [*self._names_read.get(name, ()), *self._members_read.get(name, ()), *imported]

    def _respelt(self, name: str, meant: str, spots: Iterable[Spot]) -> Mend:
        return Mend(f"`{name}` should be spelt `{meant}`.", self._replacing(name, meant, spots))

    def _self_put_before(self, name: str, spots: Iterable[Spot]) -> Mend:
        about = f"`{name}` belongs to the object, so it needs `self.` in front."
        return Mend(about, self._replacing(name, f"self.{name}", spots))

    def _self_added(self, usage: Usage, method: ast.AST) -> Mend:
        number = usage.spot(method).line
        line = self._program.sources[usage.file].split("\n")[number - 1]
        mended = line.replace("(", "(self, ", 1).replace("(self, )", "(self)")
        about = "`self` is missing. It is the first parameter of every method."
        return Mend(about, (Change(usage.file, number, line, mended),))

    def _replacing(self, name: str, text: str, spots: Iterable[Spot]) -> tuple[Change, ...]:
        spots, word = list(dict.fromkeys(spots)), re.compile(rf"\b{re.escape(name)}\b")
        changes = []
        for file, number in dict.fromkeys(spot[:2] for spot in spots):
            before = after = self._program.sources[file].split("\n")[number - 1]
            for column in sorted(
                (s.column for s in spots if s[:2] == (file, number)), reverse=True
            ):
                start = len(before.encode()[:column].decode(errors="ignore"))
                # Before Python 3.12, the column of a name in an f-string can be wrong.
                if found := word.search(after, start) or word.search(after):
                    after = after[: found.start()] + text + after[found.end() :]
            changes.append(Change(file, number, before, after))
        return tuple(changes)


def _suspect(mends: Iterable[Mend], name: str = "", certain: bool = False) -> Suspect:
    return Suspect(tuple((mend,) for mend in islice(mends, _MOST_WAYS)), name, certain)


def _merged(tables: Iterable[Spots]) -> Spots:
    merged: Spots = defaultdict(list)
    for table in tables:
        for name, spots in table.items():
            merged[name] += spots
    return merged


def _defined_in(source: str, stubs_too: bool = True) -> list[str]:
    found = [d for d in outline.definitions(source) if stubs_too or not outline.is_stub(source, d)]
    return [definition.name.rpartition(".")[2] for definition in found]


def _names(node: ast.Import | ast.ImportFrom) -> list[str]:
    return [name.name for name in node.names]


def _modules(node: ast.Import | ast.ImportFrom) -> list[str]:
    return _names(node) if isinstance(node, ast.Import) else [node.module or ""]


def _lacks_self(method: ast.AST) -> bool:
    """Any name will do for the first parameter, so long as the method does not use `self`."""
    assert isinstance(method, ast.FunctionDef)
    parameters = [each.arg for each in [*method.args.posonlyargs, *method.args.args]]
    if "staticmethod" in map(ast.unparse, method.decorator_list) or "self" in parameters:
        return False
    uses_self = any(getattr(node, "id", "") == "self" for node in ast.walk(method))
    return not near("self", parameters[:1]) and (uses_self or not parameters)


def _opens_a_file(node: ast.stmt) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or getattr(node, "module", "") == "__future__"
