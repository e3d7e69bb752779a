"""Turns a failed public test into what the student is shown."""

from __future__ import annotations

import ast
import re
import traceback
from dataclasses import replace
from typing import Any

import pytest

from cardlab.checker.course import Step
from cardlab.checker.examples import example_from_test
from cardlab.checker.results import NOT_STARTED, WAITING, WRONG, FailedCheck
from cardlab.runtime import outline
from cardlab.runtime.explain import Explanation, explain, place_of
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
        return _unwritten(explanation, step, function, source)
    if not item:
        return WRONG, FailedCheck(explanation)
    failed = FailedCheck(explanation, _claim_of(item), _example_of(item, error, program.program))
    if isinstance(error, (AssertionError, pytest.fail.Exception)):
        place = place_of(trouble, program.program)
        actual, expected = compared if compared and not place else ("", "")
        message = _own_assert(error) if place else _wrong_result(error, compared, failed, step)
        if actual and _look_alike((actual, expected)):
            actual, expected = "False", "True"
            if " == " not in failed.example.rpartition("\n")[2]:  # One side alone looks right.
                failed = replace(failed, example="")
        elif actual.startswith("[<"):  # Python would print only the addresses of these objects.
            failed = replace(failed, example="")
        said = Explanation(message, place)
        failed = replace(failed, explanation=said, expected=expected, actual=actual)
    return WRONG, failed


def describe(value: object) -> str:
    """A short text for a value. An object without a __repr__ is shown by its __str__."""
    if type(value) is list:
        return _short(f"[{', '.join(map(describe, value[:60]))}]")
    if type(value).__repr__ is object.__repr__:
        return _short(f"<{type(value).__name__}: {text_of_object(value) or '...'}>")
    return _short(repr(value))


def _unwritten(
    explanation: Explanation, step: Step, function: outline.Definition | None, source: str
) -> tuple[str, FailedCheck | None]:
    place = explanation.place
    if place and not explanation.unwritten and not outline.is_stub(source, function):
        return WRONG, FailedCheck(explanation)
    if not place or outline.is_stub(source, function) or (place.file == step.file and not function):
        return NOT_STARTED, None
    message = f"Its check needs {explanation.unwritten} in {place.file}, which is not started yet."
    return WAITING, FailedCheck(Explanation(message))


def _own_assert(error: BaseException) -> str:
    """Either side of a student's own assert may be the expected one, so neither is labelled."""
    lines = [line.strip() for line in text_of_object(error).splitlines()]
    shown = [f"    {line[: 2 * _MAX_SHOWN]}" for line in lines if not line.startswith("+")]
    return "\n".join(["This assert of yours is not true.", *shown[:3]])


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
