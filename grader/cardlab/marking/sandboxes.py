"""One student's work on one assignment, with every sandbox that marking it needs."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from cardlab.kit.model import Assignment, Level, Suite
from cardlab.marking import own_tests
from cardlab.marking.helpers import Change
from cardlab.marking.newer_python import missing_feature
from cardlab.notice import Notice
from cardlab.runtime.explain import crash_warning, place_of
from cardlab.runtime.outline import is_script
from cardlab.runtime.program import Program
from cardlab.runtime.trouble import Trouble
from cardlab.runtime.versions import feature_behind
from cardlab.sandbox.compiler import PROBES, Compiler
from cardlab.sandbox.launcher import Launcher
from cardlab.sandbox.memory import Memory, RecallingSandbox
from cardlab.sandbox.sandbox import Contents, Runaways, Sandbox
from cardlab.stage.model import Work


@dataclass(frozen=True)
class Swap:
    """The files, and the single functions, for which the reference stands in."""

    files: frozenset[str] = frozenset()
    keep_helpers: bool = False  # what only the student's versions define is added to them
    functions: tuple[tuple[str, str], ...] = ()  # each with its file: ("deck.py", "Deck.draw")


class Sandboxes:
    def __init__(
        self,
        launcher: Launcher,
        compiler: Compiler,
        assignment: Assignment,
        work: Work,
        seed: int,
        shown: Mapping[str, str] | None = None,
        memory: Memory | None = None,
    ) -> None:
        """`shown` is the student's code as feedback is to quote it, if that is not as it is run."""
        self.assignment, self.sources = assignment, work.sources
        shown, given = shown or work.sources, assignment.provided
        self.program = Program(shown, given, assignment.starter, work.aliases, assignment.causes)
        self._launcher, self._compiler, self._work, self._seed = launcher, compiler, work, seed
        extras = {
            file: text for file, text in assignment.extras.items() if file not in self.sources
        }
        self._contents = Contents(
            sources=work.sources,
            kit=compiler.files({**extras, **assignment.provided}),
            provided=list(assignment.provided),
            aliases=work.aliases,
            data={**assignment.data, **work.data},
            probes=compiler.file(PROBES, assignment.probes),
            keeps_types=assignment.keeps_types,
            scripts=[file for file, stub in assignment.starter.items() if is_script(stub)],
        )
        self._runaways, self._memory = Runaways(), memory
        self._borrowed: tuple[tuple[str, str], ...] = ()  # see Change
        self._sandboxes: dict[tuple[Swap, str], Sandbox] = {}  # An ordinary level has its own.
        self._own_test_results: dict[str, own_tests.OwnTestResults] = {}
        self._notices: list[Notice] = []

    def with_change(self, change: Change, hurried: bool = False) -> "Sandboxes":
        """The same work with one helper changed. What happens there is never reported.

        If `hurried`, its code gets as little time as code that has run away before.
        """
        work = replace(self._work, sources={**self.sources, change.file: change.source})
        changed = Sandboxes(
            self._launcher, self._compiler, self.assignment, work, self._seed, memory=self._memory
        )
        changed._borrowed = change.borrowed
        changed._runaways.statements += self._runaways.statements
        changed._runaways.files |= set(self.sources) if hurried else self._runaways.files
        return changed

    def sandbox(self, swap: Swap, level: Level | None = None) -> Sandbox:
        key = swap, level.name if level and level.suite else ""
        if key not in self._sandboxes:
            contents = self._with_reference(swap.files)
            if level and level.suite:
                contents = self._with_suite(contents, level.suite)
            if swap.keep_helpers:
                theirs = {file: self.sources[file] for file in swap.files & self.sources.keys()}
                contents = replace(contents, helpers=theirs)
            grafts = [
                (file, name, self._compiler.file(file, self.assignment.solution[file]))
                for file, name in (*swap.functions, *self._borrowed)
            ]
            contents = replace(contents, grafts=grafts)
            needs = self._launcher, contents, self._runaways
            # An ordinary test may open the student's files, and so depend on any line of them.
            if self._memory and not contents.suite:
                self._sandboxes[key] = RecallingSandbox(*needs, self._memory)
            else:
                self._sandboxes[key] = Sandbox(*needs)
        return self._sandboxes[key]

    def own_tests(
        self,
        file: str,
        correct: Sequence[Mapping[str, str]],
        faulty: Mapping[str, Mapping[str, str]],
    ) -> own_tests.OwnTestResults:
        if file not in self._own_test_results:
            contents = self._with_reference(frozenset(self.assignment.solution) - {file})
            # The order of the runs depends on the submission, so that it cannot be learnt.
            order = random.Random(f"{self._seed} {sorted(self.sources.items())}")

            def open_sandbox(variants: Sequence[Mapping[str, str]]) -> Sandbox:
                compiled = [self._compiler.files(variant) for variant in variants]
                return Sandbox(self._launcher, replace(contents, variants=compiled), self._runaways)

            # Our files stand in for all that their tests test, so a mend there changes nothing.
            known = self._memory.own_tests if self._memory else {}
            theirs = contents.sources, contents.aliases, contents.data
            key = repr((file, theirs, correct, faulty, self._seed))
            if key not in known:
                known[key] = own_tests.run_own_tests(
                    open_sandbox, file, correct, faulty, self._seed, order
                )
            self._own_test_results[file] = known[key]
            for rejection in self._own_test_results[file].rejections:
                if rejection.inside_pytest:
                    message = (
                        f"In {file}, {rejection.test} fails before any line of it runs. "
                        "Its parameters may be mistyped, or it may need a pytest plugin."
                    )
                    self._notices.append(Notice("own-test-setup", message, review=True))
        return self._own_test_results[file]

    def flag_if_newer_python(self, trouble: Trouble) -> None:
        place = place_of(trouble, self.program)
        feature = place and feature_behind(trouble, place)
        if feature and feature.is_missing_from(self._compiler.version):
            self._notices.insert(0, missing_feature(feature, self._compiler.python))

    @property
    def skipped_statements(self) -> Sequence[tuple[str, int]]:
        return self._runaways.statements

    def error_in_own_tests(self, file: str) -> Trouble | None:
        """An error other than a failed assert, raised by a line of the student's own tests."""
        results = self._own_test_results.get(file)
        if not results:
            return None
        errors = [self.crash_in(file), *(each.trouble for each in results.rejections if each.place)]
        return next((e for e in errors if e and (e.name or e.type == "TypeError")), None)

    def crash_in(self, file: str) -> Trouble | None:
        """The first top-level statement that was passed over because a line of `file` raised."""
        return next((c for c in self._crashes() if c.frames and c.frames[-1][0] == file), None)

    def _crashes(self) -> list[Trouble]:
        """Only from the sandbox that holds none of our code, since an error could quote it."""
        plain = [sandbox for (swap, _), sandbox in self._sandboxes.items() if swap == Swap()]
        return list(dict.fromkeys(crash for sandbox in plain for crash in sandbox.crashes))

    def notices(self) -> list[Notice]:
        notices = list(dict.fromkeys(self._notices))[:5]
        if self._runaways.wall_clock:
            message = (
                "Some code was stopped by the wall clock, not for its use of the processor. "
                "It was waiting for something, or this machine was overloaded; grade it again."
            )
            notices.append(Notice("wall-clock", message, review=True))
        if self._runaways.near_limit:
            message = (
                "Some code is so slow that it came close to its time limit, or ended just past it. "
                "Another run may give another score."
            )
            notices.append(Notice("near-time-limit", message, review=True))
        warnings = (crash_warning(crash, self.program) for crash in self._crashes())
        return notices + [Notice("would-crash", text) for text in warnings if text][:3]

    def close(self) -> None:
        for sandbox in self._sandboxes.values():
            sandbox.close()

    def _with_reference(self, files: frozenset[str]) -> Contents:
        reference = self._compiler.files({file: self.assignment.solution[file] for file in files})
        return replace(
            self._contents,
            sources={file: text for file, text in self.sources.items() if file not in files},
            kit={**self._contents.kit, **reference},
        )

    def _with_suite(self, contents: Contents, suite: Suite) -> Contents:
        """No file of the student's takes the place of the suite's own, or of the kit's data.

        Their Python files are written out too, as an ordinary test may open one.
        """
        ours = {*suite.files, "conftest.py"}
        sources = {file: text for file, text in contents.sources.items() if file not in ours}
        data = {**self.assignment.data, **suite.data}
        data |= {file: text.encode(errors="replace") for file, text in sources.items()}
        tops = {path.partition("/")[0] for path in data}
        for path, content in self._work.data.items():
            top, slash, _ = path.partition("/")
            if path not in tops and not (slash and top in data):
                data.setdefault(path, content)
        return replace(contents, sources=sources, data=data, suite=suite.files)
