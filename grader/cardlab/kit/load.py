"""Finding a kit on disk and reading it."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.kit.causes import read_causes
from cardlab.kit.folders import content_files, data_files
from cardlab.kit.model import Assignment, Kit, Level
from cardlab.kit.rubric import read_level
from cardlab.kit.tables import read_toml, settings
from cardlab.kit.uses import files_used
from cardlab.text import decode

FOLDERS = ("levels", "solutions", "starter", "notebooks", "examples")
VERSION = 2  # of the format, which levels/kit.toml gives
CONFIRMED = "confirmed.json"
_NOT_MARKED_WITH = (
    "START-HERE.md",
    "MARKING.md",
    "handout.md",
    "faults.toml",
    "examples.py",
    "quiz.py",
    CONFIRMED,
)


def default_root() -> Path:
    """The kit inside an installed package, or else the checkout that holds this file."""
    package = Path(__file__).resolve().parents[1]
    return package / "_kit" if (package / "_kit").is_dir() else package.parents[1]


def load_kit(root: Path | None = None) -> Kit:
    root = (root or default_root()).resolve()
    rubrics = sorted(root.glob("levels/*/rubric.toml"))
    if not rubrics:
        raise UnusableInput(
            f"{root} has no levels/*/rubric.toml; make a kit with `grade new` or `grade kit`."
        )
    keeps_types = _version(root / "levels/kit.toml") >= 2
    levels = sorted(map(read_level, rubrics), key=lambda level: level.order)
    names = [level.name.casefold() for level in levels]
    for level in levels:
        if names.count(level.name.casefold()) > 1:
            raise UnusableInput(f"{level.folder}: two levels are named {level.name}; rename one.")
        _check_solution_files(root, level)
    assignments = {
        name: _assignment(root, name, [level for level in levels if level.assignment == name])
        for name in dict.fromkeys(level.assignment for level in levels)
    }
    for name, causes in read_causes(root / "levels/common/causes.toml", assignments).items():
        assignments[name] = replace(assignments[name], causes=causes, keeps_types=keeps_types)
    levels = [_with_uses(each, levels, assignments[each.assignment].solution) for each in levels]
    return Kit(root, tuple(levels), assignments, _digest(root, assignments))


def _version(path: Path) -> int:
    """The version of the kit's format. A kit of version 1 has no file that states it."""
    if not path.exists():
        return 1
    table = read_toml(path)
    version = table.get("version")
    if type(version) is int and not 1 <= version <= VERSION:
        raise UnusableInput(
            f"{path}: this cardlab reads versions 1 to {VERSION}, not {version}; upgrade cardlab."
        )
    return int(settings(table, str(path), {"version": int})["version"])


def _check_solution_files(root: Path, level: Level) -> None:
    """Checks one rubric alone, so that its mistake is not blamed on another rubric later."""
    rubric = level.folder / "rubric.toml"
    folders = sorted(path.name for path in root.glob("solutions/[!.]*") if path.is_dir())
    if level.assignment not in folders:
        raise UnusableInput(
            f"{rubric}: 'assignment' is {level.assignment!r}, which is not a folder of solutions/ "
            f"({', '.join(folders)}); correct it, or make that folder."
        )
    present = [path.name for path in (root / "solutions" / level.assignment).glob("*.py")]
    for file in level.files + level.provided:
        if file not in present:
            raise UnusableInput(f"{rubric} names {file}; add it to solutions/{level.assignment}/.")


def _assignment(root: Path, name: str, levels: Sequence[Level]) -> Assignment:
    modules = _modules(root / "solutions" / name)
    written = [file for level in levels for file in level.files]
    provided = [file for level in levels for file in level.provided]
    for level in levels:
        rubric = level.folder / "rubric.toml"
        used = [file for others in level.uses.values() for file in others]
        for file in [criterion.file for criterion in level.criteria] + [*level.uses] + used:
            if file not in written:
                raise UnusableInput(f"{rubric} names {file}, which no level has in its 'files'.")
    stubs = _modules(root / "starter" / name)
    probes = [root / "levels" / "common" / file for file in ("probes.py", f"probes_{name}.py")]
    return Assignment(
        name=name,
        solution={file: modules[file] for file in written},
        starter={file: stubs[file] for file in written if file in stubs},
        provided={file: modules[file] for file in provided},
        extras={file: text for file, text in modules.items() if file not in written + provided},
        data={name: data for level in levels for name, data in data_files(level.folder).items()},
        probes="\n".join(decode(path.read_bytes()) for path in probes if path.exists()),
    )


def _with_uses(level: Level, levels: Sequence[Level], solution: Mapping[str, str]) -> Level:
    """The level, with [uses] worked out from the solution's imports if its rubric has none.

    A file without tests is left out. If our copy stood in for it, its faults would cost nothing.
    """
    if "uses" in map(str.lower, read_toml(level.folder / "rubric.toml")):
        return level
    tested = {test.file for each in levels for test in each.criteria if test.points}
    used = files_used(solution)
    uses = {file: tuple(each for each in used[file] if each in tested) for file in level.files}
    return replace(level, uses={file: others for file, others in uses.items() if others})


def _modules(folder: Path) -> dict[str, str]:
    return {path.name: decode(path.read_bytes()) for path in sorted(folder.glob("*.py"))}


def _digest(root: Path, assignments: dict[str, Assignment]) -> str:
    digest = hashlib.sha256(repr(assignments).encode())
    for path in content_files(root / "levels"):
        relative = path.relative_to(root / "levels")
        is_helper = path.suffix == ".py" and not path.name.startswith("test_")
        if ("public" not in relative.parts or is_helper) and path.name not in _NOT_MARKED_WITH:
            digest.update(repr((relative.as_posix(), decode(path.read_bytes()))).encode())
    return digest.hexdigest()
