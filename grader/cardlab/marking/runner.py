"""Takes a submission, and gives the outcome of every hidden test."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from functools import partial

from cardlab.errors import GraderFault, UnusableInput
from cardlab.kit.load import default_root
from cardlab.kit.model import Kit, Level
from cardlab.kit.pictures import read_pictures
from cardlab.marking.interpreters import Interpreter, Interpreters, compile_kit
from cardlab.marking.model import ChargedMend, Outcome, Results
from cardlab.marking.newer_python import MissingFeature, missing_feature, other_python
from cardlab.marking.replays import with_runs_shown
from cardlab.marking.sandboxes import Sandboxes
from cardlab.notice import Notice
from cardlab.runtime.versions import Feature, features_in
from cardlab.sandbox.compiler import Compiler
from cardlab.sandbox.launcher import Launcher
from cardlab.sandbox.memory import Memory
from cardlab.settings import Settings
from cardlab.stage.model import Submission, Work

_CONFINEMENT = ("limits", "landlock", "seccomp")


def confinement_lacking(compiler: Compiler, settings: Settings) -> str:
    """The kinds of confinement that this machine lacks, unless the settings require them all."""
    lacking = ", ".join(sorted(set(_CONFINEMENT) - set(compiler.isolation)))
    if lacking and settings.require_isolation:
        raise UnusableInput(
            f"Student code cannot be fully confined here (missing: {lacking}); grade "
            "on Linux 5.13 or later with libseccomp, or leave out --require-isolation."
        )
    return lacking


class Runner:
    def __init__(
        self, kit: Kit, settings: Settings, launcher: Launcher | None = None, trusted: bool = False
    ) -> None:
        self._kit, self._trusted = kit, trusted
        self._memories: dict[tuple[str, Launcher], Memory] = {}  # by assignment
        self._pictures = read_pictures(kit.root / "levels" / "common")
        with ExitStack() as stack:
            self._launcher = stack.enter_context(closing(launcher or Launcher(settings.python)))
            # A child compiles the kit, while this process loads pytest and the hidden suites.
            compiling = stack.enter_context(ThreadPoolExecutor(1)).submit(
                self._compile_kit, settings.python
            )
            from cardlab.marking.suites import Suites
            from cardlab.marking.unfair_tests import UnfairTests

            self._suites = stack.enter_context(closing(Suites(kit)))
            self._compiler = compiling.result()
            self._lacking = confinement_lacking(self._compiler, settings)
            for level in kit.levels:
                if level.suite:
                    self._suites.load_ordinary(level, self._solution(level, seed=0))
            self._unfair_tests = UnfairTests(self._suites, self._solution)
            usual = Interpreter(self._launcher, self._compiler)
            self._interpreters = Interpreters(usual, kit, may_search=not settings.python)
            stack.callback(self._interpreters.close)
            self.close = stack.pop_all().close

    def run(
        self,
        submission: Submission,
        levels: Sequence[Level],
        seed: int,
        mend: bool = True,
        show_runs: bool = True,
    ) -> Results:
        features = {name: features_in(work.sources) for name, work in submission.work.items()}
        mark = partial(self._mark, submission, levels, seed, mend, show_runs)
        results, met = mark(features)
        if any(met.values()):  # The run showed a need for another Python that the text did not.
            features = {name: features[name] + met[name] for name in features}
            results, _ = mark(features)
        return results

    def _mark(
        self,
        submission: Submission,
        levels: Sequence[Level],
        seed: int,
        mend: bool,
        show_runs: bool,
        features: Mapping[str, list[Feature]],
    ) -> tuple[Results, dict[str, list[Feature]]]:
        """Marks on the Python that suits each assignment's `features` best.

        Also gives the further features that this Python turned out to lack.
        """
        from cardlab.marking.assignment import AssignmentGrader

        all_features = [feature for each in features.values() for feature in each]
        interpreter = self._interpreters.best_for(all_features)
        compiler = interpreter.compiler
        tools = interpreter.launcher, compiler, self._suites
        notices = [
            other_python(feature, compiler.python)
            for feature in all_features
            if feature.is_missing_from(self._compiler.version)
            and not feature.is_missing_from(compiler.version)
        ][:1]
        outcomes: dict[str, Mapping[str, Outcome]] = {}
        mends: dict[str, Sequence[ChargedMend]] = {}
        met = {}
        for name, work in submission.work.items():
            siblings = [level for level in self._kit.levels if level.assignment == name]
            missing = [each for each in features[name] if each.is_missing_from(compiler.version)]
            # Code that is right on another Python is no slip, and must not be charged as one.
            with self._memory(name, interpreter.launcher) as memory:
                assignment = self._kit.assignments[name]
                grader = AssignmentGrader(tools, assignment, siblings, work, seed, memory)
                found, charged, noticed = grader.mark(levels, mend and not missing)
            if show_runs:
                outcomes |= with_runs_shown(found, siblings, interpreter.launcher, self._pictures)
            else:
                outcomes |= found
            mends |= charged
            if self._kit.root != default_root():  # The standard kit is verified before a release.
                notices += self._unfair_tests.among(found, siblings, seed)
            # A program that crashes only for want of another Python does not crash for its author.
            untrue = ("would-crash",) if missing else ()
            notices += [
                notice
                for notice in noticed
                if notice.code not in untrue and not isinstance(notice, MissingFeature)
            ]
            shown = [notice.feature for notice in noticed if isinstance(notice, MissingFeature)]
            known = {feature.what for feature in missing}
            met[name] = [feature for feature in shown if feature.what not in known]
            statuses = {each.status for tests in found.values() for each in tests.values()}
            if (unmet := missing + met[name]) and statuses - {"passed"}:
                newest = max(unmet, key=lambda feature: feature.version)
                notices.append(missing_feature(newest, compiler.python))
        if self._lacking:
            message = f"Student code ran apart from the grader, but without: {self._lacking}."
            notices.append(Notice("reduced-isolation", message))
        unique = tuple(dict.fromkeys(notices))
        return Results(outcomes, unique, compiler.python, compiler.isolation, mends), met

    def _memory(self, assignment: str, launcher: Launcher) -> AbstractContextManager[Memory]:
        if not self._trusted:
            return closing(Memory(launcher))
        return nullcontext(self._memories.setdefault((assignment, launcher), Memory(launcher)))

    def _solution(self, level: Level, seed: int) -> Sandboxes:
        assignment = self._kit.assignments[level.assignment]
        work = Work(assignment.solution)
        return Sandboxes(self._launcher, self._compiler, assignment, work, seed)

    def _compile_kit(self, python: str | None) -> Compiler:
        compiler = self._first_child(python)
        compile_kit(self._kit, compiler)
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
