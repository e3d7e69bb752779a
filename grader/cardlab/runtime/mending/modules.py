"""Which modules a program has or may import, and what is in them."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Mapping

from .. import outline
from ..imports import library_names
from ..program import Program
from . import vocabulary
from .spelling import meant_by
from .usage import Usage


class Modules:
    def __init__(self, program: Program, usages: Mapping[str, Usage]) -> None:
        self._program, self._usages = program, usages
        files = [*program.sources, *program.given, *program.starter]
        self.own = list(dict.fromkeys(f.removesuffix(".py").partition("/")[0] for f in files))

    def exists(self, module: str) -> bool:
        known = {*self.own, *library_names(), "pytest", *self._program.aliases}
        return module in known or module.partition(".")[0] in known

    def names_in(self, module: str) -> list[str]:
        """The names that the module defines, or none if they are not known."""
        path = self._program.aliases.get(module, module).replace(".", "/")
        usage = self._usages.get(f"{path}.py") or self._usages.get(f"{path}/__init__.py")
        return list(usage.top.bound) if usage else vocabulary.names_in(module)

    def meant_by(self, module: str, taken: Collection[str]) -> str | None:
        """The module that is spelt nearly so, or is named alike and has what is `taken`."""
        alike = [each for each in self.own if set(module.split("_")) < set(each.split("_"))]
        fitting = [each for each in alike if set(taken) <= set(self.names_in(each))]
        fitting = [each for each in fitting if not each.startswith("test_")]
        spelt = meant_by(module, [*self.own, *vocabulary.COMMON_MODULES, "pytest"])
        return spelt or (fitting[0] if len(fitting) == 1 else None)

    def import_of(self, name: str, members: Collection[str], file: str) -> str | None:
        """How a stub imports `name`, or else the import of a module that has these `members`."""
        if members and set(members) <= set(self.names_in(name)) and f"{name}.py" != file:
            return f"import {name}"
        for stub in self._program.starter.values():
            for line in outline.code_lines(stub):
                found = re.fullmatch(r"(?:from (\w+) )?import ([\w, ]+)", line)
                if found and name in found[2].split(", ") and f"{found[1]}.py" != file:
                    return f"from {found[1]} import {name}" if found[1] else f"import {name}"
        return None


def imported_from(node: ast.Import | ast.ImportFrom) -> list[str]:
    if isinstance(node, ast.Import):
        return [each.name for each in node.names]
    return [node.module or ""]
