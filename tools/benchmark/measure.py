"""Running commands, and taking their time and memory."""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Container, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

CORES = 2
SAMPLE_SECONDS = 0.2

Command = Sequence[str | Path]


class Broken(Exception):
    """A tool failed or gave a wrong score, so its time means nothing."""


@dataclass(frozen=True)
class Reading:
    seconds: float
    megabytes: float = 0
    sampler_seconds: float = 0  # of CPU, spent on measuring the memory


@dataclass
class Trial:
    name: str
    label: str
    once: Callable[[], Reading]  # raises Broken unless the result is right
    repeats: int
    students: int = 1
    warm_up: Callable[[], object] | None = None
    method: str = ""
    readings: list[Reading] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return statistics.median(reading.seconds for reading in self.readings)

    @property
    def each(self) -> float:
        return self.seconds / self.students

    @property
    def megabytes(self) -> float:
        return statistics.median(reading.megabytes for reading in self.readings)


def interleave(trials: Sequence[Trial]) -> None:
    """Spread each trial's repeats over the whole run, so that a slow spell falls on all alike."""
    for trial in trials:
        if trial.warm_up:
            say(f"warming up: {trial.label}")
            trial.warm_up()
    turns = [((n + 0.5) / trial.repeats, trial) for trial in trials for n in range(trial.repeats)]
    for _, trial in sorted(turns, key=lambda turn: turn[0]):
        trial.readings.append(trial.once())
        say(f"{trial.readings[-1].seconds:7.2f} s  {trial.label}")


def run(command: Command, folder: Path, statuses: Container[int] = (0,), **variables: str) -> str:
    """Run a program of some environment as if that were activated, and return what it prints."""
    own = ("PYTHON", "PYTEST", "JUPYTER", "IPYTHON", "CHECK50", "CARDLAB")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    inherited["PATH"] = f"{Path(command[0]).parent}:{os.environ['PATH']}"
    # Files, since the end of a pipe would wait for any process that outlives the command.
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as errors:
        status = subprocess.call(
            command,
            cwd=folder,
            env=inherited | variables,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=errors,
        )
        out.seek(0)
        errors.seek(0)
        if status not in statuses:
            said = (out.read() + errors.read())[-2000:]
            raise Broken(f"`{shlex.join(map(str, command))}` ended with status {status}:\n{said}")
        return out.read()


def timed(action: Callable[[], object]) -> Reading:
    start = time.perf_counter()
    action()
    return Reading(time.perf_counter() - start)


def weighed(action: Callable[[], object]) -> Reading:
    """Like timed, with the peak of the memory of every process that `action` starts."""
    peak, start = 0, time.thread_time()
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(timed, action)
        while not wait([running], SAMPLE_SECONDS).done:
            peak = max(peak, sum(map(_bytes_held, _descendants(os.getpid()))))
    seconds = running.result().seconds
    if not peak:
        raise Broken("No process's memory could be read from /proc.")
    return Reading(seconds, peak / 1e6, time.thread_time() - start)


def expect(what: str, found: object, right: object) -> None:
    if found != right:
        raise Broken(f"{what}: expected {right}, found {found}.")


def say(progress: str) -> None:
    print(progress, file=sys.stderr)


def _descendants(pid: int) -> Iterator[int]:
    with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):
                for child in map(int, (thread / "children").read_text().split()):
                    yield child
                    yield from _descendants(child)


def _bytes_held(pid: int) -> int:
    """PSS, which counts a shared page once in the sum; or RSS, never smaller, if that is hidden."""
    for file, key in ("smaps_rollup", "Pss:"), ("status", "VmRSS:"):
        with suppress(OSError, ValueError):
            words = Path(f"/proc/{pid}/{file}").read_text().split()
            return int(words[words.index(key) + 1]) * 1024
    return 0
