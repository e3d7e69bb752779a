"""Gives the checks more time on a slow or busy computer.

The loop guard counts seconds of computing, but a browser has only the time of day to offer. Without
this, a correct program on a slow Chromebook would be told to look for an endless loop.
"""

from __future__ import annotations

from contextlib import AbstractContextManager
from time import monotonic

from cardlab.runtime import loop_guard
from cardlab.runtime.replacing import replaced

_USUAL_SECONDS = 0.03  # How long the sum in _slowness() takes on a modest computer.
_MOST_SLOWNESS = 5  # The guard must still act before page/python.ts gives up on the worker.


def at_this_computers_pace() -> AbstractContextManager[object]:
    slowness = _slowness()
    return replaced([(loop_guard, "process_time", lambda: monotonic() / slowness)])


def _slowness() -> float:
    start = monotonic()
    sum(len(str(number % 100)) for number in range(80_000))
    return min(max((monotonic() - start) / _USUAL_SECONDS, 1), _MOST_SLOWNESS)
