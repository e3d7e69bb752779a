"""Four graders on the same cases: each one's test files, and how it grades a class."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

import own
from cases import CASES, PROVIDED, WRITTEN, reference, submissions
from measure import CORES, InvalidRun, Measurement, RunCost, expect, run, timed
from workspace import Workspace

NAMES = ("otter-grader", "check50", "gradescope-utils")

Job = TypeVar("Job")
Answer = TypeVar("Answer")
# From the students' folders, to the time taken and their scores in the same order.
Grading = Callable[[list[Path]], tuple[RunCost, list[float]]]

_RUBRIC = f"""name = "cases"
title = "The shared cases"
assignment = "solitaire"
order = 1
pass_mark = 100
files = {json.dumps(WRITTEN)}
provided = {json.dumps(PROVIDED)}
"""
_OTTER_WORKER = """import sys
from otter.api import grade_submission
for path in sys.argv[1:]:
    print(grade_submission(path, "autograder.zip", quiet=True).total)
"""
_GRADESCOPE_RUNNER = """import sys, unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
import test_cases
sys.path.insert(0, ".")
JSONTestRunner().run(unittest.defaultTestLoader.loadTestsFromModule(test_cases))
"""


def cardlab(workspace: Workspace) -> Iterator[Measurement]:
    rubric, tests = _RUBRIC, ""
    for name, case in CASES.items():
        rubric += f'[tests.{name}]\npoints = 1\nfile = "{case.file}"\nhint = "Try it."\n'
        code = "\n".join([*case.steps, case.expression])
        tests += f"def test_{name}(student):\n    student.expect({code!r}, {case.expected!r})\n"
    kit = workspace.folder(
        {"levels/cases/rubric.toml": rubric, "levels/cases/hidden/test_cases.py": tests}
        | {f"solutions/{path}": text for path, text in reference().items()}
    )
    workspace.program("cardlab")

    def grade(students: list[Path]) -> tuple[RunCost, list[float]]:
        out = workspace.folder()
        cost = timed(lambda: own.grade_class(workspace, students[0].parent, out, "--kit", kit))
        return cost, [total for _, total in sorted(own.totals(out).items())]

    method = (
        "On the same cases, every tool has one test a case and the same submissions, already "
        f"unpacked, half correct and half faulty, {CORES} at a time. Start-up is timed, and every "
        "score is checked. cardlab: `grade class --kit`, confined, with all its reports."
    )
    yield _measurement(workspace, "cardlab", grade, workspace.sizes.long_repeats, method)
    yield _measurement(workspace, "cardlab", grade, 1, method, large=True)


def otter(workspace: Workspace) -> Iterator[Measurement]:
    header = 'from otter.test_files import test_case\nOK_FORMAT = False\nname = "cases"\n'
    tests = _tests("@test_case(points=1)\ndef test_{name}():", "assert {found} == {right}")
    folder = workspace.folder({"tests/cases.py": header + tests, "worker.py": _OTTER_WORKER})
    python = workspace.program("otter-grader")
    run([workspace.program("otter-grader", "otter"), "generate"], folder)
    # Its own Jupyter settings, so that the kernel is this environment's.
    settings = dict.fromkeys(["IPYTHONDIR", "JUPYTER_DATA_DIR"], str(workspace.folder()))

    def packed(student: Path) -> Path:
        """otter runs the one script at the top of a submission."""
        files = {f"solitaire/{path.name}": path.read_text() for path in student.glob("*/*.py")}
        return workspace.zip(files | {"main.py": "import sys\nsys.path.insert(0, 'solitaire')\n"})

    def worker(zips: Sequence[Path]) -> str:
        return run([python, "worker.py", *zips], folder, (0,), **settings)

    def grade(students: list[Path]) -> tuple[RunCost, list[float]]:
        zips, share = list(map(packed, students)), -(-len(students) // CORES)
        halves = [zips[:share], zips[share:]]
        try:
            cost, printed = _side_by_side(worker, halves)
        except InvalidRun:  # Now and then, one of its Jupyter kernels never answers.
            cost, printed = _side_by_side(worker, halves)
        return cost, [float(total) for total in "".join(printed).split()]

    method = (
        "otter-grader: `otter.api.grade_submission` (no Docker) in two lasting processes, which "
        "spares it the start-up of `otter run`; one test file; zips, which it needs for modules."
    )
    yield _measurement(workspace, "otter-grader", grade, 1, method)


def check50(workspace: Workspace) -> Iterator[Measurement]:
    header = "import sys\nimport check50\nif '' not in sys.path:\n    sys.path.insert(0, '')\n"
    tests = _tests(
        '@check50.check()\ndef {name}():\n    "{name}"',
        "if (found := {found}) != {right}: raise check50.Mismatch(str({right}), str(found))",
    )
    checks = workspace.folder({".cs50.yaml": "check50: true\n", "__init__.py": header + tests})
    program = workspace.program("check50", "check50")
    options = ["--output", "json", "--log-level", "warning"]
    settings = {"CHECK50_WORKERS": "1", "CHECK50_PATH": str(workspace.folder())}

    def score(student: Path) -> float:
        command: list[str | Path] = [program, "--dev", checks, *options]
        report = json.loads(run(command, student / "solitaire", (0, 1), **settings))
        expect("check50's error", report.get("error"), None)
        return sum(result["passed"] is True for result in report["results"])

    method = (
        "check50: `check50 --dev --output json` (offline) for each submission, with one worker "
        "each. Checks import the student's modules, and start no program."
    )
    yield _measurement(workspace, "check50", partial(_side_by_side, score), 1, method)


def gradescope_utils(workspace: Workspace) -> Iterator[Measurement]:
    header = (
        "import unittest\nfrom gradescope_utils.autograder_utils.decorators import weight\n"
        "class Cases(unittest.TestCase):\n"
    )
    tests = _tests("@weight(1)\ndef test_{name}(self):", "self.assertEqual({found}, {right})")
    body = "".join(f"    {line}\n" for line in tests.splitlines())
    folder = workspace.folder({"test_cases.py": header + body, "run_tests.py": _GRADESCOPE_RUNNER})
    command = [workspace.program("gradescope-utils"), folder / "run_tests.py"]

    def score(student: Path) -> float:
        return float(json.loads(run(command, student / "solitaire"))["score"])

    method = "gradescope-utils: its `JSONTestRunner`, in one Python process for each submission."
    grade = partial(_side_by_side, score)
    yield _measurement(workspace, "gradescope-utils", grade, 1, method, large=True)


def _tests(opening: str, verdict: str) -> str:
    """A function for each case, which runs in the same process as the student's code."""
    text = ""
    for name, case in CASES.items():
        lines = [*case.steps, verdict.format(found=case.expression, right=repr(case.expected))]
        text += "\n    ".join([opening.format(name=name), *lines]) + "\n"
    return text


def _side_by_side(
    action: Callable[[Job], Answer], jobs: Iterable[Job]
) -> tuple[RunCost, list[Answer]]:
    answers: list[Answer] = []
    with ThreadPoolExecutor(CORES) as threads:
        return timed(lambda: answers.extend(threads.map(action, jobs))), answers


def _measurement(
    workspace: Workspace, tool: str, grade: Grading, repeats: int, method: str, large: bool = False
) -> Measurement:
    def once(size: int) -> RunCost:
        students = list(submissions(size))
        # Written anew each time, so that no tool finds bytecode from an earlier run.
        folder = workspace.folder(
            {f"{each.id}/{path}": text for each in students for path, text in each.files.items()}
        )
        cost, scores = grade([folder / each.id for each in students])
        expect(f"{tool}'s scores", scores, [each.score for each in students])
        return cost

    size = workspace.sizes.large_class if large else workspace.sizes.small_class
    label = f"same {len(CASES)} cases, {size} students: {tool}"
    name = f"{tool}, large" if large else tool
    return Measurement(name, label, partial(once, size), repeats, size, partial(once, 2), method)
