"""Runs the checks in a process of their own, which check.py can end if the student's code hangs."""

from __future__ import annotations

import atexit
import gc
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardlab.checker.course import CannotCheck, CourseFolder, Step
from cardlab.checker.results import DONE, UNCHECKED, WRONG, FailedCheck, StepResult
from cardlab.runtime.explain import explain
from cardlab.runtime.program import Program
from cardlab.runtime.trouble import Trouble

PATIENCE = 20  # the worker is ended after this many seconds without a result
_START = f"import sys; sys.path[0] = sys.argv[1]; from {__name__} import serve; serve()"
_FINISHED = "finished"


def check_apart(course: CourseFolder, steps: Sequence[Step]) -> list[StepResult]:
    """Runs checks.check in a worker. If the worker hangs or dies, another does the next level."""
    results = [StepResult(step) for step in steps]
    waiting = list(steps)
    while waiting:
        news = _run_worker(course, waiting)
        for result in (item for item in news if isinstance(item, StepResult)):
            results[steps.index(result.step)] = result
        if isinstance(news[-1], CannotCheck):
            raise news[-1]
        if news[-1] == _FINISHED:
            break
        culprit, silence = news[-1], explain(Trouble("silence"), Program({}))
        if culprit.state == DONE:  # the step passed, and then its file hung when run as a program
            culprit.warnings.append(silence.message)
        else:
            culprit.state, culprit.failed = WRONG, FailedCheck(silence)
        unchecked = [result.step for result in results if result.state == UNCHECKED]
        waiting = [s for s in waiting if s in unchecked and s.level != culprit.step.level]
    return results


def serve() -> None:
    """Runs in the worker. Reads the file `request`, and adds each result to the file `news`."""
    gc.set_threshold(50_000)  # Most of what it makes is kept, so searching for garbage is wasted.
    atexit.register(gc.freeze)
    from cardlab.checker.checks import check  # here, so that check.py itself never waits for pytest

    with Path("news").open("ab", buffering=0) as news:
        try:
            course, steps = pickle.loads(Path("request").read_bytes())
            check(course, steps, lambda result: pickle.dump(result, news), every_run=False)
            pickle.dump(_FINISHED, news)
        except CannotCheck as problem:
            pickle.dump(problem, news)


def _run_worker(course: CourseFolder, steps: Sequence[Step]) -> list[Any]:
    folder = Path(tempfile.mkdtemp(prefix="check-"))
    settings = dict(os.environ, TMPDIR=str(folder))
    settings.pop("PYTHONOPTIMIZE", None)  # this setting would turn every assert off
    settings.pop("PYTHONSAFEPATH", None)
    try:
        (folder / "request").write_bytes(pickle.dumps((course, steps)))
        (folder / "news").touch()
        with (folder / "output").open("wb") as output:
            worker = subprocess.Popen(
                [sys.executable, "-c", _START, str(Path(__file__).resolve().parents[3])],
                cwd=folder,
                env=settings,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
            try:
                _wait(worker, folder / "news")
            finally:
                worker.kill()
                worker.wait()
        if news := list(_unpickled(folder / "news")):
            return news
        said = (folder / "output").read_text("utf-8", "replace").strip()[-600:]
        raise CannotCheck(f"pytest could not start. Show this to your instructor:\n\n{said}")
    finally:  # on Windows, a process that was just stopped may still hold a file
        shutil.rmtree(folder, ignore_errors=True)


def _wait(worker: subprocess.Popen[bytes], news: Path) -> None:
    size, last_news = 0, time.monotonic()
    # Starting pytest for the first time can take a slow laptop much longer than any test.
    while worker.poll() is None and time.monotonic() - last_news < PATIENCE * (1 if size else 6):
        time.sleep(0.01)
        if news.stat().st_size != size:
            size, last_news = news.stat().st_size, time.monotonic()


def _unpickled(path: Path) -> Iterator[Any]:
    with path.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(file)
