"""The students' zip: the starter and their notebooks, and nothing that is not named here."""

from collections.abc import Sequence
from pathlib import Path

import nbformat

from cardlab.checker.course import MACHINERY
from cardlab.course.model import NO_COURSE, Course
from cardlab.errors import UnusableInput
from cardlab.kit.model import Kit, Level
from cardlab.publish.leaks import find_leaks
from cardlab.publish.starter import machinery_files, starter_files
from cardlab.text import decode

_KEPT_METADATA = ("kernelspec", "language_info")


def handout_files(
    kit: Kit, levels: Sequence[Level], course: Course = NO_COURSE
) -> dict[str, bytes]:
    """By path in the zip. Raises UnusableInput if one of them would give something away."""
    files = starter_files(kit, levels, notebooks=True, course=course)
    files |= machinery_files() | notebook_helpers(kit)
    for level in levels:
        path = kit.root / "notebooks" / f"level_{level.folder.name}.ipynb"
        if path.exists():
            files[f"notebooks/{path.name}"] = _without_outputs(path).encode()
    if leaks := find_leaks(kit, files):
        raise UnusableInput(
            f"No zip was built, because {'; '.join(leaks)}. Take that code out or, for a "
            "solution's function, mark it with one of the `# >` comments in docs/handout.md."
        )
    return dict(sorted(files.items()))


def notebook_helpers(kit: Kit) -> dict[str, bytes]:
    """Packages of helpers go with the machinery. Single modules stay beside their notebooks."""
    files = {}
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
