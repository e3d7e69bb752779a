"""What a file's contents say about it: its text, and whether it is one that the kit gave out."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from cardlab.kit.load import content_files
from cardlab.kit.model import Kit
from cardlab.stage.names import name_of
from cardlab.text import decode

_CODING_LINE = re.compile(rb"(?:[ \t]*(?:#.*)?\r?\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
_ASCII = bytes(range(32, 127))

Lines = tuple[str, ...]


def declared_text(data: bytes) -> str | None:
    """The text of a Python file whose coding line is right about it."""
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
    """The files that come with the starter, other than those that students write."""

    texts: frozenset[Lines]
    tools: Mapping[str, list[Lines]]  # by name: those that stay the kit's after an edit

    def includes(self, path: str, text: str) -> bool:
        lines = lines_of(text)
        return lines in self.texts or any(
            2 * len(set(tool).intersection(lines)) > len(set(tool))
            for tool in self.tools.get(name_of(path).key, [])
        )


def support_of(kit: Kit) -> Support:
    own = {file for each in kit.assignments.values() for file in (*each.solution, *each.provided)}
    extras = {file for each in kit.assignments.values() for file in each.extras}
    return _support(kit.root / "starter", frozenset(own), frozenset(extras), kit.digest)


@lru_cache(maxsize=4)
def _support(starter: Path, own: frozenset[str], extras: frozenset[str], digest: str) -> Support:
    texts: set[Lines] = set()
    tools: dict[str, list[Lines]] = {}
    for path in content_files(starter):
        if path.name in own or path.suffix == ".ipynb":
            continue
        if lines := lines_of(decode(path.read_bytes())):
            texts.add(lines)
            if path.suffix == ".py" and path.name not in {*extras, "conftest.py"}:
                tools.setdefault(name_of(path.name).key, []).append(lines)
    return Support(frozenset(texts), tools)
