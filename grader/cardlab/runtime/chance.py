"""Every usual source of randomness, and the clock, made repeatable."""

from __future__ import annotations

import datetime
import os
import random
import time
from typing import Any

from .replacing import Replacement

_START = 1_700_000_000.0
_entropy = random.Random(0)
_seed = random.Random.seed
_now, _tick = _START, 0.001


class _DateTime(datetime.datetime):
    @classmethod
    def now(cls, tz: Any = None) -> _DateTime:
        return cls.fromtimestamp(_time(), tz)


def replacements() -> list[Replacement]:
    return [
        (os, "urandom", _entropy.randbytes),
        (random, "_urandom", _entropy.randbytes),
        (random.Random, "seed", _seed_or_draw),
        (random, "seed", _seed_or_draw.__get__(random._inst)),
        (time, "time", _time),
        (time, "time_ns", lambda: int(_time() * 1e9)),
        (datetime, "datetime", _DateTime),
    ]


def seed(value: int, tick: float = 0.001) -> None:
    """Start again from `value`. Each look at the clock finds it at least `tick` seconds later."""
    global _now, _tick
    _entropy.seed(value)
    _seed_or_draw(random._inst)
    _now = _START + value % 1_000_000 * 61  # the next seed has another second, and minute
    _tick = tick


def let_time_pass(seconds: float) -> None:
    """A pause that moves the clock and takes no time."""
    global _now
    _now += seconds


def _seed_or_draw(self: random.Random, a: Any = None, version: int = 2) -> None:
    _seed(self, _entropy.getrandbits(64) if a is None else a, version)


def _time() -> float:
    let_time_pass(_tick + _entropy.random() / 1000)
    return _now
