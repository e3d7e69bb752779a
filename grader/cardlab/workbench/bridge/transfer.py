"""Work leaves the page as submission.zip, and comes in as a zip or as loose files."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from pathlib import PurePosixPath

from cardlab.checker.course import MACHINERY, README, CannotCheck, CourseFolder, is_tool_folder
from cardlab.checker.submit import NOT_WORK, pack
from cardlab.checker.work import given_paths
from cardlab.runtime.files import DATA_FILE_BYTES, text_for_python, text_of
from cardlab.runtime.readme import Author, parse_readme
from cardlab.workbench.bridge.protocol import Json, Tell

_MOST_FILES = 2000
_MOST_BYTES = 20_000_000
_GAP = "raise NotImplementedError"
_TEXT_SUFFIXES = (".py", ".txt", ".csv", ".json", ".md")
# The marking ignores a folder whose name starts with a dot, so nothing in it can change a mark.
_BACKUP = ".backup/"
_ADVICE = "Choose your submission.zip, or your .py files."


def author(course: CourseFolder, tell: Tell) -> Json:
    found = parse_readme(course.text(README).split("\n"))
    return {"name": found.name or "", "id": found.id or ""}


def sign(course: CourseFolder, tell: Tell, name: str, id: str) -> str:
    """The readme with this name and ID, and whatever else the student wrote in it."""
    lines = course.text(README).splitlines()
    if parse_readme(lines) != Author(name, id):
        others = [line for line in lines if not re.match(r"(?i)\s*(name|id)\s*:", line)]
        lines = [f"Name: {name}", f"ID: {id}", *others]
    return "\n".join([*lines, ""])


def submission(course: CourseFolder, tell: Tell) -> Json:
    """The zip that check.py would build, with the student's other files in its backup folder."""
    package = pack(course)
    spare = [path for path in package.left_out if not path.startswith(f"{MACHINERY}/")]
    zipped = io.BytesIO(package.zipped)
    with zipfile.ZipFile(zipped, "a", zipfile.ZIP_DEFLATED) as archive:
        for path in spare:
            archive.writestr(_BACKUP + path, course.files[path])
    return {
        "zip": b64encode(zipped.getvalue()).decode(),
        "packed": package.packed,
        "leftOut": spare,
    }


def unpack(course: CourseFolder, tell: Tell, uploads: list[list[str]], assignment: str) -> Json:
    """The student's files by their paths in the workbench, and why any other was left out."""
    found = [each for name, data in uploads for each in _contents(name, b64decode(data))]
    places = _places(course, [name for name, _ in found], assignment)
    files: dict[str, str] = {}
    skipped = []
    given = given_paths(course)
    extras = _extras(course)
    for (name, data), path in zip(found, places):
        text = text_for_python(data) or text_of(data)
        is_changed_extra = path in extras and text.split() != extras[path].split()
        if (path in given and not is_changed_extra) or name.rpartition("/")[2] in NOT_WORK:
            continue
        if len(data) > DATA_FILE_BYTES:
            skipped.append(f"{name} is larger than {DATA_FILE_BYTES // 1024} KB.")
        elif "\0" in text or not path.lower().endswith(_TEXT_SUFFIXES):
            skipped.append(f"{name} is neither Python nor plain text.")
        elif files.setdefault(path, text) != text:
            raise CannotCheck(f"There are two versions of {path}. Open only the one that you want.")
        elif "\N{REPLACEMENT CHARACTER}" in text:
            skipped.append(f"The accented letters of {name}, because it is not saved as UTF-8.")
    if not files:
        raise CannotCheck(" ".join([*skipped[:5], "None of your work was found.", _ADVICE]))
    behind = [path for path, text in files.items() if _is_behind(course, path, text)]
    return {"files": files, "skipped": skipped, "behind": behind}


def _extras(course: CourseFolder) -> dict[str, str]:
    """The given files that students may change, as they were handed out."""
    return {
        f"{level.assignment}/{file}": text
        for level in course.levels
        for file, text in level.extras.items()
    }


def _is_behind(course: CourseFolder, path: str, text: str) -> bool:
    """Whether less is written in this text than in the file that it would replace."""
    present = course.text(path)
    if path == README:
        is_unsigned = parse_readme(text.split("\n")) == Author()
        return is_unsigned and parse_readme(present.split("\n")) != Author()
    stub = (course.stubs() | _extras(course)).get(path, "")
    if present.split() == stub.split():
        return False
    # The stub of an earlier release may be worded otherwise, so its gaps are counted too.
    return text.split() == stub.split() or text.count(_GAP) > present.count(_GAP)


def _contents(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    if not name.lower().endswith(".zip"):
        yield name, data
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        entries = [entry for entry in archive.infolist() if _may_be_work(entry.filename)]
        if len(entries) > _MOST_FILES or sum(e.file_size for e in entries) > _MOST_BYTES:
            raise CannotCheck(f"{name} holds far more than one student's work. {_ADVICE}")
        for entry in entries:
            yield entry.filename.replace("\\", "/"), archive.read(entry)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise CannotCheck(f"{name} is damaged, has a password, or is no zip. {_ADVICE}") from error


def _may_be_work(name: str) -> bool:
    *folders, file = name.replace("\\", "/").removeprefix(_BACKUP).split("/")
    return bool(file) and file[0] != "." and all(folders) and not any(map(is_tool_folder, folders))


def _places(course: CourseFolder, names: list[str], assignment: str) -> list[str]:
    """The path for each upload. A known file gets its usual path, and helpers stay beside it."""
    stubs = course.stubs()
    ours = [*sorted(given_paths(course) - {"conftest.py"}), *_extras(course), *stubs, README]
    known = {PurePosixPath(path).name.lower(): path for path in ours}
    paths = [PurePosixPath(name) for name in names]
    # A browser names a second download "item (1).py".
    places = [known.get(re.sub(r" ?\(\d+\)(?=\.\w+$)", "", path.name).lower()) for path in paths]

    homes = {PurePosixPath(): assignment}  # Where the files of each uploaded folder belong.
    for path, place in zip(paths, places):
        if place in stubs and not path.is_relative_to(_BACKUP):
            home = place.partition("/")[0]
            if path.parent.name.lower() == home:
                homes[path.parent.parent] = "."
            homes[path.parent] = home

    def beside_its_program(path: PurePosixPath) -> str:
        folder = next(folder for folder in path.parents if folder in homes)
        return str(homes[folder] / path.relative_to(folder))

    return [
        name.removeprefix(_BACKUP)
        if name.startswith(_BACKUP)
        else place or beside_its_program(path)
        for name, path, place in zip(names, paths, places)
    ]
