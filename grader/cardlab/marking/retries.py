"""Runs an assignment's hidden tests for one student, charging each mistake once."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import chain, combinations

from cardlab.kit.model import Criterion, Level
from cardlab.marking.driver import StudentCode
from cardlab.marking.helpers import Change, Helper, changes_to, helpers_called
from cardlab.marking.model import Outcome
from cardlab.marking.sandboxes import Sandboxes, Swap
from cardlab.marking.suites import Suites
from cardlab.runtime.outline import code_lines, definition_named, definitions, is_stub
from cardlab.runtime.trouble import Trouble
from cardlab.sandbox.channel import RUNAWAYS

_MOST_CHANGES = 60  # that are tried on one submission's helpers

_Tests = Sequence[tuple[Level, Criterion]]


class RetriedTests:
    """Gives each test's outcome, after any retries.

    `levels` are all of the assignment's, so a mark never depends on which were asked for.
    """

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
        self._helpers: dict[tuple[str, ...], list[Helper]] = {}  # by the file and functions judged
        self._cured: dict[Helper, list[Criterion]] = {}
        self._changes_left = _MOST_CHANGES

    def outcome(self, level: Level, test: Criterion) -> Outcome:
        outcome = self._with_our_code(level, test)
        if outcome.status == "failed":
            for helper in self._helpers_of(test):
                cured = self._cured_by_changing(helper)
                if test in cured:
                    return _charged_once(outcome, test, cured[0], helper)
        return outcome

    def _with_our_code(self, level: Level, test: Criterion) -> Outcome:
        """The outcome once our code has stood in for the student's other files and functions."""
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
        """Retries the file's failed tests in the rubric's order, so that one of them still pays."""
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
        """Retries with our versions of other functions. Those that the test judges stay theirs."""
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
        swap = replace(swap, functions=(*swap.functions, *self._names_lacking(swap)))
        function = test.judges[0] if test.judges else ""
        student = StudentCode(self._sandboxes, test.file, seed, swap, function, level)
        return self._suites.run(level, test.id, student)

    def _names_lacking(self, swap: Swap) -> Iterator[tuple[str, str]]:
        """What our code imports from files that stay the student's, where theirs do without it."""
        solution, sources = self._sandboxes.assignment.solution, self._sandboxes.sources
        for ours in sorted({*swap.files, *(file for file, _ in swap.functions)}):
            for module, names in re.findall(r"^from (\w+) import (.*)", solution[ours], re.M):
                file = f"{module}.py"
                if file in solution and file in sources and file not in swap.files:
                    wanted = set(re.findall(r"\w+", names)) & set(_defined(solution[file]))
                    theirs = re.findall(r"\w+", "\n".join(code_lines(sources[file])))
                    yield from ((file, name) for name in sorted(wanted.difference(theirs)))

    def _with_other_files(self, level: Level, test: Criterion, first: Outcome) -> Outcome:
        """Retries with our versions of other files. No error is shown, as it might quote them."""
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
        """The note for a test that no retry rescues. It blames no work of a later level."""
        so_far = self._levels[: self._levels.index(level) + 1]
        wrong = {
            test.file
            for each in so_far
            for test in each.criteria
            if test.file in suspects and self._with_our_code(each, test).status == "failed"
        }
        caution = (
            f"Fix {' and '.join(sorted(wrong))} first. This fails with a correct version too, "
            "so either it has a slip of its own or it relies on how yours works inside."
        )
        return caution if wrong else ""

    def _has_failures(self, file: str) -> bool:
        outcomes = (self._with_our_code(level, test) for level, test in self._tests_of(file))
        return file not in self._sandboxes.sources or any(o.status != "passed" for o in outcomes)

    def _helpers_of(self, test: Criterion) -> list[Helper]:
        key = (test.file, *test.judges)
        if key not in self._helpers:
            starter = self._sandboxes.assignment.starter.values()
            asked_for = {each.name for source in starter for each in definitions(source)}
            sources = self._sandboxes.sources
            called = (helpers_called(sources, test.file, name, asked_for) for name in test.judges)
            self._helpers[key] = list(dict.fromkeys(chain.from_iterable(called)))
        return self._helpers[key]

    def _cured_by_changing(self, helper: Helper) -> list[Criterion]:
        """The failed tests, of two functions or more, that pass after one change to the helper."""
        if helper not in self._cured:
            tests = [(level, test) for level in self._levels for test in level.criteria]
            callers = [(level, test) for level, test in tests if helper in self._helpers_of(test)]
            self._cured[helper] = self._best_cure(helper, callers)
        return self._cured[helper]

    def _best_cure(self, helper: Helper, callers: _Tests) -> list[Criterion]:
        """The most tests that one change cures, among changes that spoil no test that passed."""
        failed = [each for each in callers if self._with_our_code(*each).status == "failed"]
        passed = [each for each in callers if self._with_our_code(*each).status == "passed"]
        best: list[Criterion] = []
        if not _judge_several_functions([test for _, test in failed]):
            return best
        source, solution = self._sandboxes.sources[helper.file], self._sandboxes.assignment.solution
        for change in changes_to(helper, source, solution):
            if not self._changes_left or len(best) == len(failed):
                break
            self._changes_left -= 1
            if not self._helps(change, failed):
                continue
            with closing(self._sandboxes.with_change(change)) as sandboxes:
                changed = RetriedTests(self._suites, sandboxes, self._levels, self._seed)
                retry = changed._with_our_code
                cured = [test for level, test in failed if retry(level, test).status == "passed"]
                is_better = len(cured) > len(best) and _judge_several_functions(cured)
                if is_better and all(retry(*each).status == "passed" for each in passed):
                    best = cured
        return best

    def _helps(self, change: Change, failed: _Tests) -> bool:
        """A quick trial of a change, on one failed test of each function."""
        one_each = {test.judges: (level, test) for level, test in reversed(failed)}
        with closing(self._sandboxes.with_change(change, hurried=True)) as sandboxes:
            trial = RetriedTests(self._suites, sandboxes, self._levels, self._seed)
            for level, test in reversed(one_each.values()):
                if trial._first_run(level, test).status == "passed":
                    return True
                if trial._ran_away or trial._unreadable:
                    break
        return False


def _judge_several_functions(tests: Sequence[Criterion]) -> bool:
    return any(set(test.judges).isdisjoint(tests[0].judges) for test in tests)


def _charged_once(outcome: Outcome, test: Criterion, payer: Criterion, helper: Helper) -> Outcome:
    """Of the functions that a helper's mistake spoils, the first in the rubric pays for it."""
    passes = f"passes with a corrected version of your own {helper.definition.name}"
    if not _judge_several_functions([payer, test]):
        return replace(outcome, note=f"This {passes}, in {helper.file}. Look there first.")
    note = (
        f"This fails as it is, but {passes}. The same mistake is charged under "
        f"{payer.judges[0]}, so you keep these points."
    )
    return Outcome("passed", outcome.title, note=note, rescued=True)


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
