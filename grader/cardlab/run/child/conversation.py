"""The child's side of the channel: one line of JSON in, one line of JSON out."""

import faulthandler
import json
import os
import platform
import threading
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NoReturn

from . import chance, compiling, confine, plain, stand_ins
from .console import Console
from .leftovers import Leftovers
from .loader import Loader
from .watch import Watch

_exit = os._exit
_encode = json.JSONEncoder(check_circular=False).encode
_decode = json.JSONDecoder().decode
_PYTHON = platform.python_version()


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
        for *_, code in compiling.unpacked(start["probes"]) if start["probes"] else ():
            exec(code, vars(self._probe))
        self._console = Console(self._stop)
        self._watch = Watch(self._stop, replies_fd, start["runaways"])
        self._leftovers = Leftovers()
        self._loader = Loader(start, self._console, self._watch, self._leftovers)
        stand_ins.install()
        chance.install()
        faulthandler.enable(replies_fd)
        self._leftovers.begin()
        self._reply({"isolation": isolation, "python": _PYTHON})

    def answer(self, request: dict[str, Any]) -> None:
        self._request_id, self._step = request["id"], 0
        self._watch.runaways = request["runaways"]
        if request["fresh"] is not None:
            if self._leftovers.found():
                self._stop("stale", [])
            self._loader.forget(request["variant"])
            self._console.renew()
            chance.seed(request["fresh"])
            self._scope = {"__name__": "__grader__", "probe": self._probe}
        for self._step, step in enumerate(request["steps"]):
            reply = self._take(step)
            if reply["error"]:
                break
        self._reply(reply)

    def _take(self, step: dict[str, Any]) -> dict[str, Any]:
        chance.let_a_second_pass()
        self._console.begin(step["inputs"])
        self._watch.begin(step["cpu"], step["fuse"])
        value = error = None
        try:
            value = plain.value(self._action(step)(), getattr(self._probe, "describe", None))
        except BaseException as raised:
            error = plain.error(self._loader.root_cause(raised), self._loader.files)
        if self._console.unanswered:
            error = {"kind": "input", "frames": self._console.unanswered}
        report = self._console.report()
        self._watch.end()
        return {"value": value, "error": error, **report}

    def _action(self, step: dict[str, Any]) -> Callable[[], object]:
        if step["op"] == "compile":
            return lambda: compiling.packed(*step["data"])
        if step["op"] == "collect":
            return lambda: self._own_tests.collect(step["data"])
        if step["op"] == "test":
            return lambda: self._own_tests.run(step["data"])
        self._scope["data"] = step["data"]
        return lambda: _evaluate(step["code"], self._scope)

    def _stop(self, kind: str, frames: list[plain.Frame]) -> NoReturn:
        """Report and end the process, which no `except:` in student code can prevent."""
        error = {"kind": kind, "frames": frames}
        self._reply({"error": error, "ended": True, **self._console.report(flush=False)})
        _exit(0)

    def _reply(self, reply: dict[str, Any]) -> None:
        line = _encode({"id": self._request_id, "step": self._step, **reply})
        with self._replying:
            self._replies.write(line.encode() + b"\n")
            self._replies.flush()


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
