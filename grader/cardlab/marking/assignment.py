"""Marks one student's work on one assignment: as handed in and, if that loses marks, mended."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from typing import Any

from cardlab.kit.model import Assignment, Criterion, Level
from cardlab.marking.mending import Mender
from cardlab.marking.model import ChargedMend, Outcome, Outcomes
from cardlab.marking.retries import RetriedTests
from cardlab.marking.sandboxes import Sandboxes
from cardlab.marking.suites import Suites
from cardlab.notice import Notice
from cardlab.runtime.mending.mend import Change, Mend, Mends, Suspect, applied
from cardlab.runtime.program import Program
from cardlab.sandbox.compiler import Compiler
from cardlab.sandbox.launcher import Launcher
from cardlab.sandbox.memory import Memory
from cardlab.sandbox.sandbox import Action
from cardlab.stage.model import Work

_SEARCH_SECONDS = 10  # far more than the search's own bound on its work allows it


class AssignmentGrader:
    def __init__(
        self,
        tools: tuple[Launcher, Compiler, Suites],
        assignment: Assignment,
        levels: Sequence[Level],
        work: Work,
        seed: int,
        memory: Memory | None = None,
    ) -> None:
        """`levels` are all of the assignment's, whichever are asked for."""
        self._launcher, self._compiler, self._suites = tools
        self._assignment, self._levels, self._work, self._seed = assignment, levels, work, seed
        self._memory = memory or Memory(self._launcher)
        self._markings: dict[Mends, tuple[RetriedTests, Sandboxes]] = {}

    def mark(
        self, asked: Sequence[Level], mend: bool
    ) -> tuple[Outcomes, Mapping[str, Sequence[ChargedMend]], list[Notice]]:
        handed_in = [level for level in self._levels if level.is_in(self._work.sources)]
        wanted = [level for level in handed_in if level in asked]
        plain = self._marked((), wanted)
        statuses = {each.status for tests in plain.values() for each in tests.values()}
        if not mend or statuses <= {"passed"}:
            return plain, {}, self._notices(())
        mender = Mender(
            self._work.sources,
            handed_in,
            lambda mends: self._marked(mends, handed_in),
            self._suspects,
        )
        mends, charged = mender.best()
        outcomes = plain
        if mends:
            outcomes = {level.name: mender.better_outcomes(level, mends) for level in wanted}
        # What was doubtful in the plain run may be what made a mend look necessary.
        notices = [*self._notices(mends), *(each for each in self._notices(()) if each.review)]
        notices += [Notice("mend-limit", limit, review=True) for limit in mender.limits[:1]]
        if outcomes != plain:
            notices.append(_not_as_handed_in(mends))
        return outcomes, charged, notices

    def _marked(self, mends: Mends, levels: Sequence[Level]) -> Outcomes:
        if mends not in self._markings:
            sources = self._work.sources
            work = replace(self._work, sources=applied(sources, mends))
            # Feedback quotes the lines that were left out as the student wrote them.
            shown = applied(sources, (mend for mend in mends if mend.kind != "left-out"))
            sandboxes = Sandboxes(
                self._launcher,
                self._compiler,
                self._assignment,
                work,
                self._seed,
                shown,
                self._memory,
            )
            marking = RetriedTests(self._suites, sandboxes, self._levels, self._seed)
            self._markings[mends] = marking, sandboxes
        marking, sandboxes = self._markings[mends]

        def outcome(level: Level, test: Criterion) -> Outcome:
            found = marking.outcome(level, test)
            return replace(found, trouble=found.trouble or sandboxes.error_in_own_tests(test.file))

        with closing(sandboxes):
            return {
                level.name: {test.id: outcome(level, test) for test in level.criteria}
                for level in levels
            }

    def _notices(self, mends: Mends) -> list[Notice]:
        return self._markings[mends][1].notices()

    def _suspects(self, sources: Mapping[str, str], room: Mapping[str, int]) -> list[Suspect]:
        """Found by a confined child that only reads the code, and never sees the solution."""
        assignment = self._assignment
        extras = {file: text for file, text in assignment.extras.items() if file not in sources}
        program = Program(
            sources, extras | {**assignment.provided}, assignment.starter, self._work.aliases
        )
        reader = self._memory.reader
        reader.begin("", seed=0)
        reply = reader.ask(Action("suspects", data=[asdict(program), room], cpu=_SEARCH_SECONDS))
        return [
            Suspect(tuple(tuple(map(_mend, way)) for way in ways), *rest)
            for ways, *rest in reply.value or ()
        ]


def _not_as_handed_in(mends: Mends) -> Notice:
    files = " and ".join(sorted({mend.changes[0].file for mend in mends}))
    done = "after small mends to"
    if all(mend.kind == "left-out" for mend in mends):
        done = "with what Python cannot read left out of"
    said = f"The program does not work as it was handed in. It was marked {done} a copy of {files}."
    return Notice("mended", said)


def _mend(fields: Sequence[Any]) -> Mend:
    about, changes, kind = fields
    return Mend(about, tuple(Change(*change) for change in changes), kind)
