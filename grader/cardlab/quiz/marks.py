"""The files that the markers' page saves, which say how each sheet was answered."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cardlab.errors import UnusableInput
from cardlab.text import decode

VERSION = 1
KEY = "key.json"
RIGHT, UNMARKED, ABSENT, EXCUSED = "r", "-", "absent", "excused"
_MARKS = re.compile(rf"[rw-]{{1,20}}|{ABSENT}|{EXCUSED}")
_LARGEST = 5_000_000  # bytes


class SheetMarks(NamedTuple):
    time: float  # of the last change, in milliseconds
    marks: str  # ABSENT, EXCUSED, or a letter for each question: "rrw-r"


def read_marks(folder: Path) -> dict[str, SheetMarks]:
    """The latest marks of each sheet, by its id, from all the files."""
    latest: dict[str, SheetMarks] = {}
    for path in sorted(folder.rglob("[!.]*")):
        # Mail programs rename files, to marks.json.txt for instance.
        if ".json" in path.name.casefold() and path.name != KEY and path.is_file():
            for sheet, marks in _read(path):
                latest[sheet] = max(marks, latest.get(sheet, marks))
    return latest


def _read(path: Path) -> Iterator[tuple[str, SheetMarks]]:
    try:
        if path.stat().st_size > _LARGEST:
            raise ValueError
        saved = json.loads(decode(path.read_bytes()))
        if saved["version"] > VERSION:
            raise UnusableInput(f"{path} was written by a later cardlab; upgrade to open it.")
        for sheet, each in saved["sheets"].items():
            if not (_MARKS.fullmatch(each["marks"]) and 0 <= each["time"] < 1e16):
                raise ValueError
            yield sheet, SheetMarks(each["time"], each["marks"])
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise UnusableInput(
            f"{path} is damaged, or is not a file of quiz marks; move it out, and ask its marker "
            "to press Save again."
        ) from error
