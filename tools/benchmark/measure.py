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


class InvalidRun(Exception):
    """A tool failed or gave a wrong score, so its time means nothing."""


@dataclass(frozen=True)
class RunCost:
    seconds: float
    megabytes: float = 0
    sampler_seconds: float = 0  # of CPU, spent on measuring the memory


@dataclass
class Measurement:
    name: str
    label: str
    once: Callable[[], RunCost]  # raises InvalidRun unless the result is right
    repeats: int
    students: int = 1
    warm_up: Callable[[], object] | None = None
    method: str = ""
    costs: list[RunCost] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return statistics.median(cost.seconds for cost in self.costs)

    @property
    def each(self) -> float:
        return self.seconds / self.students

    @property
    def megabytes(self) -> float:
        return statistics.median(cost.megabytes for cost in self.costs)


def interleave(measurements: Sequence[Measurement]) -> None:
    """Spread each measurement's repeats over the whole run, so that a slow spell hits all."""
    for measurement in measurements:
        if measurement.warm_up:
            say(f"warming up: {measurement.label}")
            measurement.warm_up()
    turns = [
        ((n + 0.5) / measurement.repeats, measurement)
        for measurement in measurements
        for n in range(measurement.repeats)
    ]
    for _, measurement in sorted(turns, key=lambda turn: turn[0]):
        measurement.costs.append(measurement.once())
        say(f"{measurement.costs[-1].seconds:7.2f} s  {measurement.label}")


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
            raise InvalidRun(
                f"`{shlex.join(map(str, command))}` ended with status {status}:\n{said}"
            )
        return out.read()


def timed(action: Callable[[], object]) -> RunCost:
    start = time.perf_counter()
    action()
    return RunCost(time.perf_counter() - start)


def timed_with_memory(action: Callable[[], object]) -> RunCost:
    """Like timed, with the peak of the memory of every process that `action` starts."""
    peak, start = 0, time.thread_time()
    others = set(_descendants(os.getpid()))  # such as the browser that holds the workbench
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(timed, action)
        while not wait([running], SAMPLE_SECONDS).done:
            peak = max(peak, sum(map(_bytes_held, _descendants(os.getpid(), others))))
    seconds = running.result().seconds
    if not peak:
        raise InvalidRun("No process's memory could be read from /proc.")
    return RunCost(seconds, peak / 1e6, time.thread_time() - start)


def expect(what: str, found: object, right: object) -> None:
    if found != right:
        raise InvalidRun(f"{what}: expected {right}, found {found}.")


def say(progress: str) -> None:
    print(progress, file=sys.stderr)


def _descendants(pid: int, skipped: Container[int] = ()) -> Iterator[int]:
    with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):
                for child in map(int, (thread / "children").read_text().split()):
                    if child not in skipped:
                        yield child
                        yield from _descendants(child)


def _bytes_held(pid: int) -> int:
    """PSS, which counts a shared page once in the sum; or RSS, never smaller, if that is hidden."""
    for file, key in ("smaps_rollup", "Pss:"), ("status", "VmRSS:"):
        with suppress(OSError, ValueError):
            words = Path(f"/proc/{pid}/{file}").read_text().split()
            return int(words[words.index(key) + 1]) * 1024
    return 0
