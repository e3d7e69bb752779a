"""Gathering the helper modules and data files that go with an attempt."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from cardlab.kit.model import Assignment
from cardlab.runtime.files import usable_data
from cardlab.runtime.imports import follow_imports
from cardlab.stage.attempts import Attempt, copy_order
from cardlab.stage.contents import Support, kit_files
from cardlab.stage.model import Work
from cardlab.stage.names import folder_of, is_portable, lineage, name_of, nearness
from cardlab.stage.readme import is_readme
from cardlab.text import decode


@dataclass(frozen=True)
class Layout:
    """What is known of an upload once its attempts are chosen."""

    name: str
    files: Mapping[str, bytes]
    texts: Mapping[str, str]  # the Python files
    attempts: Mapping[str, Attempt]  # by assignment
    work_folders: frozenset[str]  # every folder that holds a file of any assignment
    kit_keys: frozenset[str]
    support: Support
    unread: tuple[str, ...] = ()  # notebooks, documents and large files

    def owner(self, path: str) -> str | None:
        """The nearest folder around `path` that holds an assignment's files."""
        return next((f for f in lineage(folder_of(path)) if f in self.work_folders), None)


def gather(layout: Layout, assignment: Assignment) -> tuple[Work, dict[str, str]]:
    """The assignment's Work, and the path in the upload of each of its sources."""
    attempt = layout.attempts[assignment.name]
    ours = kit_files(assignment)
    own_keys = {name_of(file).key for file in ours}
    if not any(file.startswith("test_") for file in ours):
        own_keys.add(name_of("conftest.py").key)  # it serves the tests of another assignment
    candidates = [path for path in layout.texts if name_of(path).key not in own_keys]
    near = [
        path
        for path in candidates
        if layout.owner(path) in attempt.folders and name_of(path).key not in layout.kit_keys
    ]
    origins = _modules(layout, attempt.folders, near) | attempt.paths

    # A module from further away, or from another assignment, comes along only if it is imported.
    roots = [around for folder in attempt.folders for around in lineage(folder)]
    others = [folder for each in layout.attempts.values() for folder in each.folders]
    allowed = [path for path in candidates if _may_borrow(layout, path, attempt)]
    spare = _modules(layout, roots + others, allowed)
    packages = {part for folder in attempt.folders for part in folder.split("/")}
    packages |= {layout.name, assignment.name}
    names, borrowed, aliases = follow_imports(
        {file: layout.texts[path] for file, path in origins.items()},
        {file: layout.texts[path] for file, path in spare.items()},
        [*ours, *assignment.extras],
        packages,
    )
    origins |= {file: spare[file] for file in borrowed}

    taken = _Paths(ours)
    sources = {file: layout.texts[path] for file, path in attempt.paths.items()}
    for file in sorted(origins.keys() - sources.keys()):
        if taken.claim(file):
            sources[file] = layout.texts[origins[file]]
        elif file[:-3] in names and taken.claim(f"{file[:-3]}_.py"):  # Windows has no aux.py
            sources[f"{file[:-3]}_.py"] = layout.texts[origins[file]]
            aliases[file[:-3]] = f"{file[:-3]}_"
    data = dict(_data(layout, attempt, assignment, taken))
    return Work(dict(sorted(sources.items())), aliases, data), origins


def _may_borrow(layout: Layout, path: str, attempt: Attempt) -> bool:
    folder = folder_of(path)
    if layout.owner(path) in attempt.folders:
        return True
    elsewhere = nearness(folder, attempt.passed_over) > nearness(folder, attempt.folders)
    return not elsewhere and layout.owner(path) not in attempt.passed_over


def _modules(layout: Layout, roots: Sequence[str], paths: Sequence[str]) -> dict[str, str]:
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
        path for file, path in found.items() if layout.support.includes(file, layout.texts[path])
    }
    return {file: path for file, path in found.items() if path not in given}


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
    layout: Layout, attempt: Attempt, assignment: Assignment, taken: _Paths
) -> Iterator[tuple[str, bytes]]:
    taken.folders |= {
        f.rstrip("/").casefold() for p in assignment.data for f in lineage(folder_of(p))
    }
    found = {}
    for path, data in layout.files.items():
        folder = layout.owner(path)
        if folder in attempt.folders and path not in layout.texts and not is_readme(path):
            found[path] = data
    for path in usable_data(found):
        file = path.removeprefix(layout.owner(path) or "")
        if not layout.support.includes(file, decode(found[path])) and taken.claim(file):
            yield file, found[path]
