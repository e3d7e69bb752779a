"""Mends, and the failures that call for them. No mend changes the number of any line."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ..trouble import Trouble

MOST_MENDS = 3  # different mistakes in one level


@dataclass(frozen=True)
class Change:
    file: str
    line: int
    before: str
    after: str


@dataclass(frozen=True)
class Mend:
    about: str  # a sentence for the student; mends with the same sentence are one mistake
    changes: tuple[Change, ...]
    # "slip"; "import", whose line is wherever there was room; or "left-out", for code that no mend
    # makes readable, and that is taken away so that the rest can run.
    kind: str = "slip"


Mends = tuple[Mend, ...]


@dataclass(frozen=True)
class Failure:
    """What a failing test shows."""

    file: str  # that the test is about
    functions: tuple[str, ...]  # that the test judges
    error: str  # Python's error, and what the test said
    line: tuple[str, int] | None = None  # the file and line on which the error was raised

    def with_trouble(self, trouble: Trouble) -> Failure:
        line = trouble.frames[-1][:2] if trouble.frames else None
        return replace(self, error=f"{trouble.type}: {trouble.message}\n{self.error}", line=line)


@dataclass(frozen=True)
class Suspect:
    """Something that looks like a slip."""

    # The mends for its one reading. If a second way follows, it leaves the doubtful lines out, and
    # is taken when the first makes one of those lines crash.
    ways: tuple[Mends, ...]
    name: str = ""  # that Python's error will give, if the slip causes one
    certain: bool = False  # Python cannot read the file
    file: str = ""
    functions: tuple[str, ...] = ()  # whose tests the slip fails, if it causes no error
    limit: str = ""  # a sentence about the limit that keeps it from being mended

    def is_shown_by(self, failure: Failure) -> bool:
        if self.certain:
            where = failure.line[0] if failure.line else failure.file
            return where == self.file or f" {self.file}" in failure.error
        name = re.escape(self.name)
        # Before Python 3.12, an enum's error is the bare name of the member that it lacks.
        named = rf"'{name}'|^AttributeError: {name}\n|\b{name}\(\) (takes|missing|got)"
        if self.name and re.search(named, failure.error):
            return True
        return any(f"{failure.file}:{each}" in self.functions for each in ("", *failure.functions))


def applied(sources: Mapping[str, str], mends: Iterable[Mend]) -> dict[str, str]:
    """A change is passed over if it builds on an earlier mend that is not among `mends`."""
    mended = dict(sources)
    for mend in mends:
        for file in {change.file for change in mend.changes}:
            lines = [*mended[file].split("\n"), ""]  # a mend may add a last line
            for change in (change for change in mend.changes if change.file == file):
                if lines[change.line - 1 : change.line] == [change.before]:
                    lines[change.line - 1] = change.after
            mended[file] = "\n".join(lines if lines[-1] else lines[:-1])
    return mended


def mistakes_in(mends: Iterable[Mend]) -> list[Mends]:
    """The mends, with those that repeat one mistake together."""
    groups: dict[str, Mends] = {}
    for mend in mends:
        groups[mend.about] = (*groups.get(mend.about, ()), mend)
    return list(groups.values())


def together(mistake: Mends, handed_in: Mapping[str, str], mended: Mapping[str, str]) -> Mend:
    """One mend that shows each of the mistake's lines as it was written, and as it was marked."""

    def line(sources: Mapping[str, str], file: str, number: int) -> str:
        return "".join(sources[file].split("\n")[number - 1 : number])

    places = dict.fromkeys((c.file, c.line) for mend in mistake for c in mend.changes)
    changes = (Change(*place, line(handed_in, *place), line(mended, *place)) for place in places)
    return replace(mistake[0], changes=tuple(changes))


def lines_of(mends: Iterable[Mend]) -> set[tuple[str, int]]:
    return {(change.file, change.line) for mend in mends for change in mend.changes}
