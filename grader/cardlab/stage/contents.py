"""What a file's contents say about it: its text, and whether it is one that the kit gave out."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cardlab.kit.folders import content_files
from cardlab.kit.model import Assignment, Kit
from cardlab.stage.names import name_of
from cardlab.text import decode

_CODING_LINE = re.compile(rb"(?:[ \t]*(?:#.*)?\r?\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
_ASCII = bytes(range(32, 127))

Lines = tuple[str, ...]


def declared_text(data: bytes) -> str | None:
    """The text of a Python file that has a coding line, if the file is in that encoding."""
    if line := _CODING_LINE.match(data[:500]):
        with suppress(LookupError, ValueError):
            if _ASCII.decode(line[1].decode()) == _ASCII.decode():
                return decode(data.decode(line[1].decode()).encode())
    return None


def source_text(data: bytes) -> str:
    return declared_text(data) or decode(data)


def lines_of(text: str) -> Lines:
    """`text` without what an editor changes by itself: blank lines and trailing spaces."""
    return tuple(filter(None, map(str.rstrip, text.split("\n"))))


@dataclass(frozen=True)
class Support:
    """What comes with the starter besides the files that students write."""

    given: frozenset[tuple[str, Lines]]  # by path from the assignment's folder
    tools: tuple[tuple[str, Lines], ...]  # by key: the checker and the public tests

    def includes(self, file: str, text: str) -> bool:
        """A file of the checker still counts as the kit's if it is renamed or lightly edited."""
        lines = lines_of(text)
        return (file, lines) in self.given or any(
            lines == tool
            or (name_of(file).key == key and 2 * len({*tool} & {*lines}) > len({*tool}))
            for key, tool in self.tools
        )


_SUPPORT: dict[tuple[Path, str], Support] = {}


def support_of(kit: Kit) -> Support:
    # The digest is part of the key so that a kit that has been edited is read again.
    key = kit.root, kit.digest
    if key not in _SUPPORT:
        _SUPPORT[key] = _read_support(kit)
    return _SUPPORT[key]


def _read_support(kit: Kit) -> Support:
    starter = kit.root / "starter"
    editable = {"conftest.py"}.union(*(each.extras for each in kit.assignments.values()))
    given, tools = set(), []
    for path in content_files(starter):
        if path.name in kit_files(*kit.assignments.values()):
            continue
        top, *rest = path.relative_to(starter).parts
        lines = lines_of(decode(path.read_bytes()))
        given.add(("/".join(rest if top in kit.assignments else [top, *rest]), lines))
        if lines and path.suffix == ".py" and path.name not in editable:
            tools.append((name_of(path.name).key, lines))
    return Support(frozenset(given), tuple(tools))


def kit_files(*assignments: Assignment) -> list[str]:
    """The files that students write, and those provided."""
    return [file for each in assignments for file in (*each.solution, *each.provided)]
