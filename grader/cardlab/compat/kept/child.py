"""The parts of release 0.1's child process, built on today's runtime."""

import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

import pytest

from cardlab.runtime import chance, compiling, console, stand_ins
from cardlab.runtime.replacing import Replacement
from cardlab.runtime.trouble import Frame, Stopped
from cardlab.sandbox.child import kit_importer, watch
from cardlab.sandbox.child.leftovers import Leftovers
from cardlab.sandbox.child.pytest_internals import OpenSession

Stop = Callable[[str, list[Frame]], NoReturn]
NoMoreInput = Stopped


def _replace(replacements: Iterable[Replacement]) -> None:
    for owner, name, value in replacements:
        setattr(owner, name, value)


def install_chance() -> None:
    _replace([*chance.replacements(), (time, "sleep", chance.let_time_pass)])


def install_stand_ins() -> None:
    _replace(stand_ins.replacements())


def let_a_second_pass() -> None:
    chance.let_time_pass(1)


def statements(file: str, source: str) -> list[compiling.Statement]:
    return compiling.statements(file, compiling.parse(file, source))


def unpacked(code: str) -> list[compiling.Statement]:
    return kit_importer.unpacked(bytes.fromhex(code))


def open_session(root: Path, plugins: Sequence[object], keep: Sequence[str]) -> pytest.Session:
    return OpenSession(root, plugins, keep).session


class Console(console.Console):
    def __init__(self, stop: Stop) -> None:
        super().__init__(lambda trouble: stop(trouble.kind, list(trouble.frames)))

    def renew(self) -> None:
        super().renew()
        _replace(self.replacements())
        _replace([(sys, "__stdout__", sys.stdout)])

    def report(self, flush: bool = True) -> dict[str, list[str]]:
        if flush:
            self.flush()
        return {"screens": self.screens()}


class Watch(watch.Watch):
    def __init__(self, stop: Stop, replies_fd: int, runaways: list[list[str]]) -> None:
        known = [(file, function) for file, function in runaways]
        super().__init__(
            lambda trouble: stop(trouble.kind, list(trouble.frames)), replies_fd, known
        )

    def begin(self, cpu: float, fuse: float) -> None:
        super().begin(cpu, fuse)


class Loader(kit_importer.KitImporter):
    def __init__(
        self, start: Mapping[str, Any], console: Console, watch: Watch, leftovers: Leftovers
    ) -> None:
        def as_bytes(files: Mapping[str, str]) -> dict[str, bytes]:
            return {file: bytes.fromhex(code) for file, code in files.items()}

        ours = {"kit": as_bytes(start["kit"]), "variants": list(map(as_bytes, start["variants"]))}
        newer = dict.fromkeys(("grafts", "scripts", "suite"), ())
        super().__init__({**start, **ours, **newer}, console, watch, leftovers)
        _replace(self.replacements())

    def forget(self, variant: int | None) -> None:  # type: ignore[override]
        super().forget()
        if variant is not None:
            chosen = self._variants[variant]
            self._ours |= {file: kit_importer.unpacked(code) for file, code in chosen.items()}
