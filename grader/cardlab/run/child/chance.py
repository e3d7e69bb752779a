"""Every usual source of randomness, and the clock, made repeatable. Pauses take no time."""

import datetime
import os
import random
import threading
import time
from typing import Any

_START = 1_700_000_000.0
_entropy = random.Random(0)
_seed = random.Random.seed
_real_sleep = time.sleep
_now = _START


class _DateTime(datetime.datetime):
    @classmethod
    def now(cls, tz: Any = None) -> "_DateTime":
        return cls.fromtimestamp(_time(), tz)


def install() -> None:
    os.urandom = random._urandom = _entropy.randbytes  # type: ignore[attr-defined]
    random.Random.seed = _seed_or_draw  # type: ignore[method-assign]
    random.seed = random._inst.seed
    time.sleep, time.time = _sleep, _time
    time.time_ns = lambda: int(_time() * 1e9)
    datetime.datetime = _DateTime  # type: ignore[misc]


def seed(value: int) -> None:
    global _now
    _entropy.seed(value)
    random.seed()
    _now = _START + value % 1_000_000 * 61  # the next seed has another second, and minute


def let_a_second_pass() -> None:
    """Two runs of a program that seeds itself from the clock should not meet the same second."""
    _sleep(1)


def _seed_or_draw(self: random.Random, a: Any = None, version: int = 2) -> None:
    _seed(self, _entropy.getrandbits(64) if a is None else a, version)


def _time() -> float:
    global _now
    _now += 0.001 + _entropy.random() / 1000
    return _now


def _sleep(seconds: Any, /) -> None:
    global _now
    if threading.current_thread() is threading.main_thread():
        _now += seconds
    else:
        _real_sleep(seconds)  # or a thread that ticks once a second would spin
