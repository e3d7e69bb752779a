"""Seeded faults: each is one plausible mistake, as a small patch on the solution."""

from collections.abc import Mapping
from dataclasses import dataclass

from cardlab.errors import UnusableInput
from cardlab.kit.model import Kit, Level
from cardlab.kit.tables import read_toml, settings

_FAULT = {"about": str, "file": str, "old": str, "new": str, "caught_by": list}


@dataclass(frozen=True)
class Fault:
    name: str
    level: str
    assignment: str
    about: str
    files: Mapping[str, str]  # the patched file
    caught_by: tuple[str, ...]  # hidden tests that must fail on it


def read_faults(kit: Kit) -> list[Fault]:
    return [fault for level in kit.levels for fault in faults_of(kit, level)]


def faults_of(kit: Kit, level: Level) -> list[Fault]:
    path, solution = level.folder / "faults.toml", kit.assignments[level.assignment].solution
    faults = []
    for name, table in read_toml(path).items() if path.exists() else ():
        where = f"{path}, [{name}]"
        values = settings(table, where, _FAULT, caught_by=[])
        file, old = values["file"], values["old"]
        if (count := solution.get(file, "").count(old)) != 1:
            raise UnusableInput(f"{where}: 'old' is in {file} {count} times; make it match once.")
        for test in set(values["caught_by"]) - {test.id for test in level.criteria}:
            raise UnusableInput(f"{where}: 'caught_by' names {test}, which the rubric lacks.")
        files = {file: solution[file].replace(old, values["new"])}
        caught_by = tuple(values["caught_by"])
        faults.append(Fault(name, level.name, level.assignment, values["about"], files, caught_by))
    return faults
