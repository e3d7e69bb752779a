"""Hidden suites of ordinary pytest or unittest files, which run in the child with the student.

Each is first run on the solution. So a test that fails later has found a fault of the student's.
"""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, NoReturn

from cardlab.errors import UnusableInput
from cardlab.kit.model import Level
from cardlab.marking.driver import CheckFailed, StudentCode
from cardlab.marking.model import Outcome
from cardlab.marking.sandboxes import Sandboxes, Swap
from cardlab.marking.showing import title_of
from cardlab.runtime.trouble import Trouble

_MAX_CODE = 400  # characters of a test that one failure shows
_MAX_SAID = 6  # lines of a failed assertion's own words
_SOUNDS_EXPECTED = re.compile(r"expect|want|correct|approx\(", re.IGNORECASE)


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
        """Its classes, and then its function."""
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


class _Failure(NamedTuple):
    file: str = ""
    line: int = 0
    compared: Sequence[str] = ()  # The two sides of the comparison that failed.
    variables: Mapping[str, object] = {}  # The repr of each plain variable of the test.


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
                where = level.folder / "hidden" / file
                raise UnusableInput(f"{where} cannot be loaded: {_plainly(reply.trouble)}")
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
            _fail(test, level, student, reply.trouble, reply.ended)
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
        yield from [test] if reply.value else []
        return
    file, line, *_ = _Failure() if reply.ended else _last_failure(level, student)
    in_turn = replace(test, after_earlier=True)
    if not reply.ended and _attempt(in_turn, level, afresh()).value is True:
        yield in_turn
        return
    where = f"{level.folder / 'hidden' / (file or test.file)}{f', line {line}' if line else ''}"
    case = f", case {test.case}" if test.parameters else ""
    raise UnusableInput(
        f"{where}: the solution fails {test.path[-1]}{case}. {_plainly(reply.trouble)}"
    )


def _plainly(trouble: Trouble) -> str:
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


def _fail(
    test: OrdinaryTest, level: Level, student: StudentCode, trouble: Trouble, has_ended: bool
) -> NoReturn:
    """Of the test, a failure shows its parameters and the one statement that failed."""
    assert level.suite
    file, line, compared, variables = _Failure() if has_ended else _last_failure(level, student)
    statement = _statement_at(level.suite.files.get(file, ""), line)
    code = ast.unparse(statement) if statement else ""
    lines = [f"{name} = {text}" for name, (_, text) in test.parameters.items()] if code else []
    student.show_instead([line[:_MAX_CODE] for line in [*lines, code] if line])

    if trouble.frames or not {"AssertionError", "Failed"} & set(trouble.bases):
        student.fail_with(_as_it_was_meant(trouble, student))
    side = _expected_side(statement, test, student.starter) if compared else None
    words = [each.strip() for each in trouble.message.splitlines() if each.strip()]
    if side is not None:
        student.fail(_wrong_result(statement, words), compared[side], compared[1 - side])
    if raised := re.match(r"DID NOT RAISE .*?(\w+)\W*$|(\w+) not raised", trouble.message):
        student.fail(f"That should raise {raised[1] or raised[2]}, but it raised nothing.")
    said = [each for each in words if not each.startswith("+ ") and each != "assert False"]
    if not compared and statement:  # The assertion's own words show no value.
        names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        unseen = sorted(names & variables.keys() - test.parameters.keys())
        said += [
            f"The test's variable {name} held {str(variables[name])[:_MAX_CODE]}" for name in unseen
        ]
    student.fail("\n".join(["A check in this test was not true.", *said[:_MAX_SAID]]))


def _as_it_was_meant(trouble: Trouble, student: StudentCode) -> Trouble:
    """A test's stand-in for the keyboard raises one of these when it has no answer left."""
    file, line, _ = trouble.frames[-1] if trouble.frames else ("", 0, "")
    text = "".join(student.sources.get(file, "").split("\n")[line - 1 : line])
    has_run_out = trouble.type in ("StopIteration", "EOFError") and "input(" in text
    return Trouble("input", trouble.frames) if has_run_out else trouble


def _wrong_result(statement: ast.stmt | None, words: Sequence[str]) -> str:
    """With the message that the test's author gave the assertion, if there is one."""
    own = []
    if isinstance(statement, ast.Assert) and statement.msg:
        own = [each for each in words if not each.startswith(("assert ", "+ "))]
    return "\n".join(["Your code gave the wrong result.", *own[:_MAX_SAID]])


def _last_failure(level: Level, student: StudentCode) -> _Failure:
    """Student code may have written the child's answer, so it is checked."""
    match student.attempt("suite.failure()", shown="", cpu=level.seconds).value:
        case [str(file), int(line), list(compared), dict(variables)]:
            sides = list(map(str, compared)) if len(compared) == 2 else []
            return _Failure(file, line, sides, variables)
    return _Failure()


def _statement_at(source: str, line: int) -> ast.stmt | None:
    """The innermost statement on that line. Of a loop or an `if`, only the first line is kept."""
    around = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)
    ]
    found = around[-1] if around else None
    if isinstance(found, ast.For | ast.While | ast.If):
        return ast.Expr(found.iter if isinstance(found, ast.For) else found.test)
    return None if isinstance(found, ast.FunctionDef | ast.ClassDef) else found


def _expected_side(statement: ast.stmt | None, test: OrdinaryTest, stub: str) -> int | None:
    """Which side of an equality is the expected value, if the text leaves no doubt."""
    match statement:
        case ast.Assert(ast.Compare(left, [ast.Eq() | ast.Is()], [right])):
            sides = [left, right]
        case ast.Expr(ast.Call(ast.Attribute(attr="assertEqual"), [left, right, *_])):
            sides = [left, right]
        case _:
            return None

    def is_ours(side: ast.expr) -> bool:
        names = {node.id for node in ast.walk(side) if isinstance(node, ast.Name)}
        outermost = ast.unparse(side.func) + "(" if isinstance(side, ast.Call) else ""
        text = outermost or (ast.unparse(side) if isinstance(side, ast.Name) else "")
        is_theirs = f"def {text.rpartition('.')[2]}" in stub and bool(outermost)
        sounds_ours = bool(_SOUNDS_EXPECTED.search(text)) and not is_theirs
        return names <= test.parameters.keys() or sounds_ours

    ours = [n for n, side in enumerate(sides) if is_ours(side)]
    return ours[0] if len(ours) == 1 else None
