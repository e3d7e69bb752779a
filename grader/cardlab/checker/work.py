"""Which of a folder's files are the student's work. The checks run on exactly these."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from cardlab.checker.course import CourseFolder
from cardlab.runtime import outline
from cardlab.runtime.files import usable_data
from cardlab.runtime.imports import follow_imports, key_of
from cardlab.runtime.program import Program

_OURS = ("check.py", "conftest.py")
_MAX_DATA_FILES = 500  # for one assignment; the marking refuses a zip of thousands of files


@dataclass(frozen=True)
class AssignmentFiles:
    """The student's work on one assignment."""

    program: Program
    paths: list[str]  # every file that the program needs, by its path from the folder of check.py


def work_in(course: CourseFolder, assignment: str) -> AssignmentFiles:
    levels, folder = course.levels_of(assignment), f"{assignment}/"
    starter = {file: text for level in levels for file, text in level.stubs.items()}
    provided = {file: text for level in levels for file, text in level.provided.items()}
    extras = {file: text for level in levels for file, text in level.extras.items()}
    paths = {path.removeprefix(folder): path for path in _own_paths(course, assignment)}

    tests = [file for file in paths if file.startswith("test_") and _is_module(file)]
    modules = _needed_modules(course, paths, [*starter, *tests, "conftest.py"])
    # A program may import a helper from outside its own folder.
    outside = {
        path: path for path in course.files if path.partition("/")[0] not in course.assignments
    }
    outside |= {
        path.removeprefix(f"{other}/"): path
        for other in course.assignments
        for path in _own_paths(course, other)
        if other != assignment
    }
    spare = {file: path for file, path in outside.items() if _is_module(file) and file not in _OURS}
    imports = follow_imports(
        {file: course.text(path) for file, path in modules.items()},
        {file: course.text(path) for file, path in spare.items()},
        [*starter, *provided, *extras],
        [*course.assignments],
    )
    modules |= {file: spare[file] for file in imports.borrowed}
    sources = {file: course.text(path) for file, path in modules.items()}
    given = {file: text for file, text in extras.items() if file not in sources} | provided

    code = "\n".join(sources.values())
    others = {path: course.files[path] for path in paths.values() if not _is_python(path)}
    data = sorted(usable_data(others), key=lambda path: PurePosixPath(path).stem not in code)
    causes = [cause for level in levels for cause in level.causes]
    program = Program(sources, given, starter, imports.aliases, causes)
    return AssignmentFiles(program, [*modules.values(), *data[:_MAX_DATA_FILES]])


def misplaced_work(course: CourseFolder) -> Iterator[tuple[str, str]]:
    """Finds work that was saved under a wrong name. Yields its path and its untouched stub's."""
    stubs = course.stubs()
    for path in sorted(course.files.keys() - given_paths(course) - stubs.keys()):
        if _is_python(path) and stubs:
            text = course.text(path)
            likeness, meant = max((_likeness(path, text, *stub), stub[0]) for stub in stubs.items())
            untouched: list[list[str]] = [[], stubs[meant].split()]
            if (
                likeness >= 1
                and course.text(meant).split() in untouched
                and text.split() not in untouched
            ):
                yield path, meant


def given_paths(course: CourseFolder) -> set[str]:
    """The files that came with the course, and that the student is not asked to write."""
    paths = set(_OURS)
    for level in course.levels:
        folder = f"{level.assignment}/"
        paths |= {folder + file for file in [*level.provided, *level.support, level.handout]}
        paths |= {folder + f for f, text in level.extras.items() if course.text(folder + f) == text}
    return paths


def _own_paths(course: CourseFolder, assignment: str) -> list[str]:
    return sorted(set(course.files_in(assignment)) - given_paths(course))


def _needed_modules(
    course: CourseFolder, paths: dict[str, str], first: list[str]
) -> dict[str, str]:
    """The `first` files and the modules that they need, each with its path.

    Any mention of a module's or package's name counts, since an import may be computed.
    """
    needed = [file for file in first if file in paths]
    for file in needed:  # the list grows as helpers turn up
        words = set(map(key_of, re.findall(r"\w+", course.text(paths[file]))))
        needed += [
            other
            for other in paths
            if other not in needed
            and _is_module(other)
            and key_of(re.split(r"[/.]", other)[0]) in words
            and key_of(other) not in map(key_of, first)
        ]
    return {file: paths[file] for file in needed}


def _is_python(path: str) -> bool:
    return ".py" in PurePosixPath(path.lower()).suffixes


def _is_module(file: str) -> bool:
    return file.endswith(".py") and all(map(str.isidentifier, file[:-3].split("/")))


def _likeness(path: str, text: str, stub_path: str, stub: str) -> float:
    """A file scores about 1 for a name like the stub's, and 1 for defining the same names."""
    name, stub_name = [
        key_of(PurePosixPath(each).name.partition(".")[0]) for each in (path, stub_path)
    ]
    wanted, defined = ({d.name for d in outline.definitions(each)} for each in (stub, text))
    share = len(wanted & defined) / len(wanted) if wanted else 0
    bonus = 0.25 if stub_name in name else 0
    return difflib.SequenceMatcher(None, name, stub_name).ratio() + share + bonus
