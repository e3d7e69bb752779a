"""Stops a call that uses too much CPU time or waits for ever, and says where."""

import faulthandler
import signal
import sys
import threading
from time import monotonic, process_time, sleep, thread_time
from types import FrameType

from ...runtime.trouble import Stop, stopped_in, student_frames

_TICK, _QUICK_TICK = 0.02, 0.002  # seconds between looks; quick once something has run away
_MAX_IDLE, _MAX_IDLE_AGAIN = 3.0, 0.05
_setitimer = getattr(signal, "setitimer", None)


class Watch:
    def __init__(self, stop: Stop, replies_fd: int, runaways: list[tuple[str, str]]) -> None:
        self._stop = stop
        self._main = threading.get_ident()
        self._call: tuple[float, float] | None = None  # CPU time at its start, and its limit
        self.runaways = runaways  # functions that have run away before
        self._began = 0.0  # by the wall clock
        self._repeat_limit = 0.0  # the CPU time that one call of those may take
        if _setitimer:
            # One long operation, such as 9**9**9, keeps the thread below from running.
            # This handler needs no interpreter; the grader reads the stack that it writes.
            faulthandler.register(signal.SIGPROF, replies_fd)
        if runaways:
            sys.setswitchinterval(_QUICK_TICK / 2)
        threading.Thread(target=self._watch, daemon=True).start()

    def begin(self, cpu: float, repeat_limit: float) -> None:
        self._repeat_limit, self._began = repeat_limit, monotonic()
        self._call = (process_time(), cpu)
        if _setitimer:
            _setitimer(signal.ITIMER_PROF, cpu * 1.2 + 0.05, _TICK)

    def restart(self) -> None:
        """Give the call its whole time again. That is slow, so not if it has hardly used any."""
        if self._call and monotonic() - self._began > _QUICK_TICK:
            self.begin(self._call[1], self._repeat_limit)

    def end(self) -> float:
        """Stop watching, and give the CPU time that the call took."""
        call, self._call = self._call, None
        if _setitimer:
            _setitimer(signal.ITIMER_PROF, 0)
        return process_time() - call[0] if call else 0.0

    def _watch(self) -> None:
        first_seen: dict[FrameType, float] = {}
        last_place, last_time, idle = None, 0.0, 0.0
        while True:
            tick = _QUICK_TICK if self.runaways else _TICK
            sleep(tick)
            call, now = self._call, process_time()
            if not call:
                first_seen.clear()
                continue
            top = sys._current_frames()[self._main]
            frames = list(student_frames(top))
            theirs = now - thread_time()  # This thread's own time must not count as theirs.
            first_seen = {frame: first_seen.get(frame, theirs) for frame in frames}
            place = (call, top, top.f_lasti)
            idle = idle + tick if place == last_place and theirs - last_time < tick / 2 else 0
            last_place, last_time = place, theirs

            started, limit = call
            known = [frame for frame in frames if self._has_run_away(frame)]
            if idle > (_MAX_IDLE_AGAIN if known else _MAX_IDLE):
                self._stop(stopped_in("wall-clock", frames))
            if now - started > limit:
                # The culprit is the innermost call that lasted, not the one that it was making.
                lasting = [frame for frame in frames if theirs - first_seen[frame] > limit / 2]
                self._stop(stopped_in("cpu", lasting or frames))
            for frame in known:
                if theirs - first_seen[frame] > self._repeat_limit:
                    self._stop(stopped_in("cpu", frames[frames.index(frame) :]))

    def _has_run_away(self, frame: FrameType) -> bool:
        return (frame.f_code.co_filename, frame.f_code.co_name) in self.runaways
