"""A student's program, run in this very process: by the checker, a notebook or the workbench."""

from __future__ import annotations

import ast
import builtins
import logging
import os
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from . import stand_ins
from .compiling import Statement, parse, statements, whole
from .console import Console, Echo
from .diagnosis import Cause
from .importer import Importer, real_import
from .loop_guard import GUARD_NAME, LoopGuard, guard_loops
from .outline import is_script
from .replacing import replaced


@dataclass(frozen=True)
class Program:
    """The files of one assignment, by their paths from its folder."""

    sources: Mapping[str, str]  # the student's own
    given: Mapping[str, str] = field(default_factory=dict)  # the course's modules
    starter: Mapping[str, str] = field(default_factory=dict)  # the stubs, as they were handed out
    aliases: Mapping[str, str] = field(default_factory=dict)
    causes: Sequence[Cause] = ()  # of failures, besides those that any program can have


class GuardedProgram(Importer):
    """Inside `with program.running():`, `import item` gives the student's item.py."""

    def __init__(self, program: Program, folder: Path, echo: Echo | None = None) -> None:
        self.program, self.folder = program, folder
        self.guard = LoopGuard()
        self.console = Console(self.guard.stop, echo)
        self._texts = {**program.sources, **program.given}
        scripts = [file for file, stub in program.starter.items() if is_script(stub)]
        super().__init__(folder, self._texts, program.aliases, self.console, scripts)
        self._compiled: dict[str, list[Statement]] = {}
        self._imported: dict[str, ModuleType] = {}
        self._log_handlers: list[logging.Handler] = []

    @contextmanager
    def running(self) -> Iterator[None]:
        """Its modules are kept aside in between, since another assignment may use their names."""
        patches = [*self.replacements(), *self.console.replacements(), *stand_ins.replacements()]
        patches.append((logging.root, "handlers", self._log_handlers))
        folder_before = Path.cwd()
        others = self._exchange_modules(self._imported)
        try:
            os.chdir(self.folder)
            with replaced(patches), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                try:
                    yield
                finally:
                    self.console.flush()
        finally:
            os.chdir(folder_before)
            self._imported = self._exchange_modules(others)

    def tree_of(self, file: str) -> ast.Module:
        return guard_loops(parse(file, self._texts[file]))

    def fill(self, module: ModuleType, file: str) -> None:
        if file not in self._compiled:
            self._compiled[file] = statements(str(module.__file__), self.tree_of(file))
        vars(module)[GUARD_NAME] = self.guard.tick
        self.execute(module, self._compiled[file])

    def fill_whole(self, module: ModuleType, file: str) -> None:
        vars(module)[GUARD_NAME] = self.guard.tick
        exec(whole(str(module.__file__), self.tree_of(file)), vars(module))

    def _exchange_modules(self, modules: Mapping[str, ModuleType]) -> dict[str, ModuleType]:
        present = {name: sys.modules.pop(name) for name in self.modules if name in sys.modules}
        sys.modules.update(modules)
        return present


class StrictProgram(GuardedProgram):
    """Runs a file as `python item.py` would, with none of the marking's allowances."""

    def run(self, file: str) -> None:
        with self.running(), replaced([(builtins, "__import__", real_import)]):
            main = ModuleType("__main__")
            self.prepare(main, file)
            self.fill(main, file)

    def fill(self, module: ModuleType, file: str) -> None:
        vars(module)[GUARD_NAME] = self.guard.tick
        exec(
            compile(self.tree_of(file), str(module.__file__), "exec", dont_inherit=True),
            vars(module),
        )
