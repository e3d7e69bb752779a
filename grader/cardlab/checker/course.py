"""A student's folder: its files, and the levels that the course's zips have brought to it."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from cardlab.runtime.diagnosis import Cause
from cardlab.runtime.files import DATA_FILE_BYTES, text_for_python, text_of
from cardlab.runtime.pictures import Pictures

MACHINERY = "_course"
MANIFEST_VERSION = 2  # the version of the format of _course/levels/*.json
README = "readme.txt"
_MANIFESTS = ("checker/levels", f"{MACHINERY}/levels")  # release 0.1 used the first
_NOT_WORK = (MACHINERY, "checker", "notebooks", "venv", "env", "__pycache__", "__MACOSX")
_PYTHON_FILE_BYTES = 2 * 1024 * 1024


class CannotCheck(Exception):
    """Nothing can be checked or packed. The message says what to do about it."""


@dataclass(frozen=True)
class Step:
    level: str
    name: str  # the function or class, as students know it
    file: str
    todo: str
    group: str  # a name by which --step chooses several steps at once
    hints: list[str]
    tests: list[str]  # each is "file.py::name"
    points: float = 100  # the most that a mistake in this step can cost
    required: bool = False  # whether the level cannot be passed without this step
    part: str = ""  # which part of the function this is, if the function has several steps
    lesson: str = ""  # the notebook and its section that explain this step

    @property
    def title(self) -> str:
        return f"{self.name}: {self.part}" if self.part else self.name

    def answers_to(self, name: str) -> bool:
        others = map(_plain, filter(None, [self.group, self.part, self.title]))
        mine = _plain(self.name)
        return _plain(name) in (mine, *mine.split("."), *others)


@dataclass(frozen=True)
class LevelManifest:
    """A level, as its file in _course/levels/ describes it."""

    name: str
    title: str
    order: int
    assignment: str  # the name of the folder that holds the level's files
    needs: list[str]  # the levels that it builds on
    handout: str
    stubs: dict[str, str]  # the files to write, as they were handed out
    provided: dict[str, str]  # the files that students must use unchanged
    extras: dict[str, str]  # other files that are handed out, and that students may change
    support: list[str]  # the public tests and their data
    steps: list[Step]
    letter: bool = False  # whether the level's name is a letter grade
    pass_mark: float = 100
    causes: list[Cause] = field(default_factory=list)  # the kit's known causes of failures
    pictures: dict[str, Any] = field(default_factory=dict)  # the kit's rule for naming values
    practice: list[dict[str, Any]] = field(default_factory=list)  # each topic's note and cases


class CourseFolder:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        """The keys of `files` are paths from the folder of check.py, with forward slashes."""
        self.files = files
        self.manifests = [path for folder in _MANIFESTS for path in self.files_in(folder)]
        found = {level.name: level for level in (_level(files[path]) for path in self.manifests)}
        self.levels = sorted(found.values(), key=lambda level: level.order)
        self.assignments = list(dict.fromkeys(level.assignment for level in self.levels))
        self.pictures = Pictures(
            **next((each.pictures for each in self.levels if each.pictures), {})
        )

    def level(self, name: str) -> LevelManifest:
        return next(level for level in self.levels if level.name == name)

    def levels_of(self, assignment: str) -> list[LevelManifest]:
        return [level for level in self.levels if level.assignment == assignment]

    def stubs(self) -> dict[str, str]:
        """The text of each file that students write, as it was handed out, by its path."""
        return {
            f"{level.assignment}/{file}": text
            for level in self.levels
            for file, text in level.stubs.items()
        }

    def files_in(self, folder: str) -> list[str]:
        return sorted(path for path in self.files if path.startswith(f"{folder}/"))

    def text(self, path: str) -> str:
        data = self.files.get(path, b"")
        return text_for_python(data) or text_of(data)


def read_course(root: Path) -> CourseFolder:
    manifests = [path for folder in _MANIFESTS for path in root.glob(f"{folder}/[!.]*.json")]
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in manifests}
    for path in _paths(root, CourseFolder(files).assignments):
        # One byte past its limit is enough to tell that a file is too large.
        most = _PYTHON_FILE_BYTES if path.suffix == ".py" else DATA_FILE_BYTES + 1
        with suppress(FileNotFoundError), path.open("rb") as file:
            files[path.relative_to(root).as_posix()] = file.read(most)
    return CourseFolder(files)


def _paths(root: Path, assignments: list[str]) -> Iterator[Path]:
    """The files that may be the student's work.

    `root` may be a whole desktop. So outside the assignments' folders, only Python files count,
    and the search goes deeper only from a folder that holds one.
    """
    for folder, inner, names in os.walk(root):
        parts = Path(folder).relative_to(root).parts
        is_near = not parts or parts[0] in assignments
        python = [name for name in names if ".py" in PurePosixPath(name).suffixes]
        inner[:] = [
            name
            for name in (inner if is_near or python else ())
            if not is_tool_folder(name) and not _is_environment(Path(folder, name))
        ]
        paths = (Path(folder, name) for name in (names if is_near else python) if name[0] != ".")
        yield from filter(Path.is_file, paths)


def is_tool_folder(name: str) -> bool:
    return name in _NOT_WORK or name.startswith(".")


def _is_environment(folder: Path) -> bool:
    return os.path.exists(folder / "pyvenv.cfg")  # noqa: PTH110 (Path.exists may raise)


def _level(manifest: bytes) -> LevelManifest:
    fields: dict[str, Any] = json.loads(manifest)
    if fields.pop("version", 0) > MANIFEST_VERSION:
        raise CannotCheck("This check.py is older than a level here. Unpack the newest zip again.")
    steps = [Step(fields["name"], **step) for step in fields.pop("steps")]
    causes = [Cause(**row) for row in fields.pop("causes", ())]
    return LevelManifest(steps=steps, causes=causes, **fields)


def _plain(name: str) -> str:
    return name.lower().replace("_", "").removesuffix("()")
