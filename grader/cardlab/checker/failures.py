"""Turns a failed public test into what the student is shown."""

from __future__ import annotations

import ast
import re
import traceback
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from cardlab.checker.course import Step
from cardlab.checker.examples import example_from_test
from cardlab.checker.results import NOT_STARTED, WAITING, WRONG, FailedCheck
from cardlab.runtime import outline
from cardlab.runtime.explain import Explanation, explain, place_at, place_of
from cardlab.runtime.program import GuardedProgram, Program
from cardlab.runtime.trouble import text_of_object

_MAX_SHOWN = 300


def failure_of(
    error: BaseException,
    step: Step,
    program: GuardedProgram,
    item: pytest.Item | None,
    compared: tuple[str, str] | None,
) -> tuple[str, FailedCheck | None]:
    """The step's state, and the failure to show.

    `item` is None if no test could start. `compared` is the actual and the expected value of the
    assert that failed, if it compared two.
    """
    trouble, source = program.trouble(error), program.program.sources.get(step.file, "")
    function = outline.definition_named(source, step.name)
    explanation = explain(trouble, program.program, step.file, step.name)
    if "SyntaxError" in trouble.bases:
        return WRONG, FailedCheck(explanation)
    if "NotImplementedError" in trouble.bases or outline.is_stub(source, function):
        return _unwritten(explanation, error, step, program.program)
    if not item:
        return WRONG, FailedCheck(explanation)
    failed = FailedCheck(explanation, _claim_of(item), _example_of(item, error, program.program))
    if isinstance(error, (AssertionError, pytest.fail.Exception)):
        place = place_of(trouble, program.program)
        if place and not (isinstance(error, AssertionError) or place.file.startswith("test_")):
            place = None  # The student's code called a part of the check, and that part failed it.
        if place or not _compares_with_expected(error):
            compared = None
        actual, expected = compared or ("", "")
        message = _own_failure(error) if place else _wrong_result(error, compared, failed, step)
        if actual and _look_alike((actual, expected)):
            actual, expected = "False", "True"
            if " == " not in failed.example.rpartition("\n")[2]:  # One side alone looks right.
                failed = replace(failed, example="")
        elif actual.startswith("[<"):  # Python would print only the addresses of these objects.
            failed = replace(failed, example="")
        said = Explanation(message, place, is_symptom=True)
        failed = replace(failed, explanation=said, expected=expected, actual=actual)
    return WRONG, failed


def describe(value: object) -> str:
    """A short text for a value. An object without a __repr__ is shown by its __str__."""
    if type(value) is list:
        return _short(f"[{', '.join(map(describe, value[:60]))}]")
    if type(value).__repr__ is object.__repr__:
        return _short(f"<{type(value).__name__}: {text_of_object(value) or '...'}>")
    return _short(repr(value))


def _compares_with_expected(error: BaseException) -> bool:
    """Whether the whole of the assert that failed is `result == expected`, or the same with `is`.

    pytest also reports a comparison that is only a part of the assert. And an assert with its own
    message may compare two results of one function, of which neither is the expected one.
    """
    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    path = Path(frame.f_code.co_filename)
    if not (isinstance(error, AssertionError) and path.is_file()):
        return False
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Assert) and node.lineno <= line <= (node.end_lineno or 0):
            test = node.test
            if not isinstance(test, ast.Compare) or len(test.ops) > 1:
                return False
            sides = test.left, test.comparators[0]
            called = [ast.dump(side.func) for side in sides if isinstance(side, ast.Call)]
            are_both_results = node.msg and len(called) > len(set(called))
            return isinstance(test.ops[0], (ast.Eq, ast.Is)) and not are_both_results
    return False


