"""The names that Python and its library give to a beginner's program."""

from __future__ import annotations

import builtins
import sys
from functools import cache
from importlib import import_module
from types import FunctionType

# Importing any of these is harmless, which is not true of the whole library.
COMMON_MODULES = (
    *("random", "collections", "dataclasses", "enum", "functools", "itertools", "time", "copy"),
    *(
        "bisect",
        "operator",
        "contextlib",
        "typing",
        "math",
        "sys",
        "os",
        "re",
        "unittest",
        "secrets",
        "logging",
        "subprocess",
    ),
)
BUILT_IN = frozenset({*dir(builtins), "exit", "quit", "__file__", "__class__"})
# Where one of these is misspelt, the line may still parse: `retrun (a + b)`.
KEYWORDS = ("return", "break", "continue", "pass", "raise", "assert", "not")
PARAMETERS: tuple[str, ...] = (
    "key",
    "reverse",
    "sep",
    "end",
    "start",
    "default",
    "frozen",
    "order",
    "flush",
)
PARAMETERS += ("id", "ids", "init", "repr", "compare", "params", "scope", "shell", "encoding")
SPECIAL_METHODS = (
    *("__init__", "__post_init__", "__new__", "__str__", "__repr__", "__len__", "__hash__"),
    *("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__bool__", "__contains__"),
    *("__iter__", "__getitem__", "setUp", "setUpClass", "setup_method"),
)


@cache
def names_in(module: str) -> list[str]:
    if module in COMMON_MODULES or (module == "pytest" and module in sys.modules):
        return dir(import_module(module))
    return []


@cache
def members(modules: frozenset[str]) -> list[str]:
    """What may follow a dot: in the built-in types, in these modules, and in their classes."""
    owners: list[object] = [list, str, dict, set, int, property, sys.__stderr__, FunctionType, type]
    for module in map(import_module, sorted(filter(names_in, modules))):
        owners += [module, *(item for item in vars(module).values() if isinstance(item, type))]
    return list(dict.fromkeys(["name", "value", *(name for each in owners for name in dir(each))]))
