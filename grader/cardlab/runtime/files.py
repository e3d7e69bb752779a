"""A student's files: the text in them, and which of them their program may open."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from importlib.util import decode_source

DATA_FILE_BYTES = 256 * 1024
DATA_BYTES = 2 * 1024 * 1024
_TOOL_SETTINGS = {"pytest.ini", "pytest.toml", "pyproject.toml", "setup.cfg", "tox.ini"}


def text_of(data: bytes) -> str:
    """The text in UTF-8, 16 or 32, with plain line feeds. Any other byte becomes a placeholder."""
    text = data.decode(json.detect_encoding(data), errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def text_for_python(data: bytes) -> str | None:
    """A Python file's text as Python itself reads it, or None if Python would refuse the file."""
    try:
        return None if b"\0" in data else decode_source(data)
    except (SyntaxError, ValueError, LookupError):
        return None


def usable_data(files: Mapping[str, bytes]) -> Iterator[str]:
    """The text files that are put beside the program when it is marked, smallest first."""
    room = DATA_BYTES
    for file, data in sorted(files.items(), key=lambda item: (len(item[1]), item[0])):
        fits = len(data) <= min(room, DATA_FILE_BYTES)
        if fits and file.rpartition("/")[2] not in _TOOL_SETTINGS and "\0" not in text_of(data):
            room -= len(data)
            yield file
