"""Is everything in place? Which files are the student's?"""

import ast
import sys
from importlib.machinery import PathFinder
from pathlib import Path

from .course import ROOT, Problem, nodes_of, read_text
from .terminal import python

README = ROOT / "readme.txt"


def put_in_order(levels, everything):
    """Make sure that the levels can be checked. Returns notes for the student."""
    present = {level.name for level in everything}
    for level in levels:
        if lacking := [name for name in level.needs if name not in present]:
            raise Problem(
                f"Level {level.name} builds on level {' and '.join(lacking)}, which this folder "
                "does not have.\nUnpack this part's zip into the folder where you did the earlier "
                "work; it will not\nreplace anything that you wrote. Put the zip in that folder "
                f"and, with its real name, type:\n\n    {python()} -m zipfile -e NAME.zip .\n\n"
                "Then run the check.py in that folder."
            )
    # Later parts of the course leave it out, since it might replace one that is filled in.
    if not README.exists():
        README.write_text("Name:\nID:\n", encoding="ascii")
    needed = {name for level in levels for name in [level.name, *level.needs]}
    return [note for level in everything if level.name in needed for note in _mend(level)]


def _mend(level):
    for file in level.support:
        if not (level.folder / file).is_file():
            raise Problem(
                f"{level.assignment}/{file} is missing. Unpack the course's zip somewhere else, "
                "and copy that file back."
            )
    for file, text in {**level.stubs, **level.provided, **level.extras}.items():
        path = level.folder / file
        if not path.exists():
            path.write_text(text, encoding="utf-8")
            yield (
                f"{level.assignment}/{file} was missing, so here is a fresh one. If you have "
                "moved or renamed yours, put it back in its place."
            )
        elif file in level.provided and read_text(path).split() != text.split():
            yield f"You have changed {file}. The checks and the marking both use the original."


def own_files(levels):
    """The files to write, and the student's other modules that those import."""
    found = [level.folder / file for level in levels for file in level.stubs]
    found += sorted({level.folder / "conftest.py" for level in levels})
    found = [path for path in found if path.is_file()]
    for path in found:  # the list grows as helpers turn up
        folder = ROOT / path.relative_to(ROOT).parts[0]
        for name in _imports(path):
            for helper in [folder / f"{name}.py", *sorted((folder / name).rglob("*.py"))]:
                if helper.is_file() and helper not in found and not _is_given(helper, levels):
                    found.append(helper)
    return found


def outside_packages(levels):
    """Notes on imports that work on this machine, but will not when the work is marked."""
    installed = [path for path in sys.path if Path(path).name.endswith("-packages")]
    return [
        f"{path.name} imports {name}, which is not in Python's standard library. "
        "It will not be there when your work is marked."
        for path in own_files(levels)
        for name in _imports(path)
        if name != "pytest"
        and not (path.parent / f"{name}.py").exists()
        and PathFinder.find_spec(name, installed)
    ]


def _imports(path):
    names = set()
    for node in nodes_of(path):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.add(node.module)
    return sorted({name.partition(".")[0] for name in names})


def _is_given(path, levels):
    return any(
        path.name in [*level.provided, *level.support]
        or level.extras.get(path.name) == read_text(path)
        for level in levels
        if level.folder == path.parent
    )
