"""Mends for names: misspelt where they are used or defined, not imported, or lacking `self.`."""

from __future__ import annotations

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from .. import outline
from ..program import Program
from . import vocabulary
from .editing import importing, replacing, respelling
from .mend import Change, Mend, Suspect
from .modules import Modules, imported_from
from .spelling import is_one_slip_from, meant_by, near
from .usage import Scope, Spot, Spots, Usage

_TAKES_A_FUNCTION = re.compile(r"isinstance|map\(|key=|@|->|: ")
_OTHER_LANGUAGES = {"null": "None", "this": "self"}


class NameSlips:
    def __init__(self, program: Program, trees: Mapping[str, ast.Module]) -> None:
        """`trees` are those of the student's readable files, and of the files that are given."""
        self._program, self._sources = program, program.sources
        self._all = {file: Usage(file, tree) for file, tree in trees.items()}
        self._own = [usage for usage in self._all.values() if usage.file in program.sources]
        self._modules = Modules(program, self._all)
        self._members = _merged(usage.members for usage in self._all.values())
        self._members_read = _merged(usage.members_read for usage in self._own)
        self._names_read = _merged(scope.read for usage in self._own for scope in usage.scopes)
        stubs = "\n".join(map(outline.masked, [*program.starter.values(), *program.given.values()]))
        self._spelt_rightly = set(re.findall(r"\w+", stubs))
        # A file that cannot be read may define the members that the others use.
        unreadable = (text for file, text in program.sources.items() if file not in trees)
        self._unseen = set(re.findall(r"\w+", "\n".join(unreadable)))

    def suspects(self) -> Iterator[Suspect]:
        for usage in self._own:
            yield from self._definitions(usage)
            yield from self._imports(usage)
            for scope in usage.scopes:
                yield from self._undefined(usage, scope)
                yield from self._lost_values(usage, scope)
            yield from self._unknown_members(usage)
            yield from self._keywords(usage)

    def _definitions(self, usage: Usage) -> Iterator[Suspect]:
        """A function or class that is nearly one which the handout, Python or pytest asks for."""
        source, stub = self._sources[usage.file], self._program.starter.get(usage.file, "")
        defined = {each.name: each for each in outline.definitions(source)}
        asked = [each.name for each in outline.definitions(stub)]
        for scope in usage.scopes[1:]:
            name = getattr(scope.node, "name", "")
            owner = getattr(scope.outer and scope.outer.node, "name", "")
            prefix = f"{owner}." if owner else ""
            if scope.method() is scope and _lacks_self(scope.node, stub):
                yield from self._self_added(usage, scope.node, name)
            if not name or prefix + name in asked or name in vocabulary.SPECIAL_METHODS:
                continue
            uses = self._uses_of(name)
            wanted = [
                each.removeprefix(prefix)
                for each in asked
                if each.rpartition(".")[0] == owner
                and (each not in defined or (outline.is_stub(source, defined[each]) and not uses))
            ]
            if scope.method() is scope and not uses:
                wanted += [m for m in vocabulary.SPECIAL_METHODS if prefix + m not in defined]
            start, *rest = name.partition("_")
            if usage.file.startswith("test_") and not uses and not name.startswith("test"):
                if start.lower() == "test" or is_one_slip_from(start, "test"):
                    mend = self._respelt(name, "".join(["test", *rest]), [usage.spot(scope.node)])
                    yield Suspect(((mend,),), functions=(f"{usage.file}:",))
            elif meant := meant_by(name, wanted):
                mend = self._respelt(name, meant, [usage.spot(scope.node), *uses])
                # Python has defaults for special methods, so a misspelt one raises no error.
                own = [n for n in asked if n.startswith(prefix)] if meant == "__init__" else []
                functions = tuple(f"{usage.file}:{each}" for each in [prefix + meant, *own])
                yield Suspect(((mend,),), meant, functions=functions)

    def _imports(self, usage: Usage) -> Iterator[Suspect]:
        for node in usage.imports:
            module = imported_from(node)[0]
            names = [each.name for each in node.names if each.name != "*"]
            if module and not self._modules.exists(module):
                is_whole = isinstance(node, ast.Import)
                uses = _in_file(self._names_read[module], usage.file) if is_whole else []
                taken = self._members_of(usage, uses) if is_whole else names
                if meant := self._modules.meant_by(module, taken):
                    yield _suspect(self._respelt(module, meant, [usage.spot(node), *uses]), module)
            elif isinstance(node, ast.ImportFrom) and module != "pytest":
                offered = self._modules.names_in(module)
                for name in (each for each in names if each not in offered):
                    if meant := meant_by(name, offered):
                        yield _suspect(self._imported_name(usage, name, meant), name)

    def _imported_name(self, usage: Usage, name: str, offered: str) -> Mend:
        uses = _merged(each.bound for each in usage.scopes)[name]
        uses += _in_file(self._names_read[name], usage.file)
        homes = [spot for each in self._own for spot in each.top.bound.get(offered, ())]
        if homes and not self._uses_of(offered):
            return self._one_spelling(name, uses, offered, homes)
        return self._respelt(name, offered, uses)

    def _undefined(self, usage: Usage, scope: Scope) -> Iterator[Suspect]:
        starred = [n for n in usage.imports if any(each.name == "*" for each in n.names)]
        offered = [self._modules.names_in(imported_from(node)[0]) for node in starred]
        if not all(offered):
            return
        given = vocabulary.BUILT_IN.union(*offered)
        visible = _merged(each.bound for each in scope.chain())
        for name, spots in list(scope.read.items()):
            if name not in given and name not in visible:
                if mend := self._defining(usage, scope, name, [*visible, *sorted(given)]):
                    yield _suspect(mend, name)
            elif name in scope.bound and scope.outer and spots[0].line == scope.bound[name][0].line:
                yield from self._named_like_its_class(scope, name, [*visible, *given])

    def _named_like_its_class(self, scope: Scope, name: str, known: list[str]) -> Iterator[Suspect]:
        """`basket = Basket()`, with one of the two written as the other."""
        home, use = scope.bound[name][0], scope.read[name][0]
        line = self._sources[use.file].split("\n")[use.line - 1]
        if re.match(rf"\s*{name} = {name}\(", line):
            other = name[0].swapcase() + name[1:]
            if name[0].islower() and other in known:
                yield _suspect(self._respelt(name, other, [use]), name)
            elif name[0].isupper() and other in scope.read and other not in known:
                yield _suspect(self._respelt(name, other, [home]), name)

    def _defining(self, usage: Usage, scope: Scope, name: str, known: list[str]) -> Mend | None:
        """The mend for an undefined name. The readings with the best evidence are tried first."""
        spots, source = scope.read[name], self._sources[usage.file]
        line = source.split("\n")[spots[0].line - 1]
        if re.match(rf"\s*{name} *==", line):
            return None  # statements.py makes this `==` an `=`
        members = self._members_of(usage, spots)
        statement = self._modules.import_of(name, members, usage.file)
        if statement and (members or not statement.startswith("import ")):
            in_function = isinstance(scope.node, ast.FunctionDef)
            return importing(usage.file, source, usage.tree, statement, in_function)
        choices = [each for each in near(name, known) if self._fits(usage, each, spots)]
        is_like_a_local = any(each in scope.bound for each in choices)
        for each in [scope] if is_like_a_local else scope.chain():
            inner = [other for other in usage.scopes if each in other.chain()]
            unused = [n for n in each.bound if all(n not in other.read for other in inner)]
            if each is usage.top:
                unused = [n for n in unused if not self._uses_of(n)]
            if (other := meant_by(name, unused)) and self._fits(usage, other, spots):
                return self._one_spelling(name, spots, other, each.bound[other])
        if name in self._members and scope.method() and "self" in known:
            return self._self_put_before(name, spots)
        keywords = vocabulary.KEYWORDS if re.match(rf"\s*{name}\b *($|[-(\[#])", line) else ("not",)
        meant = _OTHER_LANGUAGES.get(name) or meant_by(name, [*choices, *keywords])
        if meant in vocabulary.BUILT_IN and vocabulary.is_in_the_library(name):
            return None  # its import may as well be missing
        if is_like_a_local and meant not in scope.bound:
            return None  # `item` may be the local `items` as well as the class `Item`
        if meant in scope.bound and _unused_parameters(usage, scope) - {meant}:
            return None  # the parameter may as well be meant, however it is spelt
        return self._respelt(name, meant, spots) if meant else self._quoted(usage, name, spots)

    def _quoted(self, usage: Usage, name: str, spots: list[Spot]) -> Mend | None:
        """A bare word that is only tested for equality, and that the stub writes in quotes."""
        tests = [getattr(usage.around.get(spot), "ops", [None])[0] for spot in spots]
        stub = self._program.starter.get(usage.file, "")
        if f'"{name}"' not in stub or not all(isinstance(t, (ast.Eq, ast.NotEq)) for t in tests):
            return None
        about = f"`{name}` is text here, so it needs quotes."
        return Mend(about, replacing(self._sources, rf"\b{name}\b", f'"{name}"', spots))

    def _fits(self, usage: Usage, name: str, spots: list[Spot]) -> bool:
        """Whether `name` fits these spots: a function is called there, and a variable is not."""
        uses = [usage.around.get(spot) for spot in spots]
        is_called = any(
            isinstance(use, ast.Call) and usage.spot(use.func) == spot
            for use, spot in zip(uses, spots)
        )
        is_variable = any(name == each for scope in usage.scopes for each, _ in scope.assigned)
        is_variable |= any(getattr(node, "arg", "") == name for node in ast.walk(usage.tree))
        if is_called:
            return not is_variable or name[:1].isupper()
        is_function = name.islower() and callable(getattr(builtins, name, None))
        is_function |= f"def {name}(" in self._sources[usage.file]
        lines = self._sources[usage.file].split("\n")
        takes_one = all(_TAKES_A_FUNCTION.search(lines[spot.line - 1]) for spot in spots)
        return is_variable or not is_function or takes_one

    def _lost_values(self, usage: Usage, scope: Scope) -> Iterator[Suspect]:
        """A method stores a value that it never looks at again, under the name of a member."""
        if scope.method() is not scope:
            return
        read = _merged(each.read for each in usage.scopes if scope in each.chain())
        method = ".".join(getattr(each and each.node, "name", "") for each in (scope.outer, scope))
        for name, spot in scope.assigned:
            if _is_in_loop(self._sources[usage.file], spot):
                is_read = any(other.line != spot.line for other in read[name])
            else:
                is_read = any(other.line > spot.line for other in read[name])
            uses = _in_file(self._members_read[name], usage.file)
            if not is_read and any(_is_self(usage.around[use]) for use in uses):
                functions = (f"{usage.file}:{method}",)
                yield Suspect(((self._self_put_before(name, [spot]),),), name, functions=functions)

    def _unknown_members(self, usage: Usage) -> Iterator[Suspect]:
        imported = {name for each in self._own for n in each.imports for name in imported_from(n)}
        library = vocabulary.members(frozenset(imported))
        unread = [
            name
            for name, spots in self._members.items()
            if not self._members_read[name]
            and name not in vocabulary.SPECIAL_METHODS
            and all(spot.file in self._sources for spot in spots)
        ]
        whole = (each for n in usage.imports if isinstance(n, ast.Import) for each in n.names)
        modules = {each.asname or each.name: each.name for each in whole}
        for name, spots in list(usage.members_read.items()):
            owner = ast.unparse(usage.around[spots[0]])
            if owner in modules and owner not in _merged(s.bound for s in usage.scopes[1:]):
                offered = self._modules.names_in(modules[owner])
                if name not in offered and (meant := meant_by(name, offered)):
                    yield _suspect(self._respelt(name, meant, spots), name)
            elif name not in self._members and name not in library and name not in self._unseen:
                everywhere = self._members_read[name]
                if other := meant_by(name, unread):
                    mend = self._one_spelling(name, everywhere, other, self._members[other])
                    yield _suspect(mend, name)
                    continue
                public = [each for each in library if name[0] == "_" or each[0] != "_"]
                known = [*self._members, *([] if owner == "self" else public)]
                if name[0] != "_" and owner != "super()":  # Nobody means `basket.__len__()`.
                    known = [each for each in known if each not in vocabulary.SPECIAL_METHODS]
                if meant := meant_by(name, known):
                    yield _suspect(self._respelt(name, meant, spots), name)
        for name in (each for each in unread if each in usage.members):
            stored = all(_is_self(usage.around.get(spot)) for spot in self._members[name])
            read = [each for each in self._members if each != name and self._members_read[each]]
            meant = meant_by(name, read) if stored and name not in self._spelt_rightly else None
            if meant and meant.strip("_") != name.strip("_"):
                yield _suspect(self._respelt(name, meant, self._members[name]), meant)

    def _keywords(self, usage: Usage) -> Iterator[Suspect]:
        bound = (scope.bound for each in self._all.values() for scope in each.scopes[1:])
        known = [*_merged(bound), *vocabulary.PARAMETERS]
        for name, spots in usage.keywords.items():
            if name and name not in known and (meant := meant_by(name, known)):
                yield _suspect(self._respelt(name, meant, spots), name)

    def _one_spelling(self, used: str, uses: list[Spot], other: str, homes: list[Spot]) -> Mend:
        """`used` is never defined and `other` never used, so changing either gives one program."""

        def support(word: str) -> tuple[bool, bool, int]:
            found = re.findall(rf"\b{word}\b", "\n".join(self._sources.values()))
            return word in self._spelt_rightly, word.islower() or word.isupper(), len(found)

        if support(used) > support(other):
            mend = self._respelt(other, used, homes)
        else:
            mend = self._respelt(used, other, uses)
        if support(used)[0] != support(other)[0]:
            return mend
        return replace(mend, about=f"`{other}` and `{used}` need to be spelt alike.")

    def _members_of(self, usage: Usage, spots: Iterable[Spot]) -> list[str]:
        """What follows the dot after each of these names. Empty if one has no dot after it."""
        members = [getattr(usage.around.get(spot), "attr", "") for spot in spots]
        return members if all(members) else []

    def _uses_of(self, name: str) -> list[Spot]:
        imported = [
            spot
            for usage in self._own
            if any(name == each.name for node in usage.imports for each in node.names)
            for scope in usage.scopes
            for spot in scope.bound.get(name, ())
        ]
        return [*self._names_read[name], *self._members_read[name], *imported]

    def _respelt(self, name: str, meant: str, spots: Iterable[Spot]) -> Mend:
        return respelling(self._sources, name, meant, spots)

    def _self_put_before(self, name: str, spots: Iterable[Spot]) -> Mend:
        about = "What belongs to the object needs `self.` in front."
        return Mend(about, replacing(self._sources, rf"\b{name}\b", f"self.{name}", spots))

    def _self_added(self, usage: Usage, method: ast.AST, name: str) -> Iterator[Suspect]:
        number = usage.spot(method).line
        line = self._sources[usage.file].split("\n")[number - 1]
        mended = line.replace("(", "(self, ", 1).replace("(self, )", "(self)")
        about = "`self` is missing. It is the first parameter of every method."
        mend = Mend(about, (Change(usage.file, number, line, mended),))
        yield from (_suspect(mend, each) for each in (name, "self"))


