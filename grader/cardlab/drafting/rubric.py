"""The first rubric of a drafted kit: each test's points, and what it judges."""

import ast
import json
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from cardlab.errors import UnusableInput
from cardlab.kit.model import BESIDE_STUDENT_CODE, LEVEL_POINTS, Kit
from cardlab.kit.uses import files_used
from cardlab.marking.ordinary import OrdinaryTest
from cardlab.publish.mentions import Mentions, mentions_of
from cardlab.runtime.outline import definitions
from cardlab.text import number

_SETTINGS = """\
# docs/writing-a-level.md explains each setting.
title = {title}
pass_mark = 50
files = {files}
provided = {provided}

# {warning}
suite = "ordinary"
seconds = {seconds}  # The processor time for one test.

# The points must add up to 100. A hint is shown with a failure.
[tests]
"""


def settings_text(title: str, files: Sequence[str], provided: Sequence[str], seconds: float) -> str:
    texts = {"title": _toml(title), "files": _toml(files), "provided": _toml(provided)}
    return _SETTINGS.format(**texts, seconds=number(seconds), warning=BESIDE_STUDENT_CODE)


def tests_text(kit: Kit, tests: Mapping[str, OrdinaryTest]) -> str:
    (level,), (assignment,) = kit.levels, kit.assignments.values()
    assert level.suite
    modules = {file: ast.parse(source) for file, source in level.suite.files.items()}
    helpers = [module for file, module in modules.items() if file not in level.suite.test_files]
    uses, lines = files_used(assignment.solution), []
    for (name, test), points in zip(tests.items(), shares(list(tests.values())), strict=True):
        mentions = mentions_of(test.path, modules[test.file], *helpers)
        judged = {file: _judged(test, mentions, stub) for file, stub in assignment.starter.items()}
        likely = sorted(level.files, key=lambda file: not judged[file])
        file = mentions.file_among(likely, uses)
        lines.append(
            f"{_toml(name)} = {{ points = {number(points)}, file = {_toml(file)}, "
            f'judges = {_toml(judged[file])}, hint = "" }}\n'
        )
    return "".join(lines)


def shares(tests: Sequence[OrdinaryTest]) -> list[Decimal]:
    """Each test's points, to a hundredth.

    As on Gradescope, a test without a weight earns nothing if others in its file have one. In a
    file with no weights, each test is worth as much as the average test that has one.
    """
    given = [Fraction(test.weight) for test in tests if test.weight is not None]
    weighted = {test.file for test in tests if test.weight is not None}
    usual = sum(given) / len(given) if any(given) else 1
    weights = [Fraction(test.weight or 0 if test.file in weighted else usual) for test in tests]
    if min(weights) < 0 or not any(weights):
        raise UnusableInput("A @weight is negative, or every one is 0; give weights from 0 up.")
    exact = [100 * LEVEL_POINTS * weight / sum(weights) for weight in weights]
    cents = list(map(int, exact))
    # What rounding down left over goes to the tests that lost most by it.
    by_loss = sorted(range(len(tests)), key=lambda n: cents[n] - exact[n])
    for n in by_loss[: 100 * LEVEL_POINTS - sum(cents)]:
        cents[n] += 1
    return [Decimal(each) / 100 for each in cents]


def _judged(test: OrdinaryTest, mentions: Mentions, stub: str) -> list[str]:
    """The stub's functions that the test calls. One that the test is named after comes first."""
    functions = dict.fromkeys(each.name for each in definitions(stub) if each.kind == "def")
    called = [
        function
        for name in mentions.names
        for function in functions
        if function.removesuffix(".__init__").rpartition(".")[2] in (name, f"__{name}__")
    ]
    words = f"_{test.path[-1]}_"
    named = [each for each in called if f"_{each.rpartition('.')[2].strip('_')}_" in words]
    return list(dict.fromkeys([*named, *called]))


def _toml(value: str | Sequence[str]) -> str:
    return json.dumps(value, ensure_ascii=False)
