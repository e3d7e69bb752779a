"""The names that Python and its library give to a beginner's program."""

from __future__ import annotations

import ast
import builtins
import sys
from functools import cache
from importlib import import_module
from types import FunctionType

# Importing any of these is harmless, which is not true of the whole library.
COMMON_MODULES = (
    *("random", "collections", "dataclasses", "enum", "functools", "itertools", "time", "copy"),
    *("bisect", "operator", "contextlib", "typing", "math", "sys", "os", "re", "unittest"),
    *("secrets", "logging", "subprocess", "string", "statistics", "json", "csv", "datetime"),
)
BUILT_IN = frozenset({*dir(builtins), "exit", "quit", "__file__", "__class__"})
# Where one of these is misspelt, the line may still parse: `retrun (a + b)`.
KEYWORDS = ("return", "break", "continue", "pass", "raise", "assert", "not")
PARAMETERS = (
    *("key", "reverse", "sep", "end", "start", "default", "frozen", "order", "flush", "id", "ids"),
    *("init", "repr", "compare", "params", "scope", "shell", "encoding", "file", "mode", "maxlen"),
)
SPECIAL_METHODS = (
    *("__init__", "__post_init__", "__new__", "__str__", "__repr__", "__len__", "__hash__"),
    *("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__bool__", "__contains__"),
    *("__iter__", "__getitem__", "setUp", "setUpClass", "setup_method"),
)
# How many arguments, not counting named ones, the commonest functions and methods take.
ARGUMENTS: dict[str, tuple[int, ...]] = {
    **dict.fromkeys(("lower", "upper", "isdigit", "copy", "clear", "reverse", "items"), (0,)),
    **dict.fromkeys(("input", "strip", "pop"), (0, 1)),
    **dict.fromkeys(("len", "hash", "abs", "sorted", "reversed", "repr", "any", "all"), (1,)),
    **dict.fromkeys(("append", "extend", "remove", "join", "count", "choice"), (1,)),
    **dict.fromkeys(("isinstance", "insert", "randint", "zip"), (2,)),
    **dict.fromkeys(("range", "randrange"), (1, 2, 3)),
    "print": tuple(range(20)),
}


def is_a_type(annotation: ast.expr) -> bool:
    name = ast.unparse(annotation).partition("[")[0].rpartition(".")[2]
    return name[:1].isupper() or isinstance(getattr(builtins, name, None), type)


@cache
def names_in(module: str) -> list[str]:
    if module == "pytest":  # which is slow to import
        return ["approx", "fail", "fixture", "main", "mark", "param", "raises", "skip"]
    return dir(import_module(module)) if module in COMMON_MODULES else []


def is_in_the_library(name: str) -> bool:
    return any(name in names_in(module) for module in COMMON_MODULES)


@cache
def members(modules: frozenset[str]) -> list[str]:
    """What may follow a dot: in the built-in types, in these modules, and in their classes."""
    owners: list[object] = [list, str, dict, set, int, property, sys.__stderr__, FunctionType, type]
    for module in map(import_module, sorted(modules & {*COMMON_MODULES})):
        owners += [module, *(item for item in vars(module).values() if isinstance(item, type))]
    return list(dict.fromkeys(["name", "value", *(name for each in owners for name in dir(each))]))
