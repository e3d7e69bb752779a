"""Which modules a student's code asks for, and which it means by them."""

import re
import sys
from collections.abc import Collection, Iterable, Iterator

from cardlab.stage.names import key_of

# A pattern and not a parser, since a file with a syntax error has imports too.
_IMPORT = re.compile(
    r"\bfrom\b[ \t]{0,9}(?P<source>[\w.]{1,200})[ \t]{0,9}\bimport\b"
    r"[ \t]*(?P<members>\([^()]*\)|[\w, \t]*)"
    r"|\bimport[ \t]+(?P<modules>[\w., \t]+)"
    r"|(?:import_module|__import__)\([\"'](?P<quoted>[\w.]+)"
)
_LONGEST_NAME = 200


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
    return top in sys.stdlib_module_names and not (dot and top in packages)  # a folder named code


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
    """For each of `names` that is not a module as it stands, the module meant."""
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
