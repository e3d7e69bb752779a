"""The staff's work on a graded class: finding copies, marking by hand and merging the marks."""

import csv
import json
import shutil
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from measure import InvalidRun, Measurement, RunCost, expect, run, timed, timed_with_memory
from own import grade_class, sample_class
from workspace import Workspace

METHOD = (
    "The staff's rows follow the large class's results: it is run again with `--similar`, shared "
    "among three markers, and written up after one of them has saved. The class has only nine "
    "styles, so nearly every student gets side-by-side views. The marker's page is driven in "
    "headless Chromium, and a key's time lasts until the next frame."
)


def staff(workspace: Workspace) -> Iterator[Measurement]:
    """Each measurement is run once, as it builds on the large class and on the one before."""
    size = workspace.sizes.large_class
    download, share = sample_class(workspace, size), size // 3
    out = download.parent
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium or not find_spec("playwright"):
        raise InvalidRun(
            "This needs chromium, and Playwright: python3 run.py python tools/benchmark"
        )
    grade = workspace.program("cardlab", "grade")
    page_seconds: dict[str, float] = {}

    def similar() -> RunCost:
        cost = timed_with_memory(lambda: grade_class(workspace, download, out, "--similar"))
        pairs = _rows(out / "results/similar.csv")
        expect("The closest pair stands out", float(pairs[0]["score"]) > 0.9, True)
        return cost

    def opening() -> RunCost:
        run([grade, "review", "results", "--markers", "one", "two", "three"], out)
        script = Path(__file__).with_name("mark_in_browser.py")
        printed = run([sys.executable, script, chromium, "results/review"], out)
        page_seconds.update(json.loads(printed))
        return RunCost(page_seconds["opening"])

    def merging() -> RunCost:
        cost = timed(lambda: run([grade, "review", "results"], out))
        finals = [row for row in _rows(out / "results/grades.csv") if row["final"]]
        style = [round(float(row["final"]) - float(row["total"])) for row in finals]
        expect("The marks for style", style, [8] * share)
        return cost

    def quiz() -> RunCost:
        cost = timed(lambda: run([grade, "quiz", "results"], out))
        sheets = json.loads((out / "results/quiz/key.json").read_bytes())["students"]
        full = sum(len(questions) == 5 for questions in sheets.values())
        expect("95% of the class has a full sheet", full >= 0.95 * size, True)
        return cost

    def rerun() -> RunCost:
        return timed(lambda: grade_class(workspace, download, out))

    for name, label, once in (
        ("similar", f"the class of {size} again, with `--similar`", similar),
        ("opening", f"opening a marker's page with {share} students", opening),
        ("key", "its slowest key, while marking them all", lambda: RunCost(page_seconds["key"])),
        ("merging", "writing up after that marker's file: `grade review results`", merging),
        ("rerun", "`grade class` on the download again, with nothing new", rerun),
        ("quiz", "a sheet of questions for each student: `grade quiz results`", quiz),
    ):
        yield Measurement(name, label, once, 1, method=METHOD)


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
