"""Finds what a program uses that only some versions of Python have.

It reads patterns and not a syntax tree, so it gives the same answer on every Python.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from .explain import Place
from .f_strings import TEMPLATE, StringReader
from .trouble import Trouble
from .version_names import ADDED, REMOVED

Version = tuple[int, int]

_PARAMETERS = r" +\w+ *\[\s*\**[^\W\d][^\]]{0,200}"  # a name, and its type parameters but for the ]
_DEF = r"^[ \t]*(?:async +)?def"
_SYNTAX = [
    ((3, 11), "except*", r"^[ \t]*except *\* *[\w(]"),
    ((3, 11), "a * in an index", r"\[(?<=[\w\])].)(?<!\breturn.)(?<!\bin.)(?<!\belse.)\*\w"),
    ((3, 12), "type parameters in [ ]", rf"^[ \t]*class{_PARAMETERS}\]"),
    ((3, 12), "type parameters in [ ]", rf"{_DEF}{_PARAMETERS}\].{{0,99}}\("),
    ((3, 12), "a type statement", r"^[ \t]*type +[^\W\d]\w* *(?:\[.{1,200}\] *)?=(?!=)"),
    ((3, 13), "a type parameter's default", rf"^[ \t]*(?:class|type){_PARAMETERS}=.{{1,200}}\]"),
    ((3, 13), "a type parameter's default", rf"{_DEF}{_PARAMETERS}=.{{1,200}}\] *\("),
    ((3, 14), "several exceptions without brackets", r"^[ \t]*except +[\w.]+(?: *, *[\w.]+)+ *:"),
    ((3, 15), "a lazy import", r"^[ \t]*lazy +(?:import|from) +\w"),
    ((3, 15), "a * in a comprehension", r"[\[({]\*{1,2}[\w.]+ +for\b"),
]
# These are patterns for a TypeError's message, followed by the line that raised it.
_BEHAVIOUR = [
    ((3, 12), "`in` with a plain value and an Enum", r"for 'in': .*'Enum(Type|Meta)'"),
    ((3, 13), "replace(count=...)", r"replace\(\) takes no keyword.*\n.*\bcount *="),
    ((3, 14), "map(strict=...)", r"^map\(\) takes no keyword.*\n.*\bstrict *="),
]
# Imports at the start of a `try` or an `if` may be there to serve several versions.
_GUARDED = re.compile(
    r"^[ \t]*(?:try|except|if|elif|else)\b.*:[ \t]*(?:\n[ \t]+(?:from|import) .*)+", re.MULTILINE
)
_FROM_IMPORT = re.compile(r"^[ \t]*from +([\w.]+) +import *(\([^()]*\)|.*)", re.MULTILINE)
_IMPORT = re.compile(r"^[ \t]*import +(.*)", re.MULTILINE)
_ALIAS = re.compile(r"([\w.*]+)(?: +as +(\w+))?")
_DOTTED = re.compile(r"(?<![\w.])\w+(?:\.\w+){1,2}")
_BARE = re.compile(r"(?<![\w.])(?:[A-Z]\w*|\w+(?=\()|(?<=@)\w+)")  # a class, a call or a decorator
_DEFINED = re.compile(r"\b(?:def|class|for) +(\w+)|\b(\w+) *=(?!=)")
_OWNER = re.compile(r"(?:from|^module|^type object) '([\w.]+)'|^'([\w.]+)' object")
_USUAL_NAMES = {
    "PosixPath": "Path",
    "WindowsPath": "Path",
    "posixpath": "os.path",
    "ntpath": "os.path",
}
# Each name with the version that added or removed it, and whether it was removed.
_NAMES = {
    name: (version, table is REMOVED)
    for table in (ADDED, REMOVED)
    for version, names in table.items()
    for name in names.split()
}
_MODULES = {name.rpartition(".")[0] for name in _NAMES}


class Feature(NamedTuple):
    file: str
    line: int
    what: str
    version: Version  # the first that has it; or, if it was removed, the first that lacks it
    removed: bool = False

    def is_missing_from(self, python: Version) -> bool:
        return python >= self.version if self.removed else python < self.version

    def described(self) -> str:
        number = ".".join(map(str, self.version))
        change = f"was removed in Python {number}" if self.removed else f"needs Python {number}"
        return f"Line {self.line} of {self.file} uses {self.what}, which {change}."


def features_in(sources: Mapping[str, str]) -> list[Feature]:
    """The first use of each in each file. What every Python from 3.10 on has is not listed."""
    own = frozenset(file.removesuffix(".py").partition("/")[0] for file in sources)
    return [each for file in sorted(sources) for each in _features(file, sources[file], own)]


def feature_behind(trouble: Trouble, place: Place) -> Feature | None:
    """The feature whose lack would give this error. Only a run shows some, such as a new method."""
    if "TypeError" in trouble.bases:
        for version, what, pattern in _BEHAVIOUR:
            if re.search(pattern, f"{trouble.message}\n{place.text}"):
                return Feature(place.file, place.line, what, version)
    if not trouble.name:
        return None
    if "NameError" in trouble.bases:
        if trouble.name.islower():  # A variable called sentinel is more likely the student's own.
            return None
        name = f"builtins.{trouble.name}"
    elif owner := _OWNER.search(trouble.message):
        owner_name = owner[1] or owner[2]
        name = f"{_USUAL_NAMES.get(owner_name, owner_name)}.{trouble.name}"
    elif "ImportError" in trouble.bases:
        name = trouble.name
    else:
        return None
    for known, (version, removed) in _NAMES.items():
        if known == name or (known.count(".") == 2 and known.partition(".")[2] == name):
            return Feature(
                place.file, place.line, known.removeprefix("builtins."), version, removed
            )
    return None


@lru_cache(maxsize=64)
def _features(file: str, source: str, own_modules: frozenset[str]) -> tuple[Feature, ...]:
    strings = StringReader(source)
    code = strings.code()
    found = [
        (position, what, (3, 14) if what == TEMPLATE else (3, 12), False)
        for position, what in strings.found
    ]
    for version, what, pattern in _SYNTAX:
        if match := re.search(pattern, code, re.MULTILINE):
            found.append((match.start(), what, version, False))
    for position, name in _library_names(code):
        if name.partition(".")[0] not in own_modules:
            found.append((position, name, *_NAMES[name]))
    first: dict[str, Feature] = {}
    for position, what, version, removed in sorted(found):
        if what not in first:
            first[what] = Feature(file, source.count("\n", 0, position) + 1, what, version, removed)
    return tuple(first.values())


def _library_names(code: str) -> Iterator[tuple[int, str]]:
    """The names from the table that the code imports, or reaches through an import."""
    code = _GUARDED.sub(lambda guarded: " " * len(guarded[0]), code)
    meaning = {"self": "unittest.TestCase"} if "TestCase" in code else {}
    imported, starred = [], set()
    for match in _IMPORT.finditer(code):
        for module, alias in _ALIAS.findall(match[1].partition(";")[0]):
            top = module.partition(".")[0]
            meaning[alias or top] = module if alias else top
            imported.append((match.start(), top))
    for match in _FROM_IMPORT.finditer(code):
        module = match[1]
        imported.append((match.start(), module.partition(".")[0]))
        for name, alias in _ALIAS.findall(match[2].partition(";")[0]):
            meaning[alias or name] = f"{module}.{name}"
            imported.append((match.start(), f"{module}.{name}"))
            if name == "*" and module in _MODULES:
                starred.add(module)
    yield from ((position, name) for position, name in imported if name in _NAMES)

    used = []  # each with the word that the student may have given a meaning of their own
    for match in _DOTTED.finditer(code):
        first, *members = match[0].split(".")
        if first not in meaning:
            continue
        for count in (1, 2):
            word = members[0] if first == "self" else first
            used.append((match.start(), ".".join([meaning[first], *members[:count]]), word))
    if starred:
        for match in _BARE.finditer(code):
            used += [(match.start(), f"{module}.{match[0]}", match[0]) for module in starred]
    if used := [each for each in used if each[1] in _NAMES]:
        defined = {name or variable for name, variable in _DEFINED.findall(code)}
        yield from ((position, name) for position, name, word in used if word not in defined)
