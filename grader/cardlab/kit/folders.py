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
    for folder in ("decks", "data", GIVEN_FOLDER):
        start = level / folder if folder == GIVEN_FOLDER else level
        for path in content_files(level / folder):
            data = path.read_bytes()
            name = path.relative_to(start).as_posix()
            files[name] = decode(data).encode() if folder == "decks" else data
    return files


def parsed(path: Path) -> ast.Module:
    """The syntax tree of one of the kit's own Python files."""
    return parsed_text(decode(path.read_bytes()), str(path))


def parsed_text(source: str, where: str) -> ast.Module:
    """The syntax tree of the kit's own code. A syntax error is reported as being in `where`."""
    try:
        return ast.parse(source)
    except SyntaxError as error:
        raise UnusableInput(f"{where}, line {error.lineno}: {error.msg}; correct it.") from error
