"""Imports student modules one top-level statement at a time, so stray code costs nothing."""

import builtins
import sys
import warnings
from collections.abc import Mapping, Sequence
from enum import EnumMeta
from functools import cache
from importlib.machinery import ModuleSpec
from itertools import chain
from pathlib import Path
from types import ModuleType
from typing import Any

from . import compiling, plain
from .console import Console
from .leftovers import Leftovers, Snapshot
from .watch import Watch

_import = builtins.__import__
_OWN = "_own_"  # prefix of a student's module whose name the standard library has taken


class Loader:
    def __init__(
        self, start: Mapping[str, Any], console: Console, watch: Watch, leftovers: Leftovers
    ) -> None:
        self._console, self._watch, self._leftovers = console, watch, leftovers
        self._folder = Path(start["scratch"])
        own: dict[str, str] = start["sources"] | start["helpers"]
        self._own = set(own)
        self._aliases: dict[str, str] = start["aliases"]
        self._skipped = {(file, line) for file, line in start["skipped"]}
        self._compiled = _unpacked(start["kit"])
        self._theirs = cache(lambda file: compiling.statements(file, own[file]))
        self._variants: list[dict[str, str]] = start["variants"]
        self.files = {*own, *self._compiled, *(f for v in self._variants for f in v)}
        self._modules = dict(sorted(map(_module_and_file, self.files)))
        for name in list(self._modules):
            while "." in name:  # a folder without __init__.py
                name = name.rpartition(".")[0]
                self._modules.setdefault(name, "")
        self._failed: dict[str, BaseException] = {}  # by the name that a statement would have bound
        self._provided = set(start["provided"])
        self._kept: dict[str, Snapshot] = {}
        sys.meta_path.insert(0, self)
        builtins.__import__ = self._import
        warnings.simplefilter("ignore")

    def forget(self, variant: int | None) -> None:
        if not all(snapshot.still_holds() for snapshot in self._kept.values()):
            self._kept.clear()
        for name in self._modules.keys() - self._kept.keys():
            sys.modules.pop(name, None)
        self._failed.clear()
        if variant is not None:
            self._compiled.update(_unpacked(self._variants[variant]))

    def root_cause(self, error: BaseException) -> BaseException:
        """For a missing name, the error that kept its import or definition from running."""
        failed = dict(self._failed)
        while True:
            name = plain.missing_name(error)
            if isinstance(error, AttributeError) and not isinstance(error.obj, ModuleType):
                return error
            if name not in failed and isinstance(error, NameError):
                name = "*"
            if name not in failed:
                return error
            error = failed.pop(name)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        file = self._modules[name]
        is_package = not file or file.endswith("__init__.py")
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = self._modules[module.__name__]
        if not file:
            return
        vars(module).update(__file__=str(self._folder / file), __student_file__=True)
        if file in self._own:
            endless = [line for name, line in self._skipped if name == file]
            self._execute(module, self._theirs(file), endless)
        if file in self._compiled:
            theirs = dict(vars(module))
            self._execute(module, self._compiled[file], [])
            _add_missing_members(module, theirs)
        if file in self._provided:
            self._keep_if_only_enums(module)

    def _execute(
        self, module: ModuleType, statements: Sequence[compiling.Statement], endless: Sequence[int]
    ) -> None:
        with self._console.aside():
            for first, last, binds, code in statements:
                self._watch.restart()
                try:
                    if endless and any(first <= line <= last for line in endless):
                        raise TimeoutError(f"line {first} of {code.co_filename} does not finish")
                    exec(code, vars(module))
                except BaseException as error:
                    for name in binds:
                        self._failed.setdefault(name, error)
        self._watch.restart()

    def _keep_if_only_enums(self, module: ModuleType) -> None:
        """Making an enum takes longer than most tests, and a change to one is easy to see."""
        own = [item for name, item in vars(module).items() if not name.startswith("__")]
        if all(isinstance(item, EnumMeta) for item in own):
            self._kept[module.__name__] = Snapshot(module, *own, *chain.from_iterable(own))

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if not globals or "__student_file__" not in globals:
            return _import(name, globals, locals, fromlist or (), level)
        package = globals["__package__"]
        if level > (package.count(".") + 1 if package else 0):  # `from .card import Card`
            level = 0
            if not name:
                return self._folder_of(dict(zip(fromlist or (), fromlist or (), strict=True)))
        if not level:
            beneath = {
                alias.removeprefix(f"{name}."): module
                for alias, module in self._aliases.items()
                if alias.startswith(f"{name}.")
            }
            if fromlist and all(item in beneath for item in fromlist):
                return self._folder_of({item: beneath[item] for item in fromlist})
            if name in self._aliases:
                module = _import(self._aliases[name], fromlist=["*"])
                for part in () if fromlist else reversed(name.split(".")[1:]):
                    module = _holding({part: module})
                return module
        module = _import(name, globals, locals, fromlist or (), level)
        if module.__name__ not in self._modules:
            self._leftovers.track(module)
        if _OWN + name in self._modules and globals["__name__"] != _OWN + name:
            return _holding(vars(_import(_OWN + name)) | vars(module))
        return module

    def _folder_of(self, modules: Mapping[str, str]) -> ModuleType:
        aliases = self._aliases
        return _holding({name: _import(aliases.get(real, real)) for name, real in modules.items()})


def _unpacked(files: Mapping[str, str]) -> dict[str, list[compiling.Statement]]:
    return {file: compiling.unpacked(code) for file, code in files.items()}


def _add_missing_members(module: ModuleType, theirs: Mapping[str, object]) -> None:
    """Where a kit class has replaced one of the student's, it gains that one's own helpers."""
    for name, old in theirs.items():
        new = vars(module).get(name)
        if isinstance(old, type) and isinstance(new, type) and new is not old:
            for member in vars(old).keys() - set(dir(new)):
                setattr(new, member, vars(old)[member])


def _holding(contents: Mapping[str, object]) -> ModuleType:
    module = ModuleType("folder")
    vars(module).update(contents)
    return module


def _module_and_file(file: str) -> tuple[str, str]:
    name = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    taken = name in sys.stdlib_module_names or name in ("pytest", "_pytest")
    return (_OWN + name if taken else name), file
