"""Finds out how steps stand, by running their public tests in another process."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from .course import ROOT, Level, Problem, Step

DONE = "done"
NOT_STARTED = "not started"
WAITING = "waiting for another step"
WRONG = "not right yet"
UNCHECKED = "not checked, because of an earlier problem"

PATIENCE = 20  # seconds without news, for whatever the guard inside cannot stop
_NEVER_ENDED = [
    "Your code never finished, or it ended Python itself, so the check was stopped.",
    "Look for an endless loop, for something that waits, and for a bare `except:` in a loop.",
]


@dataclass
class Result:
    level: Level
    step: Step
    state: str = UNCHECKED
    lines: list = field(default_factory=list)
    notes: list = field(default_factory=list)  # shown with this step's details
    warnings: list = field(default_factory=list)  # always shown
    ran: set = field(default_factory=set)


def check(steps, root=ROOT):
    """A Result for each (level, step), on the files in `root`."""
    results = {f"{lv.name}/{lv.steps.index(step)}": Result(lv, step) for lv, step in steps}
    waiting = list(results)
    while waiting:
        news, finished = _run_worker(waiting, root)
        for item in news:
            result = results[item["step"]]
            result.notes += [text for label, text in item.get("said", []) if label == "note"]
            result.warnings += [text for label, text in item.get("said", []) if label == "warning"]
            result.ran.add(item.get("ran"))
            if "state" in item and result.state == UNCHECKED:
                result.state, result.lines = item["state"], item["lines"]
        for result in results.values():
            if result.state == UNCHECKED and result.ran >= set(result.step.tests):
                result.state = DONE
        if finished:
            break
        culprit = results[news[-1]["step"]]
        culprit.state, culprit.lines = WRONG, _NEVER_ENDED
        others = [name for name in waiting if results[name].level is not culprit.level]
        waiting = [name for name in others if results[name].state == UNCHECKED]
    return list(results.values())


@contextmanager
def scratch_folder():
    folder = tempfile.mkdtemp()
    try:
        yield Path(folder).resolve()
    finally:  # on Windows, a process that was just stopped may still hold a file
        shutil.rmtree(folder, ignore_errors=True)


def _run_worker(steps, root):
    """What the worker reported, and whether it reached its end."""
    settings = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    settings.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTHONIOENCODING="utf-8:backslashreplace")
    settings.pop("PYTHONOPTIMIZE", None)  # it would turn every assert off
    settings.pop("PYTHONSAFEPATH", None)
    with scratch_folder() as scratch:
        log, output = scratch / "log", scratch / "output"
        log.touch()
        with output.open("wb") as sink:
            worker = subprocess.Popen(
                [sys.executable, "-m", "checker.worker", str(log), *steps],
                cwd=root,
                env=settings,
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
            )
            try:
                _wait(worker, log)
            finally:
                worker.kill()
                worker.wait()
        news = [json.loads(line) for line in log.read_text("ascii").split("\n")[:-1]]
        finished = news[-1:] == [{"finished": True}]
        if len(news) == finished:
            said = output.read_text("utf-8", "replace").strip()[-600:]
            raise Problem(f"pytest could not start. Show this to your instructor:\n\n{said}")
    return (news[:-1] if finished else news), finished


def _wait(worker, log):
    size, last_news = 0, time.monotonic()
    # Starting pytest for the first time can take a slow laptop much longer than any test.
    while worker.poll() is None and time.monotonic() - last_news < PATIENCE * (1 if size else 6):
        time.sleep(0.01)
        if log.stat().st_size != size:
            size, last_news = log.stat().st_size, time.monotonic()
