"""A mend, as plain data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

MOST_MENDS = 3  # in one level


@dataclass(frozen=True)
class Change:
    file: str
    line: int
    before: str
    after: str


@dataclass(frozen=True)
class Mend:
    about: str  # a sentence for the student, which says what the slip is
    changes: tuple[Change, ...]
    # "slip"; "habit", which an editor repeats in every file and is charged once; or "left-out",
    # for code that no mend makes readable, and that is taken away so that the rest can run.
    kind: str = "slip"


@dataclass(frozen=True)
class Suspect:
    """Something that looks like a slip, with the ways to mend it, the likeliest first."""

    ways: tuple[tuple[Mend, ...], ...]
    name: str = ""  # that Python will fail to find, if the slip is of that kind
    certain: bool = False  # the code cannot be right as it is


def applied(sources: Mapping[str, str], mends: Iterable[Mend]) -> dict[str, str]:
    """A mend may be made without earlier ones, so its lines can have moved a little, or be gone."""
    mended = dict(sources)
    for mend in mends:
        for file in {change.file for change in mend.changes}:
            lines = mended[file].split("\n")
            for change in (change for change in mend.changes if change.file == file):
                nearby = (
                    change.line - 1 + shift
                    for shift in (0, -1, 1, -2, 2)
                    if change.line + shift > 0
                )
                found = next((n for n in nearby if lines[n : n + 1] == [change.before]), None)
                if found is not None:
                    lines[found] = change.after
            mended[file] = "\n".join(lines)
    return mended


def line_added(file: str, source: str, after_line: int, text: str) -> Change:
    """A blank line is used where there is one, so that the other lines keep their numbers."""
    lines = source.split("\n")
    if after_line < len(lines) and not lines[after_line].strip():
        return Change(file, after_line + 1, lines[after_line], text)
    if not after_line:
        return Change(file, 1, lines[0], f"{text}\n{lines[0]}")
    return Change(file, after_line, lines[after_line - 1], f"{lines[after_line - 1]}\n{text}")
