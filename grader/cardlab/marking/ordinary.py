"""Hidden suites of ordinary pytest or unittest files, which run in the child with the student.

Each is first run on the solution. So a test that fails later has found a fault of the student's.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from cardlab.errors import UnusableInput
from cardlab.kit.model import Level
from cardlab.marking.driver import CheckFailed, StudentCode
from cardlab.marking.model import Outcome
from cardlab.marking.ordinary_failures import FailedLine, fail_test, failed_line
from cardlab.marking.sandboxes import Sandboxes, Swap
from cardlab.marking.showing import title_of
from cardlab.runtime.trouble import Trouble


@dataclass(frozen=True)
class OrdinaryTest:
    file: str
    name: str  # Its class, its function and the number of its case: "TestFare::test_child[0]".
    docstring: str
    parameters: Mapping[str, Sequence[str]]  # The str and the repr of each.
    weight: float | None  # This and the next come from gradescope-utils' decorators.
    says_only: str
    after_earlier: bool = False  # It relies on what the tests before it have done.

    @property
    def path(self) -> list[str]:
        """The names of the test's classes, and then of its function."""
        return self.name.partition("[")[0].split("::")

    @property
    def case(self) -> int:
        return int(self.name.partition("[")[2].rstrip("]")) + 1

    @property
    def title(self) -> str:
        """Every student sees a title, so it holds a parameter only if the docstring asks for it."""
        values = {name: text for name, (text, _) in self.parameters.items()}
        title = title_of(self.docstring, self.path[-1], values)
        is_unnamed_case = values and title == title_of(self.docstring, self.path[-1], {})
        return f"{title}, case {self.case}" if is_unnamed_case else title


def tried_on_solution(level: Level, solution: Sandboxes) -> dict[str, OrdinaryTest]:
    """The level's tests, by their names in its rubric. One that is skipped is left out."""
    assert level.suite
    tests: list[OrdinaryTest] = []
    with closing(solution):

        def afresh() -> StudentCode:
            return StudentCode(solution, "", "solution", Swap(), level=level)

        for file in level.suite.test_files:
            reply = afresh().attempt("suite.tests_in(data)", data=file, cpu=10 * level.seconds)
            if reply.trouble:
                where, advice = level.folder / "hidden" / file, _advice_to_author(reply.trouble)
                raise UnusableInput(f"{where} cannot be loaded: {advice}")
            for facts in reply.value:
                tests += _if_it_passes(OrdinaryTest(file, **facts), level, afresh)
    return dict(zip(_ids(tests), tests, strict=True))


def outputs_of(level: Level, solution: Sandboxes) -> list[str]:
    """The paths of the files that the solution, or a test, writes without having read them."""
    assert level.suite
    with closing(solution):
        code = StudentCode(solution, "", "solution", Swap(), level=level)
        files = level.suite.test_files
        return (
            code.attempt("suite.outputs_of(data)", data=files, cpu=10 * level.seconds).value or []
        )


def run_test(
    test: OrdinaryTest, level: Level, student: StudentCode
) -> tuple[Outcome, Trouble | None]:
    try:
        reply = _attempt(test, level, student)
        if reply.trouble:
            fail_test(test.parameters, level, student, reply.trouble, reply.ended)
        if reply.value is not True:
            student.fail("This test was skipped when it ran on your code, so it has not passed.")
    except CheckFailed as failure:
        outcome = replace(failure.outcome, title=test.title)
        if test.says_only and outcome.status == "failed":
            outcome = Outcome("failed", test.title, test.says_only, trouble=outcome.trouble)
        return outcome, failure.trouble
    return Outcome("passed", test.title), None


def _attempt(test: OrdinaryTest, level: Level, student: StudentCode) -> Any:
    which = [test.file, test.name, test.after_earlier]
    seconds = level.seconds * (3 if test.after_earlier else 1)
    return student.attempt("suite.run(*data)", data=which, cpu=seconds, shown=test.path[-1])


def _if_it_passes(
    test: OrdinaryTest, level: Level, afresh: Callable[[], StudentCode]
) -> Iterator[OrdinaryTest]:
    student = afresh()
    reply = _attempt(test, level, student)
    if not reply.trouble:
        if reply.value:  # Otherwise the test was skipped.
            yield test
        return
    file, line, *_ = FailedLine() if reply.ended else failed_line(level, student)
    in_turn = replace(test, after_earlier=True)
    if not reply.ended and _attempt(in_turn, level, afresh()).value is True:
        yield in_turn
        return
    where = f"{level.folder / 'hidden' / (file or test.file)}{f', line {line}' if line else ''}"
    case = f", case {test.case}" if test.parameters else ""
    raise UnusableInput(
        f"{where}: the solution fails {test.path[-1]}{case}. {_advice_to_author(reply.trouble)}"
    )


def _advice_to_author(trouble: Trouble) -> str:
    """For the kit's author: what went wrong, and what to do."""
    where = "".join(f" at line {line} of {file}" for file, line, _ in trouble.frames[-1:])
    if trouble.kind == "cpu":
        return f"It ran out of time{where}; raise 'seconds' in the rubric, or shorten the test."
    if trouble.kind == "input":
        return f"input() was called{where}, and the test gave it no answer; correct the test."
    advice = "Correct the test or the solution."
    if "ModuleNotFoundError" in trouble.bases:
        advice = "A test can import only the kit's own files, pytest and the standard library."
    elif "FixtureLookupError" in trouble.bases:
        name = re.findall(r"\w+", trouble.message)[:1]
        return f"There is no fixture {''.join(name)}. pytest's plugins and caplog cannot be used."
    elif "PermissionError" in trouble.bases:
        advice = (
            "A test is confined: it has no network, and only the kit's files. It can run a script "
            "with subprocess.run or runpy, but cannot start a process."
        )
    said = " ".join(trouble.message.split())[:300].removesuffix(".")
    return f"{trouble.type or trouble.kind}{where}: {said}. {advice}"


def _ids(tests: Sequence[OrdinaryTest]) -> list[str]:
    """A function's name, with its class and then its file only where another has that name."""
    functions = {(test.file.removesuffix(".py"), *test.path) for test in tests}
    endings = Counter(parts[start:] for parts in functions for start in range(len(parts)))
    ids = []
    for test in tests:
        parts = (test.file.removesuffix(".py"), *test.path)
        unique = [parts[n:] for n in range(len(parts)) if endings[parts[n:]] == 1][-1]
        name = ".".join(part.removeprefix("test_") for part in unique)
        ids.append(f"{name}[{test.case}]" if test.parameters else name)
    return ids
