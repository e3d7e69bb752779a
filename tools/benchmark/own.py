"""The baseline, and this project's commands on its own kit."""

import ast
import csv
import json
import shutil
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

from measure import (
    CORES,
    SAMPLE_SECONDS,
    Measurement,
    RunCost,
    expect,
    run,
    timed,
    timed_with_memory,
)
from workspace import CHECKOUT, Workspace, readme, solutions

FULL_MARKS = 400
RUNAWAYS = {  # Each has the function whose body is replaced, and the new body.
    "`Deck.display` loops": ("display", "while True: pass"),
    "`play_turn` loops": ("play_turn", "while True: pass"),
    "`play_turn` blocks": ("play_turn", "import threading; threading.Event().wait()"),
    "`play_turn` eats memory": ("play_turn", "seen = []\nwhile True: seen.append([0] * 1000)"),
    "every function loops": (None, "while True: pass"),
}
_COURSE = '[review]\nStyle.points = 10\nStyle.deductions."Unclear names" = 2\n'


def baseline(workspace: Workspace) -> Iterator[Measurement]:
    tests = "".join(f"def test_{n}():\n    assert {n} + 1 == {n + 1}\n" for n in range(100))
    folder = workspace.folder({"test_trivial.py": tests, "pytest.ini": "[pytest]\n"})
    command: list[str | Path] = [workspace.program("baseline", "pytest"), "--json-report"]

    def once() -> RunCost:
        cost = timed(lambda: run(command, folder))
        report = json.loads((folder / ".report.json").read_bytes())
        expect("The baseline's passed tests", report["summary"]["passed"], 100)
        return cost

    method = "The baseline is a new pytest process each time, with its bytecode already compiled."
    yield _short(workspace, "baseline", "baseline: `pytest --json-report`, 100 tests", once, method)


def single(workspace: Workspace) -> Iterator[Measurement]:
    once = _grading(workspace, solutions(), correct=True)
    method = (
        "`grade` is an ordinary install of the checkout. It always grades with "
        "`--require-isolation`, and writes its reports to a new folder."
    )
    yield _short(workspace, "single", "`grade`, one full submission", once, method)


def usage(workspace: Workspace) -> Iterator[Measurement]:
    ask = partial(run, [workspace.program("cardlab", "grade"), "--help"], workspace.folder())
    yield _short(workspace, "help", "`grade --help`", partial(timed, ask))


def check(workspace: Workspace) -> Iterator[Measurement]:
    folder = _solved_handout(workspace)
    # Its status is 0 only when every step is done.
    ask = partial(run, [workspace.program("student"), "check.py", "C"], folder)
    yield _short(workspace, "check", "`python check.py C`, solved", partial(timed, ask))


def recording(workspace: Workspace) -> Iterator[Measurement]:
    folder = _solved_handout(workspace)
    game = folder / "solitaire/solitaire.py"
    game.write_bytes(game.read_bytes().replace(b"Suit.DIAMONDS", b"Suit.SPADES"))
    command = [workspace.program("student"), Path(__file__).with_name("time_recording.py")]
    label = "what recording adds to a failing check"
    method = "Recording is timed in CPU seconds, on level B with a wrong colour helper."
    yield _short(
        workspace, "recording", label, lambda: RunCost(float(run(command, folder))), method
    )


def classes(workspace: Workspace) -> Iterator[Measurement]:
    sizes = workspace.sizes
    method = (
        "A class is a Canvas download from `grader/tests/sample_class.py`: distinct model-written "
        "submissions, half correct and half with one fault, graded with a course file. Memory is "
        f"the sum of PSS over the process tree, sampled every {SAMPLE_SECONDS} s."
    )
    for name, size, repeats in (
        ("small class", sizes.small_class, sizes.long_repeats),
        ("large class", sizes.large_class, 1),
    ):
        once = partial(_whole_class, workspace, sample_class(workspace, size), size)
        yield Measurement(
            name, f"`grade class`, {size} students", once, repeats, size, method=method
        )


