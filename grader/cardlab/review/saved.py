"""The files in results/review/: who marks whom, and what each marker saved."""

import json
import math
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypedDict, get_args, get_origin, get_type_hints

from cardlab.errors import UnusableInput
from cardlab.text import decode

VERSION = 1
SHARES = "shares.json"
_LARGEST = 20_000_000  # bytes


class _Sections(TypedDict, total=False):
    sections: dict[str, list[str]]  # the markers of each section that has its own


class Shares(_Sections):
    version: int
    review: str  # a random name, which tells this class's review files from any other's
    markers: dict[str, list[str]]  # each marker's share, as the keys that groups.py describes
    overlap: int  # how many of each marker's students the next marker marks too
    hide_names: bool


class ItemMark(TypedDict):
    deductions: list[str]  # only their wording, so that the course file alone gives their values
    other: float  # further points taken off


class _Neighbours(TypedDict, total=False):
    # The nearest lines above and below that are not blank, if the file had this line twice.
    between: list[str]


class LineComment(_Neighbours):
    file: str
    line: int
    code: str  # the line as the marker saw it
    text: str


class _TakenOver(TypedDict, total=False):
    replaces: dict[str, float]  # each former marker's mark that this one took over, by its `time`


class Mark(_TakenOver):
    """One marker's work on one student. marker.js writes it."""

    digest: str  # of the code that it was given on
    time: float  # of its last change, in milliseconds
    done: bool
    items: dict[str, ItemMark]
    comments: list[LineComment]
    summary: str


class ReviewFile(TypedDict):
    version: int
    review: str
    marker: str
    marks: dict[str, Mark]


class SavedMark(NamedTuple):
    key: str  # of the work that was marked
    marker: str
    mark: Mark


SavedMarks = dict[str, dict[str, Mark]]  # by the work's key, then by marker


def read_shares(folder: Path) -> Shares | None:
    path = folder / SHARES
    remedy = "restore it from a backup, since the markers' files cannot be recognised without it"
    return _read(path, Shares, remedy) if path.exists() else None


def read_marks(folder: Path) -> list[SavedMark]:
    """Every marker's latest mark of each version of the code, oldest first, from all the files."""
    shares = read_shares(folder)
    latest: dict[tuple[str, str, str], SavedMark] = {}
    for path in filter(_is_review_file, sorted(folder.rglob("*"))):
        saved = _read(path, ReviewFile, "move it out, and ask its marker to press Save again")
        if not shares or saved["review"] != shares["review"]:
            raise UnusableInput(
                f"{path} was saved from the pages of another results folder; move it there. If "
                f"that was this same assignment, copy that folder's review/{SHARES} here too."
            )
        for key, mark in saved["marks"].items():
            version = key, saved["marker"], mark["digest"]
            if version not in latest or mark["time"] > latest[version].mark["time"]:
                latest[version] = SavedMark(key, saved["marker"], mark)
    return sorted(latest.values(), key=lambda each: each.mark["time"])


def unread_files(folder: Path) -> list[str]:
    """The names of files that someone may have expected to be merged."""
    paths = (path for path in folder.rglob("[!.]*") if path.is_file() and path.name != SHARES)
    return [path.name for path in paths if path.suffix != ".html" and not _is_review_file(path)]


def _is_review_file(path: Path) -> bool:
    name = path.name.casefold()  # Mail programs rename files, to one.json.txt for instance.
    return ".json" in name and name != SHARES and not name.startswith(".") and path.is_file()


def _read(path: Path, shape: type, remedy: str) -> Any:
    try:
        value = json.loads(decode(path.read_bytes())) if path.stat().st_size <= _LARGEST else None
    except (ValueError, RecursionError):
        value = None
    if isinstance(value, dict) and "review" in value and value.get("version", VERSION) != VERSION:
        raise UnusableInput(f"{path} was written by another version of cardlab; use that version.")
    if not _fits(value, shape):
        raise UnusableInput(f"{path} is damaged, or is not a review file; {remedy}.")
    return value


def _fits(value: Any, shape: Any) -> bool:
    """Whether a value from JSON has one of the types above."""
    if shape in (int, float):
        return type(value) in (int, shape) and 0 <= value < math.inf
    if shape in (str, bool):
        return type(value) is shape
    if get_origin(shape) is list:
        return isinstance(value, list) and all(_fits(each, *get_args(shape)) for each in value)
    if not isinstance(value, dict):
        return False
    fields = dict.fromkeys(value, get_args(shape)[1]) if get_origin(shape) else _fields(shape)
    absent: set[str] = getattr(shape, "__optional_keys__", set()) - value.keys()
    return all(_fits(value.get(name), fields[name]) for name in fields.keys() - absent)


_fields = cache(get_type_hints)
