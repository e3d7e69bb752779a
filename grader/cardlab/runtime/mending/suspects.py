"""Everything in a program that looks like a slip. This reads the code, and runs none of it."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from ..explain import Explanation, place_at
from ..program import Program
from ..trouble import Trouble
from .mend import MOST_MENDS, Mend, Suspect, applied
from .names import NameSlips
from .statements import statement_suspects
from .syntax import read, syntax_suspect

_MOST_SUSPECTS = 12
_MOST_CHARACTERS = 100_000  # of all the files that are searched


def find_suspects(program: Program, room: Mapping[str, int] | None = None) -> list[Suspect]:
    """The certain ones first. `room` says how many more mends each file may have."""
    sources, size = {}, 0
    for file in sorted(program.sources, key=lambda file: (file not in program.starter, file)):
        if (size := size + len(program.sources[file])) <= _MOST_CHARACTERS:
            sources[file] = program.sources[file]
    readings = {file: read(file, text) for file, text in {**program.given, **sources}.items()}
    trees = {file: reading.tree for file, reading in readings.items() if reading.tree}
    unreadable = [file for file in sources if file not in trees][:_MOST_SUSPECTS]
    found = [syntax_suspect(f, sources[f], (room or {}).get(f, MOST_MENDS)) for f in unreadable]
    with suppress(RecursionError):  # an expression that is hundreds of levels deep
        own = {file: tree for file, tree in trees.items() if file in sources}
        others = chain(NameSlips(program, trees).suspects(), statement_suspects(program, own))
        plausible = islice((each for each in others if each.ways), _MOST_SUSPECTS)
        found += [_with_readable_ways(each, program) for each in plausible]
    return sorted((each for each in found if each and each.ways), key=lambda each: not each.certain)


def explain_mend(mend: Mend, program: Program, is_sure: bool = True) -> Explanation:
    change, count = mend.changes[0], len(mend.changes)
    place = place_at(change.file, change.line, program)
    message = f"{mend.about} That affects {count} lines." if count > 1 else mend.about
    if _visible(change.before) != _visible(change.after):
        message += f" Line {change.line} {'should' if is_sure else 'may be meant to'} read:"
        message += "".join(f"\n    {line.strip()[:200]}" for line in change.after.split("\n"))
    return Explanation(message, place, cause="A slip of the keyboard")


def evident_mend(trouble: Trouble, program: Program) -> Mend | None:
    """With no test to try it on, a mend is evident only if it is the one way to cure the error."""
    for suspect in find_suspects(program) if trouble.kind == "exception" else ():
        mend = suspect.ways[0][0]
        if "SyntaxError" in trouble.bases:
            fits = not suspect.name and [mend.changes[0].file] == [
                f[0] for f in trouble.frames[-1:]
            ]
        else:
            fits = bool(trouble.name) and trouble.name == suspect.name
        if fits and len(suspect.ways) == 1 and mend.kind != "left-out":
            return mend
    return None


def _with_readable_ways(suspect: Suspect, program: Program) -> Suspect:
    def is_readable(way: tuple[Mend, ...]) -> bool:
        mended = applied(program.sources, way)
        changed = [file for file in mended if mended[file] != program.sources[file]]
        return bool(changed) and all(read(file, mended[file]).tree for file in changed)

    return replace(suspect, ways=tuple(dict.fromkeys(filter(is_readable, suspect.ways))))


def _visible(line: str) -> str:
    return "".join(filter(str.isprintable, "".join(line.split())))
