"""The `student` fixture: how a hidden test reaches student code.

A test sends lines of Python and gets plain data back. The lines are recorded, so a failure shows
the student exactly what to paste. What the student need not see is sent as a Call. Expected values
stay in this process.
"""

import random
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from textwrap import dedent
from typing import Any, Literal, NoReturn, TypeVar, cast

from cardlab.kit.model import Level
from cardlab.marking.calls import Call, code_of
from cardlab.marking.model import FailingCase, Outcome, Script
from cardlab.marking.own_tests import OwnTestResults
from cardlab.marking.sandboxes import Sandboxes, Swap
from cardlab.marking.showing import show as show  # Hidden tests import it from here.
from cardlab.marking.showing import tidied
from cardlab.runtime.explain import Explanation, Place, explain, misspelt_methods
from cardlab.runtime.trouble import Trouble
from cardlab.sandbox.channel import Reply
from cardlab.sandbox.sandbox import Action

_MAX_SHRINKS = 60

Case = TypeVar("Case")
Code = str | Call


class CheckFailed(AssertionError):
    def __init__(self, outcome: Outcome, trouble: Trouble | None = None) -> None:
        self.outcome, self.trouble = replace(outcome, trouble=trouble), trouble


class StudentCode:
    def __init__(
        self,
        sandboxes: Sandboxes,
        file: str,
        seed: str,
        swap: Swap,
        function: str = "",
        level: Level | None = None,
    ) -> None:
        self._function = function  # the one that the test judges, where causes are looked for
        self.seed = seed  # the same for every student, so cases made from it can be cached
        self.random = random.Random(seed)
        self.source = sandboxes.sources.get(file, "")  # of the file under test
        self.sources = sandboxes.sources  # of all their files, by name
        self.starter = sandboxes.assignment.starter.get(file, "")
        self.note = ""  # advice that costs nothing
        self.exhibit = ""  # the student's own text, for the report
        self._sandboxes, self._file, self._is_retry = sandboxes, file, swap != Swap()
        self._sandbox = sandboxes.sandbox(swap, level)
        self._seeds = count(zlib.crc32(seed.encode()))
        self._script = Script(next(self._seeds))
        self._sandbox.begin(file, self._script.seed)
        self._lines: list[str] = []
        self._waiting: list[tuple[Action, list[str]]] = []  # each with the lines shown up to it

    def do(self, code: Code, *, shown: str | None = None, **options: Any) -> None:
        """Run lines, which see `data` and `probe`. The report shows `shown` in their place.

        They travel with the next call that needs an answer, and fail the test if they raise.
        """
        if isinstance(code, Call):
            options["data"] = []
            code, shown = code_of(code, options["data"]), shown or ""
        code = dedent(code).strip("\n")  # It may be indented, as the test around it is.
        lines = (code if shown is None else shown).splitlines()
        self._lines += [line for line in lines if not (_is_import(line) and line in self._lines)]
        action = Action("run", code, **options)
        self._waiting.append((action, self._lines[:]))
        if code and not all(map(_is_import, lines)):
            self._script = replace(self._script, shown=(*self._script.shown, action))

    def assign(self, variable: str, call: Call, **options: Any) -> None:
        """Like do, and the lines that follow know the call's result by this name."""
        self.do(Call(f"{variable} = ", call), **options)

    def attempt(self, code: Code, **options: Any) -> Reply:
        """Run lines now. Trouble in them does not fail the test."""
        self.do(code, **options)
        waiting, self._waiting = self._waiting, []
        actions = [action for action, _ in waiting]
        reply = self._sandbox.ask(*actions)
        self._script = replace(self._script, exchanges=(*self._script.exchanges, (actions, reply)))
        if reply.trouble:
            self._sandboxes.flag_if_newer_python(reply.trouble)
            if reply.step is not None and 0 <= reply.step < len(waiting) - 1:
                self._lines = waiting[reply.step][1]
                self.fail_with(reply.trouble)
        return reply

    def catch_up(self) -> None:
        """Run what do() has left waiting."""
        if self._waiting:
            self.run("")

    def run(self, code: Code, **options: Any) -> Reply:
        """Like attempt, but the test fails if the code raises or is stopped."""
        reply = self.attempt(code, **options)
        if reply.trouble:
            self.fail_with(reply.trouble)
        return reply

    def run_script(self, file: str = "", **options: Any) -> Reply:
        """Like run, for a whole file as `python FILE` runs it. The file may end with exit()."""
        self.do("import runpy")
        line = f"_ = runpy.run_path({file or self._file!r}, run_name='__main__')"
        ending = "except SystemExit as ending:\n    if ending.code:\n        raise"
        return self.run(f"try:\n    {line}\n{ending}", shown=line, **options)

    def get(self, code: Code, **options: Any) -> Any:
        """The value of the last line. An object comes back as {"object": its description}."""
        return self.run(code, **options).value

    def expect(self, code: Code, expected: Any, **options: Any) -> None:
        reply = self.run(code, **options)
        # The two differ only in a version 1 kit, which may expect a list where a tuple is right.
        if reply.typed != expected and reply.value != expected:
            message = f"{self._last_line()} gave the wrong result."
            if reply.value is None:
                message = f"{self._last_line()} returned None."
                if show(expected).strip("'").casefold() in reply.output.casefold():
                    message = f"{self._last_line()} printed its answer, but has to return it."
            self.fail(message, show(expected), show(reply.typed))

    def expect_error(self, code: Code, exception: str, **options: Any) -> None:
        reply = self.attempt(code, **options)
        if not reply.trouble:
            message = f"{self._last_line()} should raise {exception}, but raised nothing."
            self.fail(message, exception, f"it returned {show(reply.typed)}")
        if exception not in reply.trouble.bases:
            self.fail_with(reply.trouble, exception)

    def fail(
        self, message: str, expected: str = "", actual: str = "", place: Place | None = None
    ) -> NoReturn:
        self.catch_up()
        slip = misspelt_methods(self._sandboxes.program, [self._file])
        said = Explanation(f"{message} {slip}".strip(), place)
        self._raise(_failure(said), expected, actual)

    def fail_with(self, trouble: Trouble, expected: str = "") -> NoReturn:
        said = explain(trouble, self._sandboxes.program, self._file, self._function)
        # Raising the wrong error, or asking once too often, is a result that a test can judge.
        outcome = replace(_failure(said), crashed=not expected and trouble.kind != "input")
        self._raise(outcome, expected, trouble.type if expected else "", trouble)

    def not_started(self, message: str, place: Place | None = None) -> NoReturn:
        self.catch_up()
        raise CheckFailed(Outcome("not_started", message=f"Not started: {message}", place=place))

    def new_example(self) -> None:
        """Drop all but the imports from the lines that a failure will show."""
        self._lines = list(filter(_is_import, self._lines))
        self._script = replace(self._script, shown=())

    def show_instead(self, lines: Sequence[str]) -> None:
        """A failure shows these lines, in place of those that have been run."""
        self._lines = list(lines)

    def start_afresh(self) -> None:
        """As if Python were started again: nothing is imported, and chance and the clock differ."""
        self.catch_up()
        self._script = Script(next(self._seeds))
        self._sandbox.begin(self._file, self._script.seed)
        self._lines = []

    def once(self, name: str, observe: Callable[[], Case]) -> Case:
        """observe(), as a new example. Tests that use the same name share one slow run of it."""
        observed = self._sandbox.observed
        if name not in observed:
            self.catch_up()
            self.new_example()
            try:
                observed[name] = observe(), self._lines[:], self._script
            except CheckFailed as failure:
                observed[name] = failure, [], self._script
        result, self._lines[:], self._script = observed[name]
        if isinstance(result, CheckFailed):
            raise result
        return cast(Case, result)

    def smallest_failure(
        self,
        cases: Sequence[Case],
        wrong: Callable[[Sequence[Case]], Iterable[bool]],
        smaller: Callable[[Case], Iterable[Case]] = lambda case: (),
    ) -> Case | None:
        """The first case that is wrong, shrunk while it stays wrong. Cases are tried in batches."""
        found = None
        for _ in range(1 if self._is_retry else _MAX_SHRINKS):
            failing = [case for case, bad in zip(cases, wrong(cases), strict=True) if bad]
            if not failing:
                break
            found = failing[0]
            if not (cases := list(smaller(found))):
                break
        return found

    def own_tests(
        self, correct: Sequence[Mapping[str, str]], faulty: Mapping[str, Mapping[str, str]]
    ) -> OwnTestResults:
        """Run the file under test with pytest against these versions of the files that it tests."""
        line = f"import {self._file.removesuffix('.py')}"  # which reports a syntax error
        self.once(line, lambda: self.run(Call(line)))
        results = self._sandboxes.own_tests(self._file, correct, faulty)
        if not results.found and (crash := self._sandboxes.crash_in(self._file)):
            self.fail_with(crash)  # The statement that crashed may be the one that defines them.
        return results

    def _last_line(self) -> str:
        return self._lines[-1] if self._lines else "Your code"

    def _raise(
        self, outcome: Outcome, expected: str, actual: str, trouble: Trouble | None = None
    ) -> NoReturn:
        if outcome.status == "not_started":
            raise CheckFailed(outcome, trouble)
        message, expected, actual = map(tidied, (outcome.message, expected, actual))
        code = "\n".join(self._lines)
        outcome = replace(outcome, message=message, code=code, expected=expected, actual=actual)
        sandboxes, checked = self._sandboxes, (self._file, self._function)
        if not self._is_retry:
            contents, skipped = self._sandbox.contents, sandboxes.skipped_statements
            case = FailingCase(self._script, checked, trouble, sandboxes.program, contents, skipped)
            outcome = replace(outcome, case=case)
        raise CheckFailed(outcome, trouble)


def _failure(said: Explanation) -> Outcome:
    status: Literal["not_started", "failed"] = "not_started" if said.unwritten else "failed"
    return Outcome(status, message=said.message, place=said.place, cause=said.cause)


def _is_import(line: str) -> bool:
    return line.startswith(("from ", "import "))
