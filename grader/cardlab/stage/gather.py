"""Gathering the helper modules and data files that go with an attempt."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from cardlab.kit.model import Assignment
from cardlab.stage.attempts import Attempt, copy_order
from cardlab.stage.contents import Support, kit_files
from cardlab.stage.imports import find_aliases, imported_names, module_names
from cardlab.stage.model import Work
from cardlab.stage.names import folder_of, is_portable, lineage, name_of, nearness
from cardlab.stage.readme import is_readme
from cardlab.text import decode

DATA_FILE_BYTES = 256 * 1024
DATA_BYTES = 2 * 1024 * 1024
_IMPORT_DEPTH = 20
_TOOL_SETTINGS = {"pytest.ini", "pytest.toml", "pyproject.toml", "setup.cfg", "tox.ini"}


@dataclass(frozen=True)
class Survey:
    """What is known of an upload once its attempts are chosen."""

    name: str
    files: Mapping[str, bytes]
    texts: Mapping[str, str]  # the Python files
    attempts: Mapping[str, Attempt]  # by assignment
    landmarks: frozenset[str]  # every folder that holds a file of any assignment
    kit_keys: frozenset[str]
    support: Support

    def owner(self, path: str) -> str | None:
        """The nearest folder around `path` that holds an assignment's files."""
        return next((f for f in lineage(folder_of(path)) if f in self.landmarks), None)


def gather(survey: Survey, assignment: Assignment) -> tuple[Work, dict[str, str]]:
    """The assignment's Work, and the path in the upload of each of its sources."""
    attempt = survey.attempts[assignment.name]
    ours = kit_files(assignment)
    kit_modules = module_names(ours)
    own_keys = {name_of(file).key for file in ours}
    if not any(file.startswith("test_") for file in ours):
        own_keys.add(name_of("conftest.py").key)  # it serves the tests of another assignment
    candidates = [path for path in survey.texts if name_of(path).key not in own_keys]
    near = [
        path
        for path in candidates
        if survey.owner(path) in attempt.folders and name_of(path).key not in survey.kit_keys
    ]
    origins = _modules(survey, attempt.folders, near) | attempt.paths

    # A module from further away, or from another assignment, comes along only if it is imported.
    roots = [around for folder in attempt.folders for around in lineage(folder)]
    others = [folder for each in survey.attempts.values() for folder in each.folders]
    allowed = [path for path in candidates if _may_borrow(survey, path, attempt)]
    spare = _modules(survey, roots + others, allowed)
    packages = {part for folder in attempt.folders for part in folder.split("/")}
    packages |= {survey.name, assignment.name}
    names: set[str] = set()
    fresh = dict(origins)
    for _ in range(_IMPORT_DEPTH):
        names |= imported_names((survey.texts[path] for path in fresh.values()), packages)
        modules = module_names([*origins, *ours, *assignment.extras])
        aliases = find_aliases(names, modules, kit_modules, packages)
        lacking = {name.partition(".")[0] for name in names - aliases.keys()} | {"conftest"}
        lacking -= modules
        fresh = {file: path for file, path in spare.items() if _top(file) in lacking}
        if not fresh:
            break
        origins |= fresh

    taken = _Paths(ours)
    sources = {file: survey.texts[path] for file, path in attempt.paths.items()}
    for file in sorted(origins.keys() - sources.keys()):
        if taken.claim(file):
            sources[file] = survey.texts[origins[file]]
        elif file[:-3] in names and taken.claim(f"{file[:-3]}_.py"):  # Windows has no aux.py
            sources[f"{file[:-3]}_.py"] = survey.texts[origins[file]]
            aliases[file[:-3]] = f"{file[:-3]}_"
    data = dict(_data(survey, attempt, assignment, taken))
    return Work(dict(sorted(sources.items())), aliases, data), origins


def _may_borrow(survey: Survey, path: str, attempt: Attempt) -> bool:
    folder = folder_of(path)
    if survey.owner(path) in attempt.folders:
        return True
    elsewhere = nearness(folder, attempt.passed_over) > nearness(folder, attempt.folders)
    return not elsewhere and survey.owner(path) not in attempt.passed_over


def _modules(survey: Survey, roots: Sequence[str], paths: Sequence[str]) -> dict[str, str]:
    """Those of `paths` that can be imported from one of `roots`, by their name from there."""
    found: dict[str, str] = {}
    likeliest_first = sorted(paths, key=copy_order, reverse=True)
    for root in dict.fromkeys(roots):
        for path in likeliest_first:
            module = folder_of(path).removeprefix(root) + name_of(path).stem
            importable = all(map(str.isidentifier, module.split("/"))) and module != "__init__"
            if path.startswith(root) and importable:
                found.setdefault(f"{module}.py", path)
    given = {
        path for file, path in found.items() if survey.support.includes(file, survey.texts[path])
    }
    return {file: path for file, path in found.items() if path not in given}


def _top(file: str) -> str:
    return file.removesuffix(".py").partition("/")[0]


class _Paths:
    """Paths that can all be written under one folder, on a system that ignores letter case too."""

    def __init__(self, files: Sequence[str]) -> None:
        self.files = {file.casefold() for file in files}
        self.folders: set[str] = set()

    def claim(self, path: str) -> bool:
        key = path.casefold()
        folders = {folder.rstrip("/") for folder in lineage(folder_of(key))}
        if (
            not is_portable(path)
            or key in self.files
            or key in self.folders
            or folders & self.files
        ):
            return False
        self.files.add(key)
        self.folders |= folders
        return True


def _data(
    survey: Survey, attempt: Attempt, assignment: Assignment, taken: _Paths
) -> Iterator[tuple[str, bytes]]:
    taken.folders |= {
        f.rstrip("/").casefold() for p in assignment.data for f in lineage(folder_of(p))
    }
    room = DATA_BYTES
    for path, data in sorted(survey.files.items(), key=lambda item: (len(item[1]), item[0])):
        folder = survey.owner(path)
        if (
            folder is None
            or folder not in attempt.folders
            or path in survey.texts
            or is_readme(path)
        ):
            continue
        file = path.removeprefix(folder)
        if len(data) > min(room, DATA_FILE_BYTES) or file.rpartition("/")[2] in _TOOL_SETTINGS:
            continue
        text = decode(data)
        if "\0" not in text and not survey.support.includes(file, text) and taken.claim(file):
            room -= len(data)
            yield file, data
