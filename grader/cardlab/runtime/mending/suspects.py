"""The slips in a program that have one reading. This reads the code, and runs none of it."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain, islice

from ..explain import Explanation, place_at
from ..outline import indentation
from ..program import Program
from ..trouble import Trouble
from ..versions import features_in
from .mend import MOST_MENDS, Failure, Mend, Suspect, applied
from .names import NameSlips
from .reading import read
from .statements import statement_suspects
from .syntax import syntax_suspect
from .trying import shown

_CAUSE = "A slip of the keyboard"
_MOST_FILES = 12
_MOST_SUSPECTS = 40
_MOST_CHARACTERS = 40_000


def find_suspects(program: Program, room: Mapping[str, int] | None = None) -> list[Suspect]:
    """Unreadable files come first. `room` says how many more mistakes each may have mended."""
    if any(each.is_missing_from(sys.version_info[:2]) for each in features_in(program.sources)):
        return []  # what this Python cannot read may be right on another
    files = sorted(program.sources, key=lambda file: (file not in program.starter, file))
    sources = {file: program.sources[file] for file in files[:_MOST_FILES]}
    readings = {file: read(file, text) for file, text in {**program.given, **sources}.items()}
    trees = {file: reading.tree for file, reading in readings.items() if reading.tree}
    found: list[Suspect | None] = []
    for file, source in sources.items():
        if len(source) > _MOST_CHARACTERS:
            limit = f"No slip in {file} is mended: it has over {_MOST_CHARACTERS:,} characters."
            found.append(Suspect((), certain=True, file=file, limit=limit))
        elif file not in trees:
            most = (room or {}).get(file, MOST_MENDS)
            found.append(syntax_suspect(file, source, most, program))
    with suppress(RecursionError):  # an expression that is hundreds of levels deep
        own = {file: tree for file, tree in trees.items() if file in sources}
        others = chain(NameSlips(program, trees).suspects(), statement_suspects(program, own))
        found += islice((each for each in others if _can_be_made(each, program)), _MOST_SUSPECTS)
    return [each for each in found if each]


def explain_mend(mend: Mend, program: Program, is_sure: bool = True) -> Explanation:
    change, count = mend.changes[0], len(mend.changes)
    message = f"{mend.about} That affects {count} lines." if count > 1 else mend.about
    if mend.kind == "import":
        return Explanation(f"In {change.file}, {message}", cause=_CAUSE)
    above = program.sources[change.file].split("\n")[: change.line - 1]
    if change.after.strip() and not change.before.strip():  # A blank line is nothing to look at.
        line = "\n".join(above).rstrip().count("\n") + 1
        message += f" This line {'belongs' if is_sure else 'may belong'} after line {line}:"
        message += f"\n    {change.after.strip()[:200]}"
        return Explanation(message, place_at(change.file, line, program), cause=_CAUSE)
    should = f" Line {change.line} {'should' if is_sure else 'may be meant to'}"
    margin = indentation(change.after)
    if _visible(change.before) != _visible(change.after):
        message += f"{should} read:\n    {change.after.strip()[:200]}"
    elif margin != indentation(change.before) and "\t" not in change.after:
        message += f"{should} start with {margin} spaces."
    return Explanation(message, place_at(change.file, change.line, program), cause=_CAUSE)


def evident_mend(trouble: Trouble, program: Program) -> Mend | None:
    """The mend for this error, where there is no test to try it on."""
    for suspect in shown(find_suspects(program), [Failure("", (), "").with_trouble(trouble)]):
        if len(suspect.ways) == 1 and suspect.ways[0][0].kind != "left-out":
            return suspect.ways[0][0]
    return None


def _can_be_made(suspect: Suspect, program: Program) -> bool:
    mended = applied(program.sources, suspect.ways[0])
    changed = [file for file in mended if mended[file] != program.sources[file]]
    return bool(changed) and all(
        len(mended[file]) <= _MOST_CHARACTERS and read(file, mended[file]).tree for file in changed
    )


def _visible(line: str) -> str:
    return "".join(filter(str.isprintable, "".join(line.split())))
