"""The files in a kit's folders."""

import ast
from collections.abc import Iterator
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.text import decode

GIVEN_FOLDER = "given"


def content_files(folder: Path) -> Iterator[Path]:
    """The files under `folder` in a fixed order, without caches and hidden files."""
    for path in sorted(folder.glob("[!.]*")):
        if path.is_file():
            yield path
        elif path.name != "__pycache__":
            yield from content_files(path)


def data_files(level: Path) -> dict[str, bytes]:
    """The data files in a level's folder, by their paths from the student's code.

    Those in decks/ are text, and become UTF-8. The others stay exactly as the solution reads them.
    """
    files = {}
    for folder, start in {
        "decks": level,
        "data": level,
        GIVEN_FOLDER: level / GIVEN_FOLDER,
    }.items():
        for path in content_files(level / folder):
            data = path.read_bytes()
            name = path.relative_to(start).as_posix()
            files[name] = decode(data).encode() if folder == "decks" else data
    return files


def parsed(path: Path) -> ast.Module:
    """For one of the kit's own Python files."""
    try:
        return ast.parse(decode(path.read_bytes()))
    except SyntaxError as error:
        raise UnusableInput(f"{path}, line {error.lineno}: {error.msg}; correct it.") from error
