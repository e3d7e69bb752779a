"""Kits that `grade new` makes from ordinary pytest files, and plain pytest's own verdicts."""

import ast
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path

from findings import entry
from marks import Graded, grade_all
from questions import Question

from cardlab.commands.main import main
from cardlab.errors import UnusableInput
from cardlab.files import write_whole

# Plain pytest has no limits, and some of these programs never end.
_LIMITS = """\
import resource, signal, pytest
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
signal.signal(signal.SIGPROF, lambda *_: pytest.fail("out of time"))

def pytest_runtest_call():
    signal.setitimer(signal.ITIMER_PROF, 1)

def pytest_runtest_makereport():
    signal.setitimer(signal.ITIMER_PROF, 0)

pytest_pycollect_makemodule = pytest_runtest_call
pytest_collection_finish = pytest_runtest_makereport
"""
_SAME = "The same verdict on every test"


def suite_of(question: Question) -> str:
    calls = [ast.parse(call, mode="eval") for call, _ in question.cases]
    names = {node.id for call in calls for node in ast.walk(call) if isinstance(node, ast.Name)}
    return f"from {question.name} import {', '.join(sorted(names))}\n" + "".join(
        f"\n\ndef test_case_{n}():\n    assert {call} == {result}\n"
        for n, (call, result) in enumerate(question.cases, start=1)
    )


def new_kit(question: Question, folder: Path) -> Path:
    solution, tests = folder / f"{question.name}.py", folder / f"test_{question.name}.py"
    write_whole(solution, question.file_with(question.reference))
    write_whole(tests, suite_of(question))
    kit = folder / question.name
    with redirect_stdout(sys.stderr):
        if main(["new", str(kit), "--solution", str(solution), "--tests", str(tests)]):
            raise UnusableInput(f"`grade new` refused question {question.number}.")
    return kit


def compared(
    question: Question, kit: Path, graded: Sequence[Graded], jobs: int
) -> list[tuple[Graded, str, list[str]]]:
    """Each program, how it compares, and the tests that differ. A mended one is marked afresh."""
    mended = [each for each in graded if "mended" in _notices(each)]
    again = grade_all([answer for each in mended for answer in each.answers], kit, jobs, True)
    unmended = [each for each in graded if each not in mended] + again
    with ThreadPoolExecutor(jobs) as threads:
        return list(threads.map(lambda each: (each, *_compare(question, each)), unmended))


def comparison(found: Sequence[tuple[Graded, str, list[str]]]) -> str:
    counts = Counter(kind for each, kind, _ in found for _ in each.answers)
    lines = ["", "## Beside plain pytest, mends apart", "", "| Result | Programs |", "|---|--:|"]
    lines += [f"| {kind} | {count} |" for kind, count in counts.most_common()]
    for each, kind, tests in found:
        if kind != _SAME:
            lines += entry(each, [f"{kind}: {', '.join(tests)}"])
    return "\n".join(lines) + "\n"


def _notices(each: Graded) -> list[str]:
    return [notice["code"] for notice in each.score["notices"]] if each.score else []


def _compare(question: Question, each: Graded) -> tuple[str, list[str]]:
    tests = each.level["tests"] if each.level else []
    ours = {test["id"] for test in tests if test["outcome"] == "passed"}
    said = _plain_pytest(question, each.answers[0].source)
    theirs = set(re.findall(r"^PASSED \S+::test_(\w+)", said, re.MULTILINE))
    if not tests:
        kind = "Not graded"
    elif ours == theirs:
        kind = _SAME
    elif theirs - ours:
        kind = "Fails a test that pytest passes"
    elif "error during collection" in said:
        kind = "Passes more, as pytest could not import the file or one of its names"
    elif all(test["note"] for test in tests if test["id"] in ours - theirs):
        kind = "Passes more, as our function stood in for one that is charged elsewhere"
    else:
        kind = "Passes a test that pytest fails"
    return kind, sorted(ours ^ theirs)


def _plain_pytest(question: Question, source: str) -> str:
    files = {f"{question.name}.py": source, "test_it.py": suite_of(question)}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (files | {"conftest.py": _LIMITS}).items():
            write_whole(Path(folder, name), text)
        return subprocess.run(
            [sys.executable, "-m", "pytest", "-qrp", "--tb=no", "--show-capture=no"],
            cwd=folder,
            env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        ).stdout
