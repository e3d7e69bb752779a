"""Imports a student's modules one top-level statement at a time, so stray code costs nothing.

A script is the exception: its top-level code is the work, and so it runs whole, as in Python.
"""

from __future__ import annotations

import builtins
import runpy
import sys
from collections.abc import Collection, Mapping, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path, PurePath
from types import CodeType, ModuleType
from typing import Any

from .compiling import Statement
from .console import Console
from .imports import library_names
from .replacing import Replacement
from .trouble import STUDENT_MARK, Trouble, missing_name, trouble_of

real_import = builtins.__import__
_run_path, _run_module = runpy.run_path, runpy.run_module
_RENAMED = "_own_"  # the prefix of a student's module whose name the library has taken
_TESTING = ("pytest", "_pytest")


class Importer:
    """A subclass says where the code of each file comes from, in `fill`."""

    def __init__(
        self,
        folder: Path,
        files: Collection[str],
        aliases: Mapping[str, str],
        console: Console,
        scripts: Collection[str] = (),
    ) -> None:
        """`aliases` gives the module that is meant by each import that Python would not find."""
        self.files = set(files)
        self._full_paths = {file: str(folder / file) for file in files}
        self._paths = {path: file for file in files for path in (file, self._full_paths[file])}
        self.modules = dict(sorted(map(_module_and_file, files)))
        for name in list(self.modules):
            while "." in name:  # a folder without __init__.py
                name = name.rpartition(".")[0]
                self.modules.setdefault(name, "")
        self.crashes: dict[Trouble, None] = {}  # of statements that were passed over, in order
        self._aliases, self._console, self._scripts = aliases, console, scripts
        self._unbound: dict[str, BaseException] = {}  # why each of these names was never defined

    def fill(self, module: ModuleType, file: str) -> None:
        raise NotImplementedError

    def fill_whole(self, module: ModuleType, file: str) -> None:
        """Runs the file as Python would: it can print and ask, and its first error ends it."""
        raise NotImplementedError

    def run_statement(self, module: ModuleType, code: CodeType, lines: range) -> None:
        exec(code, vars(module))

    def saw_library(self, module: ModuleType) -> None:
        """Student code is about to get hold of this library module."""

    def replacements(self) -> list[Replacement]:
        return [
            (sys, "meta_path", [self, *sys.meta_path]),
            (builtins, "__import__", self._import),
            (runpy, "run_path", self._run_path),
            (runpy, "run_module", self._run_module),
        ]

    def run_file(
        self, file: str, name: str, given: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        """Runs the file whole, as a new module of this name, and gives its variables."""
        module, other = ModuleType(name), sys.modules.get(name)
        vars(module).update(given or {}, __package__="")
        self.prepare(module, file)
        sys.modules[name] = module
        try:
            self.fill_whole(module, file)
        finally:
            sys.modules.pop(name, None)
            if other:
                sys.modules[name] = other
        return vars(module)

    def forget(self, keep: Collection[str] = ()) -> None:
        """The next import of each module runs its file again."""
        for name in self.modules.keys() - keep:
            sys.modules.pop(name, None)
        self._unbound.clear()

    def execute(self, module: ModuleType, statements: Sequence[Statement]) -> None:
        with self._console.aside():
            for first, last, names, code in statements:
                try:
                    self.run_statement(module, code, range(first, last + 1))
                except BaseException as error:
                    if isinstance(error, Exception):
                        self.crashes[self.trouble(error)] = None
                    for name in names:
                        self._unbound.setdefault(name, error)

    def trouble(self, error: BaseException) -> Trouble:
        return trouble_of(self.root_cause(error), self._paths)

    def root_cause(self, error: BaseException) -> BaseException:
        """For a missing name, the error is whatever kept its definition from running."""
        unbound = dict(self._unbound)
        while not (isinstance(error, AttributeError) and "module '" not in str(error.args)):
            name = missing_name(error)
            if name not in unbound and isinstance(error, NameError):
                name = "*"
            if name not in unbound:
                break
            error = unbound.pop(name)
        return error

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        file = self.modules[name]
        is_package = not file or file.endswith("__init__.py")
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if file := self.modules[module.__name__]:
            self.prepare(module, file)
            if file in self._scripts:
                self.fill_whole(module, file)
            else:
                self.fill(module, file)

    def prepare(self, module: ModuleType, file: str) -> None:
        vars(module).update({"__file__": self._full_paths[file], STUDENT_MARK: file})

    def _run_path(self, path_name: Any, init_globals: Any = None, run_name: Any = None) -> Any:
        file = PurePath(path_name).name
        if file not in self.files:
            return _run_path(path_name, init_globals, run_name)
        return self.run_file(file, run_name or "<run_path>", init_globals)

    def _run_module(
        self, mod_name: str, init_globals: Any = None, run_name: Any = None, alter_sys: bool = False
    ) -> Any:
        if not self.modules.get(mod_name):
            return _run_module(mod_name, init_globals, run_name, alter_sys)
        return self.run_file(self.modules[mod_name], run_name or mod_name, init_globals)

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        fromlist = fromlist or ()
        if not globals or STUDENT_MARK not in globals:
            return real_import(name, globals, locals, fromlist, level)
        package = globals["__package__"]
        if level > (package.count(".") + 1 if package else 0):  # `from .item import Item`
            level = 0
            if not name:
                return self._folder_holding({item: item for item in fromlist})
        if self._aliases and not level and (meant := self._what_was_meant(name, fromlist)):
            return meant
        top = name.partition(".")[0]
        if not (level or top in self.modules or top in _TESTING or top in library_names()):
            # It may be installed on this computer, but it will not be there for the marking.
            raise ModuleNotFoundError(f"No module named {top!r}", name=top)
        module = real_import(name, globals, locals, fromlist, level)
        if module.__name__ not in self.modules:
            self.saw_library(module)
        if _RENAMED + name in self.modules and globals["__name__"] != _RENAMED + name:
            return _holding(vars(real_import(_RENAMED + name)) | vars(module))
        return module

    def _what_was_meant(self, name: str, fromlist: Sequence[str]) -> ModuleType | None:
        beneath = {item: f"{name}.{item}" for item in fromlist}  # `from shop import item`
        if beneath and all(alias in self._aliases for alias in beneath.values()):
            return self._folder_holding(beneath)
        if name not in self._aliases:
            return None
        module = real_import(self._aliases[name], fromlist=["*"])
        if not fromlist:  # `import shop.item` gives the outermost package.
            for part in reversed(name.split(".")[1:]):
                module = _holding({part: module})
        return module

    def _folder_holding(self, modules: Mapping[str, str]) -> ModuleType:
        meant = {name: self._aliases.get(module, module) for name, module in modules.items()}
        return _holding({name: real_import(module) for name, module in meant.items()})


def _holding(contents: Mapping[str, object]) -> ModuleType:
    module = ModuleType("folder")
    vars(module).update(contents)
    return module


def _module_and_file(file: str) -> tuple[str, str]:
    name = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    return (_RENAMED + name if name in library_names() or name in _TESTING else name), file
