"""What a student is told when a test of an ordinary suite fails on their code."""

import ast
import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, NoReturn

from cardlab.kit.model import Level
from cardlab.marking.driver import StudentCode
from cardlab.runtime.trouble import Trouble

_MAX_CODE = 400  # characters of a test that one failure shows
_MAX_SAID = 6  # lines of a failed assertion's own words
_SOUNDS_EXPECTED = re.compile(r"expect|want|correct|approx\(", re.IGNORECASE)


class FailedLine(NamedTuple):
    file: str = ""
    line: int = 0
    compared: Sequence[str] = ()  # The two sides of the comparison that failed.
    variables: Mapping[str, object] = {}  # The repr of each plain variable of the test.


def fail_test(
    parameters: Mapping[str, Sequence[str]],
    level: Level,
    student: StudentCode,
    trouble: Trouble,
    has_ended: bool,
) -> NoReturn:
    """Fails the test, showing only its parameters and the one statement that failed."""
    assert level.suite
    file, line, compared, variables = FailedLine() if has_ended else failed_line(level, student)
    statement = _statement_at(level.suite.files.get(file, ""), line)
    code = ast.unparse(statement) if statement else ""
    lines = [f"{name} = {text}" for name, (_, text) in parameters.items()] if code else []
    student.show_instead([line[:_MAX_CODE] for line in [*lines, code] if line])

    if trouble.frames or not {"AssertionError", "Failed"} & set(trouble.bases):
        student.fail_with(_as_unwanted_input(trouble, student))
    side = _expected_side(statement, parameters, student.starter) if compared else None
    words = [each.strip() for each in trouble.message.splitlines() if each.strip()]
    if side is not None:
        student.fail(_wrong_result(statement, words), compared[side], compared[1 - side])
    if raised := re.match(r"DID NOT RAISE .*?(\w+)\W*$|(\w+) not raised", trouble.message):
        student.fail(f"That should raise {raised[1] or raised[2]}, but it raised nothing.")
    said = [each for each in words if not each.startswith("+ ") and each != "assert False"]
    if not compared and statement:  # The assertion's own words show no value.
        names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        unseen = sorted(names & variables.keys() - parameters.keys())
        said += [
            f"The test's variable {name} held {str(variables[name])[:_MAX_CODE]}" for name in unseen
        ]
    student.fail("\n".join(["A check in this test was not true.", *said[:_MAX_SAID]]))


def _as_unwanted_input(trouble: Trouble, student: StudentCode) -> Trouble:
    """Turns the error of a test's pretend keyboard, out of answers, into an unwanted input()."""
    file, line, _ = trouble.frames[-1] if trouble.frames else ("", 0, "")
    text = "".join(student.sources.get(file, "").split("\n")[line - 1 : line])
    has_run_out = trouble.type in ("StopIteration", "EOFError") and "input(" in text
    return Trouble("input", trouble.frames) if has_run_out else trouble


def _wrong_result(statement: ast.stmt | None, words: Sequence[str]) -> str:
    """What to say of a wrong result, with the assertion's own message if it has one."""
    own = []
    if isinstance(statement, ast.Assert) and statement.msg:
        own = [each for each in words if not each.startswith(("assert ", "+ "))]
    return "\n".join(["Your code gave the wrong result.", *own[:_MAX_SAID]])


def failed_line(level: Level, student: StudentCode) -> FailedLine:
    """Where the test failed. Student code could forge the answer, so its form is checked."""
    match student.attempt("suite.failure()", shown="", cpu=level.seconds).value:
        case [str(file), int(line), list(compared), dict(variables)]:
            sides = list(map(str, compared)) if len(compared) == 2 else []
            return FailedLine(file, line, sides, variables)
    return FailedLine()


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


def _expected_side(
    statement: ast.stmt | None, parameters: Collection[str], stub: str
) -> int | None:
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
        return names <= set(parameters) or sounds_ours

    ours = [n for n, side in enumerate(sides) if is_ours(side)]
    return ours[0] if len(ours) == 1 else None
