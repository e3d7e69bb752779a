"""Folders on disk and inside archives, seen alike, and the litter in them."""

import os
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

_LITTER = {
    *("__macosx", "__pycache__", "site-packages", "dist-packages", "node_modules"),
    "_course",  # the machinery of check.py, when a student hands in their whole folder
    *("$recycle.bin", "thumbs.db", "desktop.ini"),
}
_LITTER_ENDINGS = (".pyc", ".pyo", "~", ".egg-info", ":zone.identifier")
_ENVIRONMENT = {"pyvenv.cfg", "bin", "scripts", "lib", "lib64", "include", "share", "etc", "man"}


@dataclass
class File:
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    position: int | None = None  # in its archive, which is quickest to read in order


@dataclass
class Folder:
    name: str
    list: Callable[[], Sequence["Node"]]


@dataclass
class Special:
    """A link, a device or a pipe."""

    name: str


Node = File | Folder | Special


def readable_name(raw: bytes, legacy: str = "cp1252") -> str:
    """A file's name, the same whatever system wrote it and whatever the locale is here."""
    try:
        return unicodedata.normalize("NFC", raw.decode())
    except UnicodeDecodeError:
        return raw.decode(legacy, errors="replace")


def on_disk(path: Path) -> Node:
    name = readable_name(os.fsencode(path.name))
    if path.is_symlink():
        return Special(name)
    if path.is_dir():
        return Folder(name, lambda: [on_disk(child) for child in path.iterdir()])
    if path.is_file():
        return File(name, path.stat().st_size, partial(_open, path))
    return Special(name)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def without_litter(folder: str, nodes: Sequence[Node]) -> list[Node]:
    """The contents of one folder, less what tools leave behind."""
    names = {node.name for node in nodes}
    if "conda-meta" in names:
        return []
    # Beginners save their work inside a virtual environment, so only its own parts are left out.
    environment = "pyvenv.cfg" in names or folder.lstrip(".") in ("venv", "env")
    unwanted = _LITTER | _ENVIRONMENT if environment else _LITTER
    return [
        node
        for node in nodes
        if (name := node.name.casefold()) not in unwanted
        and not name.endswith(_LITTER_ENDINGS)
        and (not name.startswith(".") or (name == ".venv" and isinstance(node, Folder)))
    ]
