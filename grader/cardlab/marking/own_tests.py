"""Marks a student's tests by what they do on correct and on faulty versions of the code.

Kit code lies beside the student's in these runs, so only pass or fail leaves them, with names and
lines that are in the student's own file.
"""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass

from cardlab.runtime.explain import Place, place_of
from cardlab.runtime.program import Program
from cardlab.runtime.trouble import Trouble
from cardlab.sandbox.sandbox import Action, Sandbox

CPU_SECONDS = 2.0
MAX_TESTS = 3000
_MAX_RUNAWAYS = 3  # the tests after these are not run
_BATCH = 10
_MAX_ROUNDS = 5

Version = Mapping[str, str]  # file -> source


@dataclass(frozen=True)
class Rejection:
    """A test that fails on a correct version, always or sometimes."""

    test: str
    place: Place | None
    stopped: bool  # it did not finish
    inside_pytest: bool  # it failed, but at no line of the student's
    trouble: Trouble | None = None  # never to be shown, since its text could quote our code


@dataclass(frozen=True)
class OwnTestResults:
    written: int  # tests that ran, and are neither skipped nor stubs
    rejections: tuple[Rejection, ...]
    caught: frozenset[str]
    stub: Place | None  # where a test raises NotImplementedError
    found: int = 0  # tests that pytest found, whether or not they ran


def run_own_tests(
    open_sandbox: Callable[[Sequence[Version]], Sandbox],
    file: str,
    correct: Sequence[Version],
    faulty: Mapping[str, Version],
    seed: int,
    order: random.Random,
) -> OwnTestResults:
    labelled: list[tuple[str | None, Version]] = [(None, version) for version in correct]
    labelled += faulty.items()
    order.shuffle(labelled)
    with closing(open_sandbox([version for _, version in labelled])) as sandbox:
        return _Examiner(sandbox, file, [fault for fault, _ in labelled], seed).examine(order)


def _test_step(index: int) -> Action:
    return Action("test", data=index, cpu=CPU_SECONDS)


class _Examiner:
    def __init__(self, sandbox: Sandbox, file: str, faults: list[str | None], seed: int) -> None:
        self._sandbox, self._file, self._faults, self._seed = sandbox, file, faults, seed
        self._program = Program(sandbox.contents.sources)
        self._found: set[str] = set()
        self._sound: set[str] = set()  # tests that have passed on every correct version
        self._rejected: dict[str, Trouble | None] = {}
        self._unsteady: set[str] = set()  # tests that catch a fault only sometimes
        self._endless: set[str] = set()  # rejected tests that are not worth waiting for again
        self._stub: Place | None = None

    def examine(self, order: random.Random) -> OwnTestResults:
        correct = [n for n, fault in enumerate(self._faults) if fault is None]
        faulty = [n for n, fault in enumerate(self._faults) if fault is not None]
        for variant in correct:
            self._sort_tests(variant)
        caught: set[str] = set()
        for _ in range(_MAX_ROUNDS):
            # Every version runs twice in all, mixed, so neither luck nor counting earns a catch.
            runs = correct + faulty * 2 if self._sound else []
            order.shuffle(runs)
            if (catches := self._consistent_catches(runs)) is not None:
                caught = catches
                break
        rejections = tuple(self._rejection(*item) for item in self._rejected.items())
        written = len(self._sound) + len(rejections)
        return OwnTestResults(written, rejections, frozenset(caught), self._stub, len(self._found))

    def _consistent_catches(self, runs: list[int]) -> set[str] | None:
        """The faults caught; None if a test proved unsteady, and was struck off."""
        first_failure: dict[int, tuple[int, str] | None] = {}
        for variant in runs:
            failed, fault = self._first_failure(variant), self._faults[variant]
            before = first_failure.setdefault(variant, failed if fault else None)
            if failed != before:
                test = min(filter(None, (failed, before)))[1]  # it passed in the other run
                if fault:
                    self._sound.discard(test)
                    self._unsteady.add(test)
                else:
                    self._reject(test, None)
                return None
        return {self._faults[variant] or "" for variant, test in first_failure.items() if test}

    def _collect(self, variant: int) -> list[str]:
        self._sandbox.begin(self._file, self._seed, variant)
        reply = self._sandbox.ask(Action("collect", data=self._file, cpu=CPU_SECONDS))
        if reply.trouble and self._faults[variant] is None:
            self._reject("", reply.trouble)
        return list(map(str, reply.value[:MAX_TESTS])) if isinstance(reply.value, list) else []

    def _sort_tests(self, variant: int) -> None:
        """Sort the tests into sound and rejected, on a correct version."""
        for index, test in enumerate(self._collect(variant)):
            self._found.add(test)
            if test not in self._endless and len(self._endless) < _MAX_RUNAWAYS:
                reply = self._sandbox.ask(_test_step(index))
                if reply.ended:
                    self._endless.add(test)
                if reply.trouble and "NotImplementedError" in reply.trouble.bases:
                    self._stub = place_of(reply.trouble, self._program)
                elif reply.trouble:
                    self._reject(test, reply.trouble)
                elif reply.value is True and test not in self._rejected:
                    self._sound.add(test)

    def _first_failure(self, variant: int) -> tuple[int, str] | None:
        """The first sound test to fail. Others run too, as a later test may rely on them."""
        tests = self._collect(variant)
        known = self._sound | self._unsteady | (self._rejected.keys() - self._endless)
        waiting = [index for index, test in enumerate(tests) if test in known]
        while batch := waiting[:_BATCH]:
            reply = self._sandbox.ask(*map(_test_step, batch))
            last = min(max(reply.step or 0, 0), len(batch) - 1) if reply.trouble else len(batch) - 1
            if reply.trouble and tests[batch[last]] in self._sound:
                return batch[last], tests[batch[last]]
            del waiting[: last + 1]
        return None

    def _reject(self, test: str, trouble: Trouble | None) -> None:
        self._sound.discard(test)
        self._rejected.setdefault(test, trouble)

    def _rejection(self, test: str, trouble: Trouble | None) -> Rejection:
        name = test.partition("[")[0].rpartition("::")[2]
        is_theirs = name in re.findall(r"def\s+(\w+)", self._program.sources[self._file])
        return Rejection(
            test=name if is_theirs else "one of your tests",
            place=place_of(trouble, self._program) if trouble else None,
            stopped=bool(trouble and trouble.kind != "exception"),
            inside_pytest=bool(trouble and trouble.kind == "exception" and not trouble.frames),
            trouble=trouble,
        )