def messy(workspace: Workspace) -> Iterator[Measurement]:
    size, download = workspace.sizes.small_class, workspace.folder()
    script = CHECKOUT / "tools/messy_class.py"
    run([workspace.program("cardlab"), script, download, "--size", str(size)], download)
    scores: dict[tuple[str, ...], dict[str, float]] = {}

    def once(*options: str) -> RunCost:
        out = workspace.folder()
        cost = timed(lambda: grade_class(workspace, download, out, *options))
        scores[options] = totals(out)
        expect("Students graded", len(scores[options]), size)
        if not options:
            strict = scores["--strict",]
            gains = [total - strict[student] for student, total in scores[()].items()]
            expect(
                "Whether mending helped some, and harmed none", max(gains) > 0 <= min(gains), True
            )
        return cost

    method = (
        "The messy class is from `tools/messy_class.py`: nine styles, with up to six mistakes and "
        "two slips each, unfinished work, and a runaway in one submission of eight."
    )
    label = f"`grade class --strict`, {size} messy submissions"
    yield Measurement("messy, strict", label, partial(once, "--strict"), 1, size, method=method)
    yield Measurement("messy", "the same, with mending", once, 1, size)


def runaways(workspace: Workspace) -> Iterator[Measurement]:
    for name, (only, body) in RUNAWAYS.items():
        files = {
            # What the starter holds unchanged is provided, so no student's mistake is in it.
            path: text if text == _starter(path) else _with_body(text, only, body)
            for path, text in solutions().items()
        }
        once = _grading(workspace, files, correct=False)
        yield Measurement(name, f"`grade`, a runaway: {name}", once, 1)


@cache
def sample_class(workspace: Workspace, size: int) -> Path:
    """A download. The results of the latest run on it are in the folder `results` beside it."""
    download = workspace.folder({"course.toml": _COURSE}) / "class.zip"
    script = CHECKOUT / "grader/tests/sample_class.py"
    options = ["--size", str(size), "--kinds", "correct,faulty"]
    run([workspace.program("cardlab"), script, download, *options], download.parent)
    return download


def grade_class(workspace: Workspace, download: Path, out: Path, *options: str | Path) -> None:
    grade, jobs = workspace.program("cardlab", "grade"), f"--jobs={CORES}"
    run([grade, "class", download, "--out", "results", "--require-isolation", jobs, *options], out)


def totals(out: Path) -> dict[str, float]:
    """From grade_class, by ID. A student who was not graded is left out."""
    with (out / "results/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: float(row["total"]) for row in csv.DictReader(file) if row["total"]}


def _solved_handout(workspace: Workspace) -> Path:
    folder = workspace.folder()
    run([workspace.program("cardlab", "grade"), "handout", "--out", "cards.zip"], folder)
    shutil.unpack_archive(folder / "cards.zip", folder)
    shutil.copytree(CHECKOUT / "solutions", folder, dirs_exist_ok=True)
    return folder


def _short(
    workspace: Workspace, name: str, label: str, once: Callable[[], RunCost], method: str = ""
) -> Measurement:
    return Measurement(
        name, label, once, workspace.sizes.short_repeats, warm_up=once, method=method
    )


def _grading(workspace: Workspace, files: dict[str, str], correct: bool) -> Callable[[], RunCost]:
    grade, submission = workspace.program("cardlab", "grade"), workspace.zip(files | readme(1))

    def once() -> RunCost:
        out = workspace.folder()
        cost = timed(lambda: run([grade, submission, "--require-isolation", "--out", out], out))
        score = json.loads((out / "score.json").read_bytes())["score"]
        expect(f"Whether a score of {score} is full marks", score == FULL_MARKS, correct)
        return cost

    return once


def _whole_class(workspace: Workspace, download: Path, size: int) -> RunCost:
    out = download.parent
    shutil.rmtree(out / "results", ignore_errors=True)
    cost = timed_with_memory(lambda: grade_class(workspace, download, out, "--course=course.toml"))
    scores = list(totals(out).values())
    expect("Students graded", len(scores), size)
    expect(f"Students with full marks, of {size}", scores.count(FULL_MARKS), size // 2)
    return cost


def _starter(path: str) -> str:
    return (CHECKOUT / "starter" / path).read_text(encoding="utf-8")


def _with_body(source: str, only: str | None, body: str) -> str:
    tree = ast.parse(source)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    chosen = [function for function in functions if only in (None, function.name)]
    for function in chosen:
        function.body = ast.parse(body).body
    return ast.unparse(tree) if chosen else source
