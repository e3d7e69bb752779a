"""The students' zip: the starter and their notebooks, and nothing that is not named here."""

import json
from collections.abc import Sequence
from pathlib import Path

import nbformat

from cardlab.checker.course import MACHINERY
from cardlab.course.model import NO_COURSE, Course
from cardlab.errors import UnusableInput
from cardlab.kit.model import Kit, Level
from cardlab.publish.leaks import refuse_leaks
from cardlab.publish.page import pictures_for_students
from cardlab.publish.starter import machinery_files, starter_files
from cardlab.runtime.pictures import PICTURES_FILE
from cardlab.text import decode

_KEPT_METADATA = ("kernelspec", "language_info")


def handout_files(
    kit: Kit, levels: Sequence[Level], course: Course = NO_COURSE, workbench: bool = False
) -> dict[str, bytes]:
    """The zip's files by path. Raises UnusableInput if one would give an answer away."""
    files = starter_files(kit, levels, notebooks=True, workbench=workbench, course=course)
    files |= machinery_files() | notebook_helpers(kit)
    for level in levels:
        if (path := kit.notebook_of(level)).exists():
            files[f"notebooks/{path.name}"] = _without_outputs(path).encode()
    refuse_leaks(kit, files)
    return dict(sorted(files.items()))


def notebook_helpers(kit: Kit) -> dict[str, bytes]:
    """The Python files of the kit's notebooks/, and the rule for drawing, by path in the zip.

    Packages and the rule go into _course/. Single modules stay beside the notebooks.
    """
    pictures = vars(pictures_for_students(kit))
    files = {f"{MACHINERY}/{PICTURES_FILE}": json.dumps(pictures).encode()}
    users = [
        path for level in kit.levels for path in (kit.notebook_of(level), level.folder / "watch.py")
    ]
    if not any(path.exists() for path in users):  # No level of this kit needs the helpers.
        return files
    for folder, pattern in (("notebooks", "[!.]*.py"), (MACHINERY, "[!.]*/[!.]*.py")):
        for path in (kit.root / "notebooks").glob(pattern):
            name = path.relative_to(kit.root / "notebooks").as_posix()
            files[f"{folder}/{name}"] = decode(path.read_bytes()).encode()
    return files


def _without_outputs(path: Path) -> str:
    try:
        notebook = nbformat.reads(decode(path.read_bytes()), 4)  # type: ignore[no-untyped-call]
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise UnusableInput(f"{path} is not a notebook; save it again from Jupyter.") from error
    metadata = notebook.metadata
    notebook.metadata = {key: metadata[key] for key in _KEPT_METADATA if key in metadata}
    for cell in notebook.cells:
        cell.pop("attachments", None)
        cell.metadata.pop("execution", None)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return f"{nbformat.writes(notebook)}\n"  # type: ignore[no-untyped-call]
