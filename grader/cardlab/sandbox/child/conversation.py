"""The child's side of the channel: it answers each request with one line of JSON."""

import faulthandler
import json
import os
import platform
import sys
import threading
import time
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from ...runtime import chance, stand_ins
from ...runtime.console import Console
from ...runtime.mending.suspects import find_suspects
from ...runtime.program import Program
from ...runtime.replacing import Replacement
from ...runtime.trouble import Trouble
from . import confine, parts, requests, typed, values
from .kit_importer import KitImporter, packed, unpacked
from .leftovers import Leftovers
from .recording import Recording
from .watch import Watch

_exit, _real_sleep = os._exit, time.sleep
_encode = json.JSONEncoder(check_circular=False, default=vars).encode
_decode = json.JSONDecoder().decode
_PYTHON = platform.python_version()
_MAX_CRASHES = 5
_RUNS = ("run", "record")

Code = str | bytes  # a hidden test's lines, which the grader may have compiled


def converse(requests_fd: int, replies_fd: int, libraries: tuple[str, ...]) -> None:
    with open(requests_fd, "rb") as pipe:  # noqa: PTH123
        incoming = requests.read_all(pipe)
        child = _Child(next(incoming), replies_fd, libraries)
        for request in incoming:
            child.answer(*request)
    _exit(0)


