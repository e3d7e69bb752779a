"""Mends for a file that Python cannot read."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping

from .. import outline
from ..program import Program
from . import rewrites
from .choosing import Chooser
from .layout import line_up
from .mend import MOST_MENDS, Change, Mend, Mends, Suspect, applied, lines_of, mistakes_in
from .reading import Statement, read, statements_in

_MOST_LEFT_OUT = 8
_MOST_STEPS = 400  # in one file, which bounds the time on any machine alike
_TWO_VERSIONS = re.compile(r"^<{7} ", re.MULTILINE)  # as Git leaves them; either may be meant
_OPENS_A_BLOCK = re.compile(r"\s*(if|for|while|try|with)\b")
_NO_READING = "and no one small change is plainly what was meant"
_NO_ROOM = f"and a level has at most {MOST_MENDS} different slips mended"


def syntax_suspect(
    file: str, source: str, room: int = MOST_MENDS, program: Program | None = None
) -> Suspect | None:
    """Makes the whole file readable, by mending at most `room` mistakes and by leaving out."""
    if read(file, source).tree or _TWO_VERSIONS.search(source):
        return None
    others = {**program.given, **program.starter, **program.sources} if program else {}
    search = _Search(file, source, room, Chooser([source, *others.values()]))
    way = search.way()
    if way is None:
        limit = f"{file} was not mended: Python cannot read it in too many places."
        return Suspect((), certain=True, file=file, limit=limit if search.gave_up else "")
    without = search.way(leaving_out=set(search.doubtful)) if search.doubtful else None
    return Suspect((way, without) if without else (way,), certain=True, file=file)


class _Search:
    def __init__(self, file: str, source: str, room: int, chooser: Chooser) -> None:
        self._file, self._source, self._room, self._chooser = file, source, room, chooser
        self._steps_left = _MOST_STEPS
        self.doubtful: set[int] = set()  # lines that could also be read in a less usual way
        self.gave_up = False

    def way(self, leaving_out: Collection[int] = ()) -> Mends | None:
        """The mends that make the file readable, or None.

        The search starts again after leaving out a function, so that nothing in it is also mended.
        """
        gaps: Mends = ()
        while len(gaps) <= _MOST_LEFT_OUT and self._steps_left > 0:
            self.doubtful.clear()
            mends: Mends = ()
            text = self._with(gaps)
            while self._steps_left > 0 and not (problem := read(self._file, text)).tree:
                self._steps_left -= 1
                line, step = self._next_step(text, problem.line)
                is_too_many = len(mistakes_in(mends + step)) > self._room
                if not step or is_too_many or line in leaving_out:
                    why = _NO_ROOM if is_too_many else _NO_READING
                    error = problem.error if problem.line == line else "invalid syntax"
                    gap = _leaving_out(self._file, self._with(gaps), text, line, error, why)
                    if not gap:
                        return None
                    gaps += (gap,)
                    break
                mends += step
                text = self._with(gaps + mends)
            else:
                if self._steps_left > 0:
                    return gaps + mends
        self.gave_up = True
        return None

    def _next_step(self, text: str, error_line: int) -> tuple[int, Mends]:
        """The first line that is wrong, and its mends if it has one reading."""
        statements = list(statements_in(text))
        broken = next((each for each in statements if not each.is_readable), None)
        if mend := self._in_whole_file(text, broken):
            return mend.changes[0].line, (mend,)
        if not broken:
            found = line_up(self._file, text, statements)
            return error_line, (self._mend(text, *found),) if found else ()
        start, lines = broken.lines.start, text.split("\n")
        following = next((each for each in statements if each.lines.start > start), broken)
        for stop in dict.fromkeys([broken.lines.stop, start + 1]):
            has_a_block = following.margin > broken.margin or stop < broken.lines.stop
            reading = self._chooser.reading_of("\n".join(lines[start:stop]), has_a_block)
            if reading:
                if reading.is_doubtful:
                    self.doubtful.add(start + 1)
                return start + 1, tuple(self._one_after_another(text, start, reading.steps))
        return error_line if error_line - 1 in broken.lines else start + 1, ()

    def _in_whole_file(self, text: str, broken: Statement | None) -> Mend | None:
        def unreadable(mend: Mend) -> int:
            mended = applied({self._file: text}, [mend])[self._file]
            return sum(not each.is_readable for each in statements_in(mended))

        def progress(mend: Mend) -> int:
            after = read(self._file, applied({self._file: text}, [mend])[self._file])
            return len(text) if after.tree else after.line

        if broken and (ways := [self._mend(text, *each) for each in rewrites.docstrings(text)]):
            closed = min(ways, key=unreadable)
            if unreadable(closed) < unreadable(Mend("", ())):
                return closed
        habits = [self._mend(text, *each) for each in rewrites.habits(text)]
        if broken:
            lines = {(self._file, index + 1) for index in broken.lines}
            touching = (mend for mend in habits if lines & lines_of([mend]))
            return next((mend for mend in touching if mend.about != rewrites.TABS), None)
        best = max((mend for mend in habits if mend.changes), key=progress, default=None)
        return best if best and progress(best) > progress(Mend("", ())) else None

    def _one_after_another(
        self, text: str, start: int, steps: tuple[tuple[str, str], ...]
    ) -> Iterator[Mend]:
        for about, statement in steps:
            mend = self._mend(text, about, dict(enumerate(statement.split("\n"), start)))
            text = applied({self._file: text}, [mend])[self._file]
            yield mend

    def _mend(self, text: str, about: str, new_lines: Mapping[int, str]) -> Mend:
        lines = text.split("\n")
        changes = (Change(self._file, n + 1, lines[n], new) for n, new in new_lines.items())
        return Mend(about, tuple(change for change in changes if change.before != change.after))

    def _with(self, mends: Mends) -> str:
        return applied({self._file: self._source}, mends)[self._file]


def _leaving_out(
    file: str, unmended: str, text: str, line: int, error: str, why: str
) -> Mend | None:
    """Leaves out the code around an unreadable line. A function then only raises that error."""
    functions = [each for each in outline.definitions(text) if each.kind == "def"]
    function = next((f for f in functions if f.first <= line <= f.last), None)
    lines = text.split("\n")
    if function:
        first, last, name = function.first, function.last, function.name
        raised = f"SyntaxError({error!r}, ({file!r}, {line}, 0, ''))"
        stand_in = f"def {name.rpartition('.')[2]}(*given, **named): raise {raised}"
    else:
        around = [n for n, word in outline.blocks_around(text, line) if word != "class"]
        if not around or lines[line - 1].lstrip().startswith("class "):
            return None
        first = last = min(around)
        for number, later in enumerate(outline.code_lines(text)[first:], first + 1):
            is_inside = outline.indentation(later) > outline.indentation(lines[first - 1])
            if later and not is_inside and later.lstrip()[0] not in ")]}":
                break
            last = number
        is_astray = any(each.first in range(first + 1, last + 1) for each in functions)
        if is_astray and not _OPENS_A_BLOCK.match(lines[first - 1]):
            return None  # The methods below a stray line are not its block.
        name, stand_in = "that statement", "pass"
    texts = {first: " " * outline.indentation(lines[first - 1]) + stand_in}
    before = unmended.split("\n")
    changes = (Change(file, n, before[n - 1], texts.get(n, "")) for n in range(first, last + 1))
    about = f"Python cannot read line {line} of {file}, {why}, so {name} was left out."
    return Mend(about, tuple(changes), "left-out")
