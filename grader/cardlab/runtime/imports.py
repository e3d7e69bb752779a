"""Which modules a student's code asks for, and which it means by them."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

# A pattern and not a parser, since a file with a syntax error has imports too.
_IMPORT = re.compile(
    r"\bfrom\b[ \t]{0,9}(?P<source>[\w.]{1,200})[ \t]{0,9}\bimport\b"
    r"[ \t]*(?P<members>\([^()]*\)|[\w, \t]*)"
    r"|\bimport[ \t]+(?P<modules>[\w., \t]+)"
    r"|(?:import_module|__import__)\([\"'](?P<quoted>[\w.]+)"
)
_LONGEST_NAME = 200
_IMPORT_DEPTH = 20


class Imports(NamedTuple):
    names: set[str]  # everything that is imported, but for the library
    borrowed: list[str]  # the files from further away that are needed
    aliases: dict[str, str]  # the module that is meant by each name that Python would not find


def follow_imports(
    sources: Mapping[str, str],
    spare: Mapping[str, str],
    kit_files: Collection[str],
    packages: Collection[str],
) -> Imports:
    """What `sources` import, and which of the `spare` files they need for it.

    `packages` are the folders' names that may stand before a module's, as in `shop.item`.
    """
    names: set[str] = set()
    borrowed: list[str] = []
    unread = list(sources.values())
    for _ in range(_IMPORT_DEPTH):
        names |= imported_names(unread, packages)
        modules = module_names([*sources, *borrowed, *kit_files])
        aliases = find_aliases(names, modules, module_names(kit_files), packages)
        lacking = {name.partition(".")[0] for name in names - aliases.keys()} | {"conftest"}
        needed = [f for f in spare if f.removesuffix(".py").partition("/")[0] in lacking - modules]
        if not needed:
            break
        borrowed += needed
        unread = [spare[file] for file in needed]
    return Imports(names, borrowed, aliases)


@cache
def library_names() -> frozenset[str]:
    """The top-level modules of Python's standard library."""
    if names := getattr(sys, "stdlib_module_names", None):
        return frozenset(names)
    library = Path(os.__file__).parent  # Python 3.9 keeps no list
    folders = (library, library / "lib-dynload", library.with_name("DLLs"))
    found = {path.name.partition(".")[0] for folder in folders for path in folder.glob("*")}
    return frozenset(found - {"test"}).union(sys.builtin_module_names)


@lru_cache(maxsize=4096)
def key_of(stem: str) -> str:
    """The same for `PriceList`, `price-list` and `price_list`, but not for `_price_list`."""
    return re.sub(r"(?<=[^_])[-_ ]+(?=[^_])", "", stem.casefold())


def imported_names(texts: Iterable[str], packages: Collection[str]) -> set[str]:
    """Dotted names; `from a import b` gives `a.b` too where `a` is one of `packages`."""
    names: set[str] = set()
    for text in texts:
        for match in _IMPORT.finditer(text.replace("\\\n", " ")):
            source = (match["source"] or "").lstrip(".")
            names.update(_listed(source or match["members"] or match["modules"] or match["quoted"]))
            if source and source.rpartition(".")[2] in packages:
                names.update(f"{source}.{m}" for m in _listed(match["members"]) if m.islower())
    return {
        name for name in names if len(name) <= _LONGEST_NAME and not _is_library(name, packages)
    }


def _is_library(name: str, packages: Collection[str]) -> bool:
    top, dot, _ = name.partition(".")
    return top in library_names() and not (dot and top in packages)  # a folder named code


def _listed(names: str | None) -> Iterator[str]:
    return (words[0] for item in (names or "").strip("()").split(",") if (words := item.split()))


def module_names(paths: Iterable[str]) -> set[str]:
    """The modules and packages that files at `paths` make."""
    names: set[str] = set()
    for path in paths:
        parts = path.removesuffix(".py").split("/")
        names.update(".".join(parts[: end + 1]) for end in range(len(parts)))
    return names


def find_aliases(
    names: Iterable[str], modules: set[str], kit_modules: set[str], packages: Collection[str]
) -> dict[str, str]:
    """For each of `names` that is not a module as it stands, the module that is meant."""
    by_key = {key_of(module): module for module in sorted(modules) + sorted(kit_modules)}
    aliases = {}
    for name in sorted(set(names) - modules):
        parts = name.split(".")
        for start in range(len(parts)):
            meant = by_key.get(key_of(".".join(parts[start:])))
            # matplotlib.colors does not mean the student's colors.py.
            if meant and (start == 0 or meant in kit_modules or parts[start - 1] in packages):
                aliases[name] = meant
                break
    return aliases
