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
    faults, problems = seeded_faults(kit, level)
    if problems:
        raise UnusableInput(problems[0])
    return faults


def seeded_faults(kit: Kit, level: Level) -> tuple[list[Fault], list[str]]:
    """The faults that can be used, and what is wrong with each of the others."""
    path, faults, problems = level.folder / "faults.toml", [], []
    tables = read_toml(path) if path.exists() else {}
    for name, table in tables.items():
        try:
            faults.append(_fault(kit, level, name, table))
        except UnusableInput as error:
            problems.append(str(error))
    return faults, problems


def _fault(kit: Kit, level: Level, name: str, table: object) -> Fault:
    where = f"{kit.path_of(level.folder)}/faults.toml, [{name}]"
    values = settings(table, where, _FAULT, caught_by=[])
    file, old, solution = values["file"], values["old"], kit.assignments[level.assignment].solution
    if (count := solution.get(file, "").count(old)) != 1:
        raise UnusableInput(f"{where}: 'old' is in {file} {count} times; make it match once.")
    if unknown := set(values["caught_by"]) - {test.id for test in level.criteria}:
        raise UnusableInput(f"{where}: 'caught_by' names {min(unknown)}, which the rubric lacks.")
    files = {file: solution[file].replace(old, values["new"])}
    caught_by = tuple(values["caught_by"])
    return Fault(name, level.name, level.assignment, values["about"], files, caught_by)
