"""Worker processes, any of which may die without stopping the others."""

import gc
import multiprocessing
import os
import pickle
import signal
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from pathlib import Path
from typing import IO, Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from cardlab.errors import GraderFault, UnusableInput
from cardlab.files import disk_is_full, try_lock

Job = TypeVar("Job")
Answer = TypeVar("Answer")

_JOB_SECONDS = 1800  # Student code meets its own limits long before this one.


@dataclass(frozen=True)
class LostJob:
    reason: str


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows cannot wait for more processes at once


class Pool(ExitStack):
    """Each process enters its own copy of `worker` once, and keeps it from job to job."""

    def __init__(self, worker: AbstractContextManager[Any], size: int) -> None:
        super().__init__()
        self._worker, self._size = worker, size
        self._processes: ProcessPool | None = None

    def map(
        self, function: Callable[[Any, Job], Answer], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, Answer | LostJob]]:
        """Yield (job, function(worker, job)) as jobs end. UnusableInput and a full disk raise."""
        waiting = {self._schedule(function, job): job for job in jobs}
        for future in futures.as_completed(waiting):
            try:
                answer = future.result()
            except (ProcessExpired, futures.TimeoutError, futures.BrokenExecutor):
                answer = LostJob("The process that was grading it died, or stopped answering.")
            yield waiting.pop(future), answer

    def _schedule(self, function: Callable[[Any, Job], Answer], job: Job) -> futures.Future[Any]:
        processes = self._running()
        # The first job starts the workers. They inherit the held signal, until `_start` runs.
        try:
            _hold_ctrl_c(True)
            return processes.schedule(_attempt, [function, job], timeout=_JOB_SECONDS)
        finally:
            _hold_ctrl_c(False)

    def _running(self) -> ProcessPool:
        # Pebble gives up when a process dies while there is no job to blame.
        if not (self._processes and self._processes.active):
            folder = self.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            self._processes = ProcessPool(
                self._size,
                initializer=_start,
                initargs=(
                    pickle.dumps(self._worker),
                    tempfile.gettempdir(),
                    Path(folder),
                    self._size,
                ),
                context=multiprocessing.get_context("spawn"),
            )
            self.callback(self._processes.join)
            self.callback(self._processes.stop)
        return self._processes


def _hold_ctrl_c(held: bool) -> None:
    if hasattr(signal, "pthread_sigmask"):
        resource_tracker.ensure_running()  # If it started later, it would release the signal.
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, {signal.SIGINT})


# The rest runs in the worker processes.

_pickled_worker = b""
_worker: Any = None
_opened = ExitStack()
_core_lock: IO[str]  # It stays open, to tell the other workers that this core is taken.


def _start(worker: bytes, temporary: str, core_locks: Path, size: int) -> None:
    global _pickled_worker, _core_lock
    _pickled_worker, tempfile.tempdir = worker, temporary
    gc.set_threshold(20_000)  # Grading makes little garbage, and searching for it is slow.
    # The parent handles Ctrl-C. Pebble's way of ignoring it would pass on to student programs.
    signal.signal(signal.SIGINT, lambda *_: None)
    _hold_ctrl_c(False)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    # A worker and its children take turns, which is quicker on one core than across two.
    if hasattr(os, "sched_getaffinity") and len(usable := os.sched_getaffinity(0)) == size:
        with suppress(OSError):
            for core in usable:
                _core_lock = (core_locks / str(core)).open("a")
                if try_lock(_core_lock):
                    os.sched_setaffinity(0, {core})
                    break


def _attempt(function: Callable[[Any, Any], object], job: object) -> object:
    global _worker
    try:
        if _worker is None:
            _worker = _opened.enter_context(pickle.loads(_pickled_worker))
        return function(_worker, job)
    except Exception as error:
        if isinstance(error, UnusableInput) or disk_is_full(error):
            raise
        _worker = None  # Whatever went wrong must not reach the next student.
        with suppress(Exception):
            _opened.close()
        if isinstance(error, GraderFault):
            return LostJob(f"The grader or its kit went wrong: {error}")
        return LostJob(f"The grader went wrong: {type(error).__name__}: {error}")


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
