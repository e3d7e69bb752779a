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
from cardlab.runtime.trouble import Trouble
from cardlab.sandbox.channel import RUNAWAYS


class Marking:
    """`levels` are all of the assignment's, so a mark never depends on which were asked for."""

    def __init__(
        self, suites: Suites, sandboxes: Sandboxes, levels: Sequence[Level], seed: int
    ) -> None:
        self._suites, self._sandboxes, self._levels, self._seed = suites, sandboxes, levels, seed
        self._outcomes: dict[tuple[str, str], Outcome] = {}

    def outcome(self, level: Level, test: Criterion) -> Outcome:
        key = (level.name, test.id)
        if key not in self._outcomes:
            # Stored before the retry too, which ends the recursion if files use each other.
            first = self._outcomes[key] = self._run(level, test, Swap())[0]
            unwritten = first.status == "not_started" and first.place and first.place.file
            if first.status != "passed" and test.file in self._sandboxes.sources.keys() - {
                unwritten
            }:
                self._outcomes[key] = self._retried(level, test, first)
        return self._outcomes[key]

    def _run(self, level: Level, test: Criterion, swap: Swap) -> tuple[Outcome, Trouble | None]:
        seed = f"{self._seed} {level.name} {test.id}"
        student = StudentCode(self._sandboxes, test.file, seed, swap, *test.judges[:1])
        return self._suites.run(level, test.id, student)

    def _retried(self, level: Level, test: Criterion, first: Outcome) -> Outcome:
        """Only pass or fail is taken from a retry, and names that the student's own files hold."""
        used = {file for other in self._levels for file in other.uses.get(test.file, ())}
        suspects = sorted(filter(self._has_failures, used - {test.file}))
        retry_with = cache(lambda swapped: self._run(level, test, Swap(frozenset(swapped))))
        trouble = retry_with(tuple(suspects))[1] if suspects else None
        if trouble and trouble.kind in RUNAWAYS:  # even with all of them correct
            return first
        note = self._caution(level, suspects) if first.status == "failed" else ""
        for swapped in _subsets(suspects):
            retry, trouble = retry_with(swapped)
            theirs = "\n".join(self._sandboxes.sources.get(file, "") for file in swapped)
            missing = trouble.name if trouble else ""
            if missing in re.findall(r"\w+", theirs):
                retry = self._run(level, test, Swap(frozenset(swapped), keep_helpers=True))[0]
            files = " and ".join(swapped)
            if retry.status == "passed":
                note = (
                    f"This fails with your {files}, but passes with a correct one. The cause lies "
                    "there and is charged there, so you keep these points."
                )
                return Outcome("passed", first.title, note=note)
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
        return file not in self._sandboxes.sources or any(
            self.outcome(level, test).status != "passed"
            for level in self._levels
            for test in level.criteria
            if test.file == file
        )


def _defined(source: str) -> list[str]:
    return re.findall(r"(?:def |class |self\.|^\s*(?=\w+ *[=:]))(\w+)", source, re.MULTILINE)


def _subsets(files: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Smallest first, so that the fewest files are blamed and the most private helpers stay."""
    for size in range(1, len(files) + 1):
        yield from combinations(files, size)
