"""The child's side of the channel: one line of JSON in, one line of JSON out."""

import faulthandler
import json
import os
import platform
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterable
from dataclasses import astuple
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NoReturn

from ...runtime import chance, stand_ins
from ...runtime.console import Console
from ...runtime.mending.suspects import find_suspects
from ...runtime.program import Program
from ...runtime.replacing import Replacement
from ...runtime.trouble import Trouble
from . import confine, values
from .kit_importer import KitImporter, packed, unpacked
from .leftovers import Leftovers
from .watch import Watch

_exit, _real_sleep = os._exit, time.sleep
_encode = json.JSONEncoder(check_circular=False, default=vars).encode
_decode = json.JSONDecoder().decode
_PYTHON = platform.python_version()
_MAX_CRASHES = 5


def converse(requests_fd: int, replies_fd: int, libraries: tuple[str, ...]) -> None:
    with open(requests_fd, "rb") as requests:  # noqa: PTH123
        child = _Child(_decode(requests.readline().decode()), replies_fd, libraries)
        for line in requests:
            child.answer(_decode(line.decode()))
    _exit(0)


class _Child:
    def __init__(self, start: dict[str, Any], replies_fd: int, libraries: tuple[str, ...]) -> None:
        self._replies = open(replies_fd, "wb")  # noqa: PTH123, SIM115
        self._replying = threading.Lock()
        self._request_id, self._step = "", 0
        self._was_slow = False
        self._scope: dict[str, Any] = {}
        if start["own_tests"]:
            load = lambda: import_module(".own_tests", __package__).warm_up()  # noqa: E731
            self._own_tests = confine.with_libraries(libraries, load)
        scratch = Path(start["scratch"])
        isolation = confine.confine(scratch, libraries)
        for name, content in start["data"].items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(content.encode("latin-1"))

        self._probe = ModuleType("probe")
        for *_, code in unpacked(start["probes"]) if start["probes"] else ():
            exec(code, vars(self._probe))
        self._console = Console(self._stop)
        self._watch = Watch(self._stop, replies_fd, start["runaways"])
        self._leftovers = Leftovers()
        self._importer = KitImporter(start, self._console, self._watch, self._leftovers)
        _replace([*self._importer.replacements(), *stand_ins.replacements()])
        _replace([*chance.replacements(), (time, "sleep", _sleep)])
        self._renew_console()
        warnings.simplefilter("ignore")
        faulthandler.enable(replies_fd)
        self._leftovers.begin()
        self._reply({"isolation": isolation, "python": _PYTHON})

    def answer(self, request: dict[str, Any]) -> None:
        self._request_id, self._step = request["id"], 0
        self._watch.runaways = request["runaways"]
        if request["fresh"] is not None:
            if self._leftovers.found():
                self._stop(Trouble("stale"))
            self._importer.start_afresh(request["variant"])
            self._renew_console()
            chance.seed(request["fresh"])
            self._scope = {"__name__": "__grader__", "probe": self._probe}
        for self._step, step in enumerate(request["steps"]):
            reply = self._take(step)
            if reply["error"]:
                break
        crashes = list(self._importer.crashes)[:_MAX_CRASHES]
        self._importer.crashes.clear()
        self._reply(reply | {"crashes": crashes})

    def _take(self, step: dict[str, Any]) -> dict[str, Any]:
        # Two runs of a program that seeds itself from the clock should not meet the same second.
        chance.let_time_pass(1)
        self._console.begin(step["inputs"])
        self._watch.begin(step["cpu"] + step["overtime"], step["repeat_limit"])
        value = trouble = None
        try:
            value = values.plain(self._action(step)(), getattr(self._probe, "describe", None))
        except BaseException as error:
            trouble = self._importer.trouble(error)
        self._console.flush()
        seconds = self._watch.end()
        if step["overtime"] and seconds > step["cpu"] - step["overtime"]:
            self._was_slow = True
            if seconds > step["cpu"]:
                self._stop(Trouble("cpu"))
        trouble = self._console.unanswered or trouble
        return {"value": value, "error": trouble, "screens": self._console.screens()}

    def _action(self, step: dict[str, Any]) -> Callable[[], object]:
        if step["op"] == "compile":
            return lambda: packed(*step["data"])
        if step["op"] == "suspects":
            program, room = step["data"]
            return lambda: list(map(astuple, find_suspects(Program(**program), room)))
        if step["op"] == "collect":
            return lambda: self._own_tests.collect(step["data"])
        if step["op"] == "test":
            return lambda: self._own_tests.run(step["data"])
        self._scope["data"] = step["data"]
        return lambda: _evaluate(step["code"], self._scope)

    def _renew_console(self) -> None:
        self._console.renew()
        _replace(self._console.replacements())
        _replace([(sys, "__stdout__", sys.stdout)])

    def _stop(self, trouble: Trouble) -> NoReturn:
        """Report and end the process, which no `except:` in student code can prevent."""
        self._reply({"error": trouble, "ended": True, "screens": self._console.screens()})
        _exit(0)

    def _reply(self, reply: dict[str, Any]) -> None:
        line = _encode(
            {"id": self._request_id, "step": self._step, "slow": self._was_slow, **reply}
        )
        with self._replying:
            self._replies.write(line.encode() + b"\n")
            self._replies.flush()


def _replace(replacements: Iterable[Replacement]) -> None:
    for owner, name, value in replacements:
        setattr(owner, name, value)


def _sleep(seconds: float, /) -> None:
    if threading.current_thread() is threading.main_thread():
        chance.let_time_pass(seconds)
    else:
        _real_sleep(seconds)  # or a thread that ticks once a second would spin


def _evaluate(code: str, scope: dict[str, Any]) -> object:
    """Run the lines, and give the value of the last, as Python's prompt would."""
    return [eval(part, scope) for part in _compiled(code)][-1]


@cache
def _compiled(code: str) -> list[CodeType]:
    before, _, last = code.rpartition("\n")
    try:
        expression = compile(last, "<test>", "eval")
    except SyntaxError:
        return [compile(code, "<test>", "exec")]
    return [compile(before, "<test>", "exec"), expression] if before else [expression]