def _unwritten(
    explanation: Explanation, error: BaseException, step: Step, program: Program
) -> tuple[str, FailedCheck | None]:
    """A step is not started only if the student has written none of its code."""
    place, source = explanation.place, program.sources.get(step.file, "")
    versions = [each for each in outline.definitions(source) if each.name == step.name]
    if versions and outline.is_stub(source, versions[-1]):
        if all(outline.is_stub(source, each) for each in versions):
            return NOT_STARTED, None
        message = (
            f"{step.name} is defined more than once. Python keeps only the last one, "
            "which still raises NotImplementedError. Delete that one."
        )
        last = place_at(step.file, versions[-1].first, program)
        return WRONG, FailedCheck(Explanation(message, last))
    if not place and not versions:
        return NOT_STARTED, None
    if not place:  # The test itself says what has yet to be added to this function.
        said = text_of_object(error) or f"{step.name} does not do this step's work yet."
        return WRONG, FailedCheck(Explanation(said))
    if not explanation.unwritten:
        return WRONG, FailedCheck(explanation)
    if place.file == step.file and not versions:
        theirs, ours = (
            list(filter(None, outline.code_lines(text)))
            for text in (source, program.starter.get(step.file, ""))
        )
        if theirs == ours:
            return NOT_STARTED, None
        message = f"{explanation.unwritten} still raises NotImplementedError."
        return WRONG, FailedCheck(Explanation(message, place))
    message = f"Its check needs {explanation.unwritten} in {place.file}, which is not started yet."
    return WAITING, FailedCheck(Explanation(message))


def _own_failure(error: BaseException) -> str:
    """Either side of a student's own assert may be the expected one, so neither is labelled."""
    lines = [line.strip() for line in text_of_object(error).splitlines()]
    shown = [f"    {line[: 2 * _MAX_SHOWN]}" for line in lines if not line.startswith("+")]
    is_assert = isinstance(error, AssertionError)  # pytest.raises and pytest.fail are not.
    said = "This assert of yours is not true." if is_assert else "This test of yours failed."
    return "\n".join([said, *shown[:3], "The mistake may be on that line, or before it."])


def _wrong_result(
    error: BaseException, compared: tuple[str, str] | None, failed: FailedCheck, step: Step
) -> str:
    """The test's own words. If it has none, they are about the last line of the example."""
    last_line = failed.example.rpartition("\n")[2]
    subject = last_line[6:-1] if last_line.startswith("print(") else last_line or step.name
    if raised := re.match(r"DID NOT RAISE .*?(\w+)\W*$", text_of_object(error)):
        return f"{subject} should raise {raised[1]}, but it raised nothing."
    message = re.split(r"(?:^|\n) *assert ", text_of_object(error))[0]
    if isinstance(error, AssertionError):  # pytest indents all but the first line of its message.
        message = message.replace("\n  ", "\n")
    lines = [_short(line.rstrip()) for line in message.splitlines()]
    if not lines and compared and compared[0] == "None":
        return f"{subject} gave None."
    if compared and _look_alike(compared):
        lines.append(f"Both sides of == show as {compared[0]}, but == says that they differ.")
    if not lines and not compared and last_line.startswith("print("):
        return f"{subject} should be true, but it is not."
    return "\n".join(lines) or f"{subject} gave the wrong result."


def _look_alike(compared: tuple[str, str]) -> bool:
    return compared[0] == compared[1] and not compared[0].endswith(" ...")


def _parameters_of(item: Any) -> dict[str, object]:
    return dict(getattr(getattr(item, "callspec", None), "params", {}))


def _claim_of(item: Any) -> str:
    """The first line of the test's docstring."""
    given = _parameters_of(item)
    docstring = getattr(getattr(item, "function", None), "__doc__", None)
    claim = (docstring or item.name).strip().splitlines()[0]
    return re.sub(r"\{(\w+)\}", lambda name: str(given.get(name[1], name[0])), claim)


def _example_of(item: Any, error: BaseException, program: Program) -> str:
    """The test's code as far as the failure, unless the test or its file sets `explains_itself`."""
    function = getattr(item, "function", None)
    code = getattr(function, "__code__", None)
    reached = [n for frame, n in traceback.walk_tb(error.__traceback__) if frame.f_code is code]
    if not reached or any(hasattr(each, "explains_itself") for each in (function, item.module)):
        return ""
    module = ast.parse(item.path.read_text("utf-8"))
    test = next(
        node
        for node in ast.walk(module)
        if isinstance(node, ast.FunctionDef) and node.lineno <= reached[0] <= (node.end_lineno or 0)
    )
    return example_from_test(module, test, reached[0], _parameters_of(item), program)


def _short(text: str) -> str:
    return text if len(text) <= _MAX_SHOWN else f"{text[:_MAX_SHOWN]} ..."