def _suspect(mend: Mend, name: str) -> Suspect:
    return Suspect(((mend,),), name)


def _merged(tables: Iterable[Spots]) -> Spots:
    merged: Spots = defaultdict(list)
    for table in tables:
        for name, spots in table.items():
            merged[name] += spots
    return merged


def _in_file(spots: Iterable[Spot], file: str) -> list[Spot]:
    return [spot for spot in spots if spot.file == file]


def _is_self(node: ast.AST | None) -> bool:
    return getattr(node, "id", "") == "self"


def _unused_parameters(usage: Usage, scope: Scope) -> set[str]:
    if not isinstance(scope.node, ast.FunctionDef):
        return set()
    read = _merged(each.read for each in usage.scopes if scope in each.chain())
    return {each.arg for each in scope.node.args.args if not read[each.arg]} - {"self", "cls"}


def _is_in_loop(source: str, spot: Spot) -> bool:
    return any(word in ("for", "while") for _, word in outline.blocks_around(source, spot.line))


def _lacks_self(method: ast.AST, stub: str) -> bool:
    """Any name will do for the first parameter, so long as the method does not use `self`."""
    assert isinstance(method, ast.FunctionDef)
    parameters = [each.arg for each in [*method.args.posonlyargs, *method.args.args]]
    if "staticmethod" in map(ast.unparse, method.decorator_list) or "self" in parameters:
        return False
    if f"def {method.name}({', '.join(['self', *parameters])})" in stub:
        return True
    uses_self = any(map(_is_self, ast.walk(method)))
    return not meant_by("self", parameters[:1]) and (uses_self or not parameters)
