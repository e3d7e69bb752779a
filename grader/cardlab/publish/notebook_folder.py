"""A folder like a student's, but with the solutions filled in, for the notebooks to run against."""

from dataclasses import dataclass
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.kit.folders import content_files
from cardlab.kit.model import Kit
from cardlab.publish.handout import notebook_helpers
from cardlab.publish.starter import machinery_files, starter_files


@dataclass(frozen=True)
class Prepared:
    written: list[str]
    kept: list[str]  # files that were already there and differ from the kit's


def folder_files(kit: Kit) -> dict[str, bytes]:
    if not any(kit.root.glob("notebooks/*.ipynb")):
        raise UnusableInput(f"{kit.root} has no notebooks/*.ipynb; copy them from `grade kit`.")
    files = starter_files(kit) | machinery_files() | notebook_helpers(kit)
    for name, assignment in kit.assignments.items():
        for file, source in {**assignment.extras, **assignment.solution}.items():
            files[f"{name}/{file}"] = source.encode()
    for path in content_files(kit.root / "notebooks"):
        if path.suffix != ".py":
            files[path.relative_to(kit.root).as_posix()] = path.read_bytes()
    return files


def prepare_folder(kit: Kit, folder: Path) -> Prepared:
    """Write the files that `folder` lacks. No existing file is replaced."""
    if folder.exists() and not folder.is_dir():
        raise UnusableInput(f"{folder} is a file; give --out the name of a folder.")
    if (folder / "levels").is_dir() and (folder / "solutions").is_dir():
        raise UnusableInput(f"{folder} is a kit; give --out a folder of its own.")
    prepared = Prepared(written=[], kept=[])
    for name, content in sorted(folder_files(kit).items()):
        path = folder / name
        if not path.exists():
            write_whole(path, content)
            prepared.written.append(name)
        elif path.read_bytes() != content:
            prepared.kept.append(name)
    return prepared
