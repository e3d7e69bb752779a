"""The Pythons that run student code: the usual one, and any other that a submission needs."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from cardlab.errors import GraderFault, UnusableInput
from cardlab.kit.model import Kit
from cardlab.runtime.versions import Feature, Version
from cardlab.sandbox.compiler import PROBES, Compiler
from cardlab.sandbox.installed import installed_pythons
from cardlab.sandbox.launcher import Launcher


@dataclass(frozen=True)
class Interpreter:
    launcher: Launcher
    compiler: Compiler


class Interpreters:
    def __init__(self, usual: Interpreter, kit: Kit, may_search: bool) -> None:
        self.usual, self._kit, self._may_search = usual, kit, may_search
        self._others: dict[str, Interpreter | None] = {}  # by path; None if it cannot be used

    def best_for(self, features: Collection[Feature]) -> Interpreter:
        """The one that lacks the fewest. On a tie it is the usual one, or else the newest."""

        def lacking(version: Version) -> int:
            return sum(feature.is_missing_from(version) for feature in features)

        to_beat = lacking(self.usual.compiler.version)
        if to_beat and self._may_search:
            for version, path in sorted(self._installed, key=lambda each: lacking(each[0])):
                other = self._started(path) if lacking(version) < to_beat else None
                if other and other.compiler.version == version:
                    return other
        return self.usual

    def close(self) -> None:
        for other in filter(None, self._others.values()):
            other.launcher.close()

    @cached_property
    def _installed(self) -> list[tuple[Version, str]]:
        return installed_pythons()

    def _started(self, path: str) -> Interpreter | None:
        """That Python, unless it cannot run the kit, or confines less well than the usual one."""
        if path not in self._others:
            self._others[path] = None
            with suppress(GraderFault, UnusableInput):
                launcher = Launcher(path)
                try:
                    compiler = Compiler(launcher)
                    compile_kit(self._kit, compiler)
                    if set(compiler.isolation) >= set(self.usual.compiler.isolation):
                        self._others[path] = Interpreter(launcher, compiler)
                finally:
                    if not self._others[path]:
                        launcher.close()
        return self._others[path]


def compile_kit(kit: Kit, compiler: Compiler) -> None:
    for each in kit.assignments.values():
        compiler.files({**each.solution, **each.provided, **each.extras, PROBES: each.probes})
