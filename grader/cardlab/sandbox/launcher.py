"""Starts and ends child processes, and kills any that outstays its time or its scratch space."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any

from cardlab.errors import UnusableInput
from cardlab.sandbox import scratch

# Loads the package under another name, so that student code cannot `import cardlab`.
_BOOT = """
import gc, importlib, sys, types
gc.set_threshold(20_000)
del sys.path[0]
package = sys.modules["_grader"] = types.ModuleType("_grader")
package.__path__ = [sys.argv[1]]
if sys.version_info < (3, 10): sys.exit("it is older than Python 3.10")
importlib.import_module("_grader.sandbox.child.main").main(*sys.argv[2:])
"""
_INHERITED = ("CARDLAB_DISABLE", "LD_LIBRARY_PATH", "SYSTEMROOT")
_PATROL_SECONDS = 0.1


@dataclass(eq=False)
class Child:
    requests: IO[bytes]
    replies: IO[bytes]
    scratch: Path
    kill: Callable[[], None]
    reap: Callable[[], object]
    deadline: float | None = None  # by time.monotonic(), while a request is open
    killed_for: str | None = None
    given_entries: int = 0  # the files and folders that we put in its scratch folder


class Launcher:
    """Forks children from a warm server on Linux. Elsewhere each is a new interpreter."""

    def __init__(self, python: str | None) -> None:
        self._python = (shutil.which(python) or python) if python else sys.executable
        self.is_our_python = not python
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._children: set[Child] = set()
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._server = None
        if sys.platform == "linux" and "fork" not in os.environ.get("CARDLAB_DISABLE", ""):
            self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self._server = self._popen("forks", stdin=theirs, stdout=subprocess.DEVNULL)
        threading.Thread(target=self._patrol, daemon=True).start()

    def start(self, data_files: Collection[str] = ()) -> Child:
        child = self._fork() if self._server else self._spawn()
        child.given_entries = sum(file.count("/") + 1 for file in data_files)
        with self._lock:
            self._children.add(child)
        return child

    def end(self, child: Child) -> None:
        with self._lock:
            self._children.discard(child)
        with suppress(OSError):
            child.kill()
        with suppress(OSError):
            child.reap()
        for pipe in (child.requests, child.replies):
            with suppress(OSError):
                pipe.close()
        with suppress(OSError):
            scratch.erase(child.scratch)

    def last_words(self) -> str:
        """The last line that a child or the server wrote before any student code ran."""
        self._errors.seek(0)
        lines = self._errors.read().decode(errors="replace").strip().splitlines()
        return lines[-1] if lines else "it ended without a word"

    def close(self) -> None:
        """End every child, and the server. Closing twice does no harm."""
        self._closed.set()
        for child in list(self._children):
            self.end(child)
        if self._server:
            self._control.close()
            self._server.kill()
            self._server.wait()
        self._errors.close()

    def _fork(self) -> Child:
        their_requests, requests = os.pipe()
        replies, their_replies = os.pipe()
        pipes = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        try:
            socket.send_fds(self._control, [b"fork"], [their_requests, their_replies])
            pid = int(self._control.recv(16))
        except ValueError as error:
            raise BrokenPipeError from error
        finally:
            os.close(their_requests)
            os.close(their_replies)

        def reap() -> None:
            self._control.send(b"%d" % pid)
            while pipes[1].read(65536):  # the pipe closes when the process has gone
                pass

        return Child(*pipes, _new_scratch(), lambda: os.kill(pid, signal.SIGKILL), reap)

    def _spawn(self) -> Child:
        process = self._popen("one", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdin and process.stdout
        return Child(process.stdin, process.stdout, _new_scratch(), process.kill, process.wait)

    def _popen(self, mode: str, **streams: Any) -> "subprocess.Popen[bytes]":
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        environment.update(PYTHONHASHSEED="0", PYTHONUTF8="1", MALLOC_ARENA_MAX="1")
        specs = map(find_spec, ("pytest", "pluggy", "iniconfig", "packaging", "pygments"))
        libraries = {str(Path(spec.origin).parents[1]) for spec in specs if spec and spec.origin}
        package = str(Path(__file__).parents[1])
        command = [self._python, "-S", "-s", "-c", _BOOT, package, mode, *sorted(libraries)]
        try:
            return subprocess.Popen(
                command, env=environment, stderr=self._errors, start_new_session=True, **streams
            )
        except OSError as error:
            raise UnusableInput(
                f"{self._python} cannot be started ({error.strerror}); "
                "give --python the path of Python 3.10 or later."
            ) from error

    def _patrol(self) -> None:
        while not self._closed.wait(_PATROL_SECONDS):
            with self._lock:
                for child in self._children:
                    deadline = child.deadline
                    if deadline is None or child.killed_for:
                        continue
                    if time.monotonic() > deadline:
                        child.killed_for = "wall-clock"
                    elif scratch.is_overfull(child.scratch, child.given_entries):
                        child.killed_for = "scratch"
                    if child.killed_for:
                        with suppress(OSError):
                            child.kill()


def _new_scratch() -> Path:
    return Path(tempfile.mkdtemp(prefix="cardlab-")).resolve()
