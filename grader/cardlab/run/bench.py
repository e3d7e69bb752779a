"""One student's work on one assignment, with every sandbox that marking it needs."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from cardlab.kit.model import Assignment
from cardlab.notice import Notice
from cardlab.run import explain, own_tests
from cardlab.run.channel import Trouble
from cardlab.run.compiler import Compiler
from cardlab.run.launcher import Launcher
from cardlab.run.sandbox import Program, Runaways, Sandbox
from cardlab.stage.model import Work


@dataclass(frozen=True)
class Swap:
    """The files for which the reference stands in."""

    files: frozenset[str] = frozenset()
    keep_helpers: bool = False  # what only the student's versions define is added to them


class Bench:
    def __init__(
        self, launcher: Launcher, compiler: Compiler, assignment: Assignment, work: Work, seed: int
    ) -> None:
        self.assignment, self.sources = assignment, work.sources
        self._launcher, self._compiler, self._seed = launcher, compiler, seed
        extras = {
            file: text for file, text in assignment.extras.items() if file not in self.sources
        }
        self._program = Program(
            sources=work.sources,
            kit=compiler.files({**extras, **assignment.provided}),
            provided=list(assignment.provided),
            aliases=work.aliases,
            data={**assignment.data, **work.data},
            probes=compiler.file("<probes>", assignment.probes),
        )
        self._runaways = Runaways()
        self._sandboxes: dict[Swap, Sandbox] = {}
        self._trials: dict[str, own_tests.Trial] = {}
        self._notices: list[Notice] = []

    def sandbox(self, swap: Swap) -> Sandbox:
        if swap not in self._sandboxes:
            program = self._with_reference(swap.files)
            if swap.keep_helpers:
                theirs = {file: self.sources[file] for file in swap.files & self.sources.keys()}
                program = replace(program, helpers=theirs)
            self._sandboxes[swap] = Sandbox(self._launcher, program, self._runaways)
        return self._sandboxes[swap]

    def own_tests(
        self,
        file: str,
        correct: Sequence[Mapping[str, str]],
        faulty: Mapping[str, Mapping[str, str]],
    ) -> own_tests.Trial:
        if file not in self._trials:
            program = self._with_reference(frozenset(self.assignment.solution) - {file})
            # The order of the runs depends on the submission, so that it cannot be learnt.
            order = random.Random(f"{self._seed} {sorted(self.sources.items())}")

            def open_sandbox(variants: Sequence[Mapping[str, str]]) -> Sandbox:
                compiled = [self._compiler.files(variant) for variant in variants]
                return Sandbox(self._launcher, replace(program, variants=compiled), self._runaways)

            self._trials[file] = own_tests.try_out(
                open_sandbox, file, correct, faulty, self._seed, order
            )
            for rejection in self._trials[file].rejections:
                if rejection.inside_pytest:
                    message = (
                        f"In {file}, {rejection.test} fails before any line of it runs. "
                        "Its parameters may be mistyped, or it may need a pytest plugin."
                    )
                    self._notices.append(Notice("own-test-setup", message, review=True))
        return self._trials[file]

    def flag_if_newer_python(self, trouble: Trouble) -> None:
        if notice := explain.newer_python(trouble, self.sources, self._compiler.python):
            self._notices.append(notice)

    def notices(self) -> list[Notice]:
        notices = list(dict.fromkeys(self._notices))[:5]
        if self._runaways.wall_clock:
            message = (
                "Some code was stopped by the wall clock, not for its use of the processor. "
                "It was waiting for something, or this machine was overloaded; grade it again."
            )
            notices.append(Notice("wall-clock", message, review=True))
        return notices

    def close(self) -> None:
        for sandbox in self._sandboxes.values():
            sandbox.close()

    def _with_reference(self, files: frozenset[str]) -> Program:
        reference = self._compiler.files({file: self.assignment.solution[file] for file in files})
        return replace(
            self._program,
            sources={file: text for file, text in self.sources.items() if file not in files},
            kit={**self._program.kit, **reference},
        )
