"""Worker processes, any of which may die without stopping the others."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any, TypeVar

from cardlab.classroom.store import disk_is_full
from cardlab.errors import GraderFault, UnusableInput

Job = TypeVar("Job")
Answer = TypeVar("Answer")

_PATIENCE = 1800  # seconds for one job; student code meets its own limits long before
_GRACE = 2  # seconds for a worker to tidy up once it is not wanted


@dataclass(frozen=True)
class Failure:
    reason: str


class Pool:
    """Each worker enters its own copy of `desk` once, and keeps it from job to job.

    The standard pools give up, or hang, when a worker dies, and cannot say whose job it had.
    """

    def __init__(self, desk: AbstractContextManager[Any], size: int) -> None:
        self._desk, self._size = desk, size
        self._workers: list[_Worker] = []

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.pipe.close()
        for worker in self._workers:
            worker.stop()

    def map(
        self, function: Callable[[Any, Job], Answer], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, Answer | Failure]]:
        """Each job with function(desk, job), as they end. UnusableInput and a full disk raise."""
        waiting = list(jobs)[::-1]
        busy: dict[_Worker, Job] = {}
        ended: list[tuple[Job, Any]] = []
        while waiting or busy or ended:
            while waiting and len(busy) < self._size:
                worker = next((w for w in self._workers if w not in busy), None) or self._hire()
                busy[worker] = waiting.pop()
                worker.begin(function, busy[worker])
            yield from ended  # only now, so that no worker idles while the caller writes
            if busy:
                wait([worker.pipe for worker in busy], timeout=1)
            ended = [(busy.pop(w), self._collect(w)) for w in list(busy) if w.has_ended()]

    def _hire(self) -> "_Worker":
        self._workers.append(_Worker(self._desk, self._free_core()))
        return self._workers[-1]

    def _free_core(self) -> int | None:
        """A worker and its children take turns, which is quicker on one core than across two."""
        cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
        if len(cores) != self._size:
            return None  # the system can choose better than we can
        return min(cores - {worker.core for worker in self._workers})

    def _collect(self, worker: "_Worker") -> Any:
        answer = worker.answer()
        if isinstance(answer, Exception):
            raise answer
        if isinstance(answer, Failure):  # whatever went wrong must not reach the next student
            self._workers.remove(worker)
            worker.stop()
        return answer


class _Worker:
    def __init__(self, desk: AbstractContextManager[Any], core: int | None) -> None:
        self.core = core
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, core))
        self._process.start()
        theirs.close()
        self._deadline = 0.0
        self._send(desk)  # not as an argument, with which start() could wait for a dead process

    def begin(self, function: object, job: object) -> None:
        self._deadline = time.monotonic() + _PATIENCE
        self._send((function, job))

    def _send(self, message: object) -> None:
        with suppress(OSError):  # it has died, which answer() will say
            self.pipe.send(message)

    def has_ended(self) -> bool:
        overdue = time.monotonic() > self._deadline
        return overdue or not self._process.is_alive() or bool(wait([self.pipe], timeout=0))

    def answer(self) -> Any:
        with suppress(EOFError, OSError):
            if self.pipe.poll():
                return self.pipe.recv()
        return Failure("The process that was grading it died, or stopped answering.")

    def stop(self) -> None:
        self.pipe.close()
        self._process.join(_GRACE)
        _kill_group(self._process.pid)
        self._process.kill()
        self._process.join()


def _serve(pipe: Any, core: int | None) -> None:
    if core is not None:
        with suppress(OSError):
            os.sched_setaffinity(0, {core})
    if hasattr(os, "setsid"):
        os.setsid()  # Ctrl-C is the parent's business, and a group can be ended as one
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError, KeyboardInterrupt), pipe.recv() as desk:
        while True:
            function, job = pipe.recv()
            pipe.send(_attempt(function, desk, job))


def _attempt(function: Callable[[Any, Any], object], desk: object, job: object) -> object:
    try:
        return function(desk, job)
    except UnusableInput as error:
        return error
    except GraderFault as error:
        return Failure(f"The grader or its kit went wrong: {error}")
    except Exception as error:
        if disk_is_full(error):
            return error
        return Failure(f"The grader went wrong: {type(error).__name__}: {error}")


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        time.sleep(_GRACE)
        _kill_group(os.getpid())
        os._exit(1)


def _kill_group(leader: int | None) -> None:
    if leader and hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
