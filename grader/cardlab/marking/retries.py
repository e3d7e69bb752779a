"""Runs an assignment's hidden tests for one student, charging each mistake once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations

from cardlab.kit.model import Criterion, Level
from cardlab.marking.driver import StudentCode
from cardlab.marking.model import Outcome
from cardlab.marking.sandboxes import Sandboxes, Swap
from cardlab.marking.suites import Suites
from cardlab.runtime.outline import definition_named, is_stub
from cardlab.runtime.trouble import Trouble
from cardlab.sandbox.channel import RUNAWAYS


class Marking:
    """`levels` are all of the assignment's, so a mark never depends on which were asked for."""

    def __init__(
        self, suites: Suites, sandboxes: Sandboxes, levels: Sequence[Level], seed: int
    ) -> None:
        self._suites, self._sandboxes, self._levels, self._seed = suites, sandboxes, levels, seed
        self._as_written: dict[tuple[str, str], Outcome] = {}
        self._outcomes: dict[tuple[str, str], Outcome] = {}  # after the retries
        self._unreadable: set[str] = set()  # files that do not parse, which no retry can help
        self._ran_away: set[tuple[str, str]] = set()  # tests in which the code as written did so
        # Functions that run away even when all the others are correct. Nobody waits for them twice.
        self._endless: set[tuple[str, ...]] = set()

    def outcome(self, level: Level, test: Criterion) -> Outcome:
        key = (level.name, test.id)
        if key not in self._outcomes and self._first_run(level, test).status != "passed":
            self._retry_failures_of(test.file)
        return self._outcomes.get(key) or self._as_written[key]

    def _first_run(self, level: Level, test: Criterion) -> Outcome:
        key = (level.name, test.id)
        if key not in self._as_written:
            self._as_written[key], trouble = self._run(level, test, Swap())
            if _is_runaway(trouble):
                self._ran_away.add(key)
            if trouble and "SyntaxError" in trouble.bases:
                # The outer frames only import the file that cannot be read.
                innermost = trouble.frames[-1:]
                self._unreadable |= {file for file, _, name in innermost if name == "<module>"}
        return self._as_written[key]

    def _tests_of(self, file: str) -> list[tuple[Level, Criterion]]:
        return [(level, t) for level in self._levels for t in level.criteria if t.file == file]

    def _retry_failures_of(self, file: str) -> None:
        """In the rubric's order, so that the last test to be retried needs a lasting failure."""
        # All are stored before any retry, which ends the recursion if files use each other.
        for level, test in self._tests_of(file):
            self._outcomes[level.name, test.id] = self._first_run(level, test)
        for level, test in self._tests_of(file):
            outcome = self._outcomes[level.name, test.id]
            if outcome.status != "passed" and (
                self._may_hide_a_stub(outcome, file) or self._is_worth_retrying(test)
            ):
                outcome = self._with_other_files(level, test, outcome)
            if outcome.status != "passed" and self._is_worth_retrying(test):
                outcome = self._with_other_functions(level, test, outcome)
            self._outcomes[level.name, test.id] = outcome

    def _may_hide_a_stub(self, outcome: Outcome, file: str) -> bool:
        """A stub in another file can be met before this file's own, which is the one to name."""
        is_elsewhere = outcome.place is not None and outcome.place.file != file
        return outcome.status == "not_started" and is_elsewhere and file in self._sandboxes.sources

    def _is_worth_retrying(self, test: Criterion) -> bool:
        source = self._sandboxes.sources.get(test.file)
        if source is None or test.file in self._unreadable:
            return False
        if source == self._sandboxes.assignment.starter.get(test.file):
            return False
        return not any(is_stub(source, definition_named(source, name)) for name in test.judges)

    def _with_other_functions(self, level: Level, test: Criterion, first: Outcome) -> Outcome:
        """The functions that the test judges are always the student's."""
        reference = self._sandboxes.assignment.solution[test.file]
        if not any(definition_named(reference, name) for name in test.judges):
            return first
        tests = self._tests_of(test.file)
        failing = [t for each, t in tests if self._outcomes[each.name, t.id].status != "passed"]
        files = frozenset(self._failing_files_under(test))

        def suspects(tests: Sequence[Criterion]) -> tuple[str, ...]:
            names = dict.fromkeys(name for each in tests for name in each.judges)
            return tuple(
                n for n in names if n not in test.judges and definition_named(reference, n)
            )

        @cache
        def retry(names: tuple[str, ...], files: frozenset[str]) -> tuple[Outcome, Trouble | None]:
            swap = Swap(files, keep_helpers=True, functions=tuple((test.file, n) for n in names))
            return self._run(level, test, swap)

        def passes_with(names: tuple[str, ...], files: frozenset[str]) -> bool:
            return retry(names, files)[0].status == "passed"

        if (level.name, test.id) in self._ran_away and suspects(failing):
            judged = (test.file, *test.judges)
            if judged in self._endless or _is_runaway(retry(suspects(failing), files)[1]):
                self._endless.add(judged)
                return first
        # Earlier work is the likelier cause, and its failures have had their own retries.
        for names in dict.fromkeys([suspects(failing[: failing.index(test)]), suspects(failing)]):
            for swapped in dict.fromkeys([frozenset(), files]):
                if names and passes_with(names, swapped):
                    alone = ([n] for n in names if len(names) > 1 and passes_with((n,), swapped))
                    return _rescued(first, next(alone, names))
        return first

    def _failing_files_under(self, test: Criterion) -> list[str]:
        used = {file for level in self._levels for file in level.uses.get(test.file, ())}
        return list(filter(self._has_failures, sorted(used - {test.file})))

    def _run(self, level: Level, test: Criterion, swap: Swap) -> tuple[Outcome, Trouble | None]:
        seed = f"{self._seed} {level.name} {test.id}"
        student = StudentCode(self._sandboxes, test.file, seed, swap, *test.judges[:1])
        return self._suites.run(level, test.id, student)

    def _with_other_files(self, level: Level, test: Criterion, first: Outcome) -> Outcome:
        """Our code runs in a retry, so its errors are never shown: they might quote that code."""
        suspects = self._failing_files_under(test)
        retry_with = cache(lambda swapped: self._run(level, test, Swap(frozenset(swapped))))
        if not suspects:
            return first
        with_all, trouble = retry_with(tuple(suspects))
        if _is_runaway(trouble):  # even with all of them correct
            return first
        is_the_same = (with_all.message, with_all.actual) == (first.message, first.actual)
        note = (
            self._caution(level, suspects) if first.status == "failed" and not is_the_same else ""
        )
        for swapped in _subsets(suspects):
            retry, trouble = retry_with(swapped)
            theirs = "\n".join(self._sandboxes.sources.get(file, "") for file in swapped)
            missing = trouble.name if trouble else ""
            if missing in re.findall(r"\w+", theirs):
                retry = self._run(level, test, Swap(frozenset(swapped), keep_helpers=True))[0]
            files = " and ".join(swapped)
            if retry.status == "passed":
                return _rescued(first, swapped)
            if retry.status == first.status == "not_started" and retry.place:
                first = replace(first, message=retry.message, place=retry.place)
            reference = "\n".join(self._sandboxes.assignment.solution[file] for file in swapped)
            if missing in _defined(theirs) and missing not in _defined(reference):
                note = (
                    f"The cause may lie in {files}. This could not be tried with a correct one, "
                    f"because your code relies on {missing}, which only yours has."
                )
        return replace(first, note=note or first.note)

    def _caution(self, level: Level, suspects: Sequence[str]) -> str:
        """For a test that no retry rescues. Work that belongs to a later level is not blamed."""
        so_far = self._levels[: self._levels.index(level) + 1]
        wrong = {
            test.file
            for each in so_far
            for test in each.criteria
            if test.file in suspects and self.outcome(each, test).status == "failed"
        }
        caution = (
            f"Mend {' and '.join(sorted(wrong))} first. This fails with a correct version too, "
            "so either it has a slip of its own or it relies on how yours works inside."
        )
        return caution if wrong else ""

    def _has_failures(self, file: str) -> bool:
        outcomes = (self.outcome(level, test) for level, test in self._tests_of(file))
        return file not in self._sandboxes.sources or any(o.status != "passed" for o in outcomes)


def _is_runaway(trouble: Trouble | None) -> bool:
    return trouble is not None and trouble.kind in RUNAWAYS


def _rescued(first: Outcome, culprits: Sequence[str]) -> Outcome:
    note = (
        f"This fails with your {' and '.join(culprits)}, but passes with a correct one, so ours "
        "stood in for it. The cause is charged where it lies, and you keep these points."
    )
    return Outcome("passed", first.title, note=note, rescued=True)


def _defined(source: str) -> list[str]:
    return re.findall(r"(?:def |class |self\.|^\s*(?=\w+ *[=:]))(\w+)", source, re.MULTILINE)


def _subsets(files: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Smallest first, so that the fewest files are blamed and the most private helpers stay."""
    for size in range(1, len(files) + 1):
        yield from combinations(files, size)
