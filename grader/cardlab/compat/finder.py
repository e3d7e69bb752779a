"""Applies the tables in moved/ to each of cardlab's modules, as it is imported."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from functools import cache, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from types import ModuleType
from typing import Any


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        top, _, place = name.partition(".")
        if top != "cardlab" or place.startswith("compat"):
            return None
        moved, renamed = _tables(place)
        modules = {key.partition(":")[0] for key in (*moved, *renamed)}
        if not any(f"{module}.".startswith(f"{place}.") for module in modules):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:  # a folder may be left with only its __pycache__
            return ModuleSpec(name, _GoneModule(), is_package=True)  # type: ignore[arg-type]
        spec.loader = _LiveModule(name, spec.origin)
        return spec


class _GoneModule:
    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        _add_old_names(module)


class _LiveModule(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module)


def _tables(place: str) -> tuple[Mapping[str, str], Mapping[str, Mapping[str, str]]]:
    tables = _tables_of_package(place.partition(".")[0])
    return tables.get("MOVED", {}), tables.get("RENAMED", {})


@cache
def _tables_of_package(package: str) -> Mapping[str, Any]:
    name = f"cardlab.compat.moved.{package}"
    return vars(import_module(name)) if find_spec(name) else {}


def _add_old_names(module: ModuleType) -> None:
    place = module.__name__.partition(".")[2]
    moved, renamed = _tables(place)
    homes = moved[place].split(", ") if place in moved else []
    names = _rows_of(place, moved)

    def look_up(name: str) -> Any:
        if name in names:
            return _resolve(names[name])
        if name == "__all__":  # `import *` asks for this
            found = [each for home in (module, *map(_resolve, homes)) for each in vars(home)]
            return [each for each in (*found, *names) if not each.startswith("_")]
        for home in [] if name.startswith("__") else map(_resolve, homes):
            if hasattr(home, name):
                return getattr(home, name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    if homes or names:
        vars(module)["__getattr__"] = look_up
    for name, new_names in _rows_of(place, renamed).items():
        _accept_old_names(module, name, new_names)


def _rows_of(place: str, table: Mapping[str, Any]) -> dict[str, Any]:
    return {key.partition(":")[2]: table[key] for key in table if key.startswith(f"{place}:")}


def _resolve(place: str) -> Any:
    module, _, name = place.partition(":")
    found = import_module(f"cardlab.{module}")
    return getattr(found, name) if name else found


def _accept_old_names(module: ModuleType, name: str, new_names: Mapping[str, str]) -> None:
    class_name, _, function = name.rpartition(".")
    owner = getattr(module, class_name) if class_name else module
    found = getattr(owner, function)
    if isinstance(found, type):
        for old, new in new_names.items():
            setattr(found, old, _OldAttribute(new))
        owner, function = found, "__new__" if issubclass(found, tuple) else "__init__"
    if function in vars(owner):
        arguments = {old: new for old, new in new_names.items() if ":" not in new}
        setattr(owner, function, taking_old_arguments(vars(owner)[function], arguments))


def taking_old_arguments(function: Any, new_names: Mapping[str, str]) -> Any:
    if isinstance(function, (staticmethod, classmethod)):
        return type(function)(taking_old_arguments(function.__func__, new_names))

    @wraps(function)
    def call(*args: Any, **named: Any) -> Any:
        return function(*args, **{new_names.get(name, name): named[name] for name in named})

    vars(call)["renames"] = new_names  # The test of released names reads this.
    return call


class _OldAttribute:
    """Leads to the attribute's new name, or to the old code in kept/."""

    def __init__(self, new: str) -> None:
        self._new = new

    def __get__(self, instance: object, owner: type) -> Any:
        if ":" in self._new:
            return _resolve(self._new).__get__(instance, owner)
        if instance is None and self._new in getattr(owner, "__dataclass_fields__", ()):
            return self
        return getattr(owner if instance is None else instance, self._new)