class _Child:
    def __init__(self, start: dict[str, Any], replies_fd: int, libraries: tuple[str, ...]) -> None:
        self._replies = open(replies_fd, "wb")  # noqa: PTH123, SIM115
        self._replying = threading.Lock()
        self._request_id, self._step = "", 0
        self._was_slow = False
        self._scope: dict[str, Any] = {}
        self._keeps_types = start["keeps_types"]
        if start["variants"] or start["suite"]:
            load = lambda: import_module(".own_tests", __package__).warm_up()  # noqa: E731
            self._own_tests = confine.with_libraries(libraries, load)
        if start["suite"]:
            from . import ordinary  # It needs pytest, which most children do without.
        scratch = Path(start["scratch"])
        isolation = confine.confine(scratch, libraries)
        _write_files(start["data"])

        self._probe = ModuleType("probe")
        if start["probes"]:
            for *_, code in unpacked(start["probes"]):
                exec(code, vars(self._probe))
        self._console = Console(self._stop)
        self._watch = Watch(self._stop, replies_fd, start["runaways"])
        self._leftovers = Leftovers()
        self._recording = Recording(start, self._console, self._leftovers)
        self._importer = KitImporter(start, self._console, self._watch, self._leftovers)
        _replace([*self._importer.replacements(), *stand_ins.replacements()])
        _replace([*chance.replacements(), (time, "sleep", _sleep)])
        self._renew_console()
        warnings.simplefilter("ignore")
        self._suite = None
        if start["suite"]:
            self._suite = ordinary.OrdinarySuite(start["suite"], self._importer, self._stop)
            _replace(self._suite.replacements())
        faulthandler.enable(replies_fd)
        self._leftovers.begin()
        self._reply({"isolation": isolation, "python": _PYTHON})

    def answer(
        self,
        request_id: str,
        runaways: list[tuple[str, str]],
        fresh: tuple[int, int | None] | None,
        steps: list[Any],
    ) -> None:
        self._request_id, self._step, self._was_slow = request_id, 0, False
        self._watch.runaways = runaways
        self._importer.reached.clear()
        if fresh:
            self._start_afresh(*fresh)
        for self._step, step in enumerate(steps):
            value, trouble = self._take(*step)
            if trouble:
                break
        reply = {**value, "error": trouble, "screens": self._console.screens()}
        if crashes := self._importer.crashes:
            reply["crashes"] = list(crashes)[:_MAX_CRASHES]
            crashes.clear()
        self._reply(reply)

    def _start_afresh(self, seed: int, variant: int | None) -> None:
        if self._leftovers.found():
            self._stop(Trouble("stale"))
        self._importer.start_afresh(variant)
        self._renew_console()
        chance.seed(seed)
        self._scope = {"__name__": "__grader__", "probe": self._probe, "suite": self._suite}

    def _take(
        self, op: str, code: Code, data: str | None, inputs: list[str], limits: list[float]
    ) -> tuple[dict[str, object], Trouble | None]:
        cpu, overtime, repeat_limit = limits
        given = data and _decode(data)
        if op in _RUNS and self._keeps_types:
            given = typed.unpack(given)
        # Two runs of a program that seeds itself from the clock should not meet the same second.
        chance.let_time_pass(1)
        self._console.begin(inputs)
        self._watch.begin(cpu + overtime, repeat_limit)
        value, trouble = {}, None
        try:
            value = self._as_sent(op, self._act(op, code, given))
        except BaseException as error:
            trouble = self._importer.trouble(error)
        self._console.flush()
        seconds = self._watch.end()
        if trouble and "MemoryError" in trouble.bases:
            self._leftovers.note_a_change()  # What is freed may be of no use to the next test.
        elif overtime and seconds > cpu - overtime:
            self._was_slow = True
            if seconds > cpu:
                self._stop(Trouble("cpu"))
        return value, self._console.unanswered or trouble

    def _act(self, op: str, code: Code, data: Any) -> object:
        if op == "compile":
            return packed(*data)
        if op == "fingerprints":
            return parts.fingerprints(*data)
        if op == "suspects":
            program, room = data
            return list(map(astuple, find_suspects(Program(**program), room)))
        if op == "collect":
            return self._own_tests.collect(data)
        if op == "test":
            return self._own_tests.run(data)
        if op == "prepare to record":
            self._recording.prepare(**data)
            return None
        if op == "questions":
            return self._recording.questions(**data)
        if op == "confirm":
            return self._recording.confirmed(**data)
        if op == "findings":
            return self._recording.findings(*data)
        if op == "record":
            with self._recording.recorded():
                return self._run(code, data)
        return self._run(code, data)

    def _run(self, code: Code, data: Any) -> object:
        self._scope["data"] = data
        for part in requests.compiled(code):
            value = eval(part, self._scope)
        return value

    def _as_sent(self, op: str, value: object) -> dict[str, object]:
        """The fields of a reply that hold the value. A version 1 kit needs both forms."""
        describe = getattr(self._probe, "describe", lambda thing: None)
        fields = {}
        if op in _RUNS:
            fields["typed"] = typed.pack(value, describe)
        if op not in _RUNS or not self._keeps_types:
            fields["value"] = values.plain(value, describe)
        return fields

    def _renew_console(self) -> None:
        self._console.renew()
        _replace(self._console.replacements())
        _replace([(sys, "__stdout__", sys.stdout)])

    def _stop(self, trouble: Trouble) -> NoReturn:
        """Report and end the process, which no `except:` in student code can prevent."""
        self._reply({"error": trouble, "ended": True, "screens": self._console.screens()})
        _exit(0)

    def _reply(self, reply: dict[str, Any]) -> None:
        reply |= {"id": self._request_id, "step": self._step, "slow": self._was_slow}
        line = _encode(reply | {"reached": list(self._importer.reached)})
        with self._replying:
            self._replies.write(line.encode() + b"\n")
            self._replies.flush()


def _write_files(files: Mapping[str, bytes]) -> None:
    for folder in {name.rpartition("/")[0] for name in files}:
        Path(folder).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        with open(name, "wb") as file:  # noqa: PTH123 (a Path is slow, and this is in every child)
            file.write(content)


def _replace(replacements: Iterable[Replacement]) -> None:
    for owner, name, value in replacements:
        setattr(owner, name, value)


def _sleep(seconds: float, /) -> None:
    if threading.current_thread() is threading.main_thread():
        chance.let_time_pass(seconds)
    else:
        _real_sleep(seconds)  # Otherwise a thread that ticks once a second would spin.
