"""A submission in, the outcome of every hidden test out."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

from cardlab.errors import GraderFault, UnusableInput
from cardlab.kit.model import Kit, Level
from cardlab.marking.model import ChargedMend, Outcome, Results
from cardlab.notice import Notice
from cardlab.sandbox.compiler import PROBES, Compiler
from cardlab.sandbox.launcher import Launcher
from cardlab.settings import Settings
from cardlab.stage.model import Submission

_CONFINEMENT = ("limits", "landlock", "seccomp")


class Runner:
    def __init__(self, kit: Kit, settings: Settings, launcher: Launcher | None = None) -> None:
        self._kit = kit
        with ExitStack() as stack:
            self._launcher = stack.enter_context(closing(launcher or Launcher(settings.python)))
            # A child compiles the kit, while this process loads pytest and the hidden suites.
            compiling = stack.enter_context(ThreadPoolExecutor(1)).submit(
                self._compile_kit, settings.python
            )
            from cardlab.marking.suites import Suites

            self._suites = stack.enter_context(closing(Suites(kit)))
            self._compiler = compiling.result()
            self._lacking = ", ".join(sorted(set(_CONFINEMENT) - set(self._compiler.isolation)))
            if self._lacking and settings.require_isolation:
                raise UnusableInput(
                    f"Student code cannot be fully confined here (missing: {self._lacking}); grade "
                    "on Linux 5.13 or later with libseccomp, or leave out --require-isolation."
                )
            self.close = stack.pop_all().close

    def run(
        self, submission: Submission, levels: Sequence[Level], seed: int, mend: bool = True
    ) -> Results:
        from cardlab.marking.assignment import AssignmentMarking

        outcomes: dict[str, Mapping[str, Outcome]] = {}
        mends: dict[str, Sequence[ChargedMend]] = {}
        notices = []
        tools = self._launcher, self._compiler, self._suites
        for name, work in submission.work.items():
            siblings = [level for level in self._kit.levels if level.assignment == name]
            marking = AssignmentMarking(tools, self._kit.assignments[name], siblings, work, seed)
            found, charged, noticed = marking.mark(levels, mend)
            outcomes |= found
            mends |= charged
            notices += noticed
        if self._lacking:
            message = f"Student code ran apart from the grader, but without: {self._lacking}."
            notices.append(Notice("reduced-isolation", message))
        python, isolation = self._compiler.python, self._compiler.isolation
        return Results(outcomes, tuple(dict.fromkeys(notices)), python, isolation, mends)

    def _compile_kit(self, python: str | None) -> Compiler:
        compiler = self._first_child(python)
        for each in self._kit.assignments.values():
            compiler.files({**each.solution, **each.provided, **each.extras, PROBES: each.probes})
        return compiler

    def _first_child(self, python: str | None) -> Compiler:
        try:
            return Compiler(self._launcher)
        except GraderFault as fault:
            if not python:
                raise
            raise UnusableInput(
                f"{python} cannot run student code ({self._launcher.last_words()}); "
                "give --python the path of Python 3.10 or later."
            ) from fault
