"""A submission in, the outcome of every hidden test out."""

import shutil
from collections.abc import Sequence
from contextlib import ExitStack, closing

from cardlab.errors import GraderFault, UnusableInput
from cardlab.kit.model import Kit, Level
from cardlab.marking.model import Results
from cardlab.marking.sandboxes import Sandboxes
from cardlab.notice import Notice
from cardlab.sandbox.compiler import Compiler
from cardlab.sandbox.launcher import Launcher
from cardlab.settings import Settings
from cardlab.stage.model import Submission

_CONFINEMENT = ("limits", "landlock", "seccomp")


class Runner:
    def __init__(self, kit: Kit, settings: Settings) -> None:
        self._kit = kit
        python = settings.python and (shutil.which(settings.python) or settings.python)
        with ExitStack() as stack:
            self._launcher = stack.enter_context(closing(Launcher(python)))
            # Imported only now, so that pytest loads here while it loads in the launcher's server.
            from cardlab.marking.suites import Suites

            self._suites = stack.enter_context(closing(Suites(kit)))
            self._compiler = self._first_child(python)
            self._lacking = ", ".join(sorted(set(_CONFINEMENT) - set(self._compiler.isolation)))
            if self._lacking and settings.require_isolation:
                raise UnusableInput(
                    f"Student code cannot be fully confined here (missing: {self._lacking}); grade "
                    "on Linux 5.13 or later with libseccomp, or leave out --require-isolation."
                )
            self.close = stack.pop_all().close

    def run(self, submission: Submission, levels: Sequence[Level], seed: int) -> Results:
        from cardlab.marking.retries import Marking

        outcomes = {}
        notices = []
        for name, work in submission.work.items():
            siblings = [level for level in self._kit.levels if level.assignment == name]
            assignment = self._kit.assignments[name]
            sandboxes = Sandboxes(self._launcher, self._compiler, assignment, work, seed)
            with closing(sandboxes):
                marking = Marking(self._suites, sandboxes, siblings, seed)
                for level in siblings:
                    if level in levels and level.is_in(work.sources):
                        tests = {test.id: marking.outcome(level, test) for test in level.criteria}
                        outcomes[level.name] = tests
            notices += sandboxes.notices()
        if self._lacking:
            message = f"Student code ran apart from the grader, but without: {self._lacking}."
            notices.append(Notice("reduced-isolation", message))
        python, isolation = self._compiler.python, self._compiler.isolation
        return Results(outcomes, tuple(dict.fromkeys(notices)), python, isolation)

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
