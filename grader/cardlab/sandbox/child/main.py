"""Entry points: one child on standard input and output, or a server that forks children."""

import gc
import os
import socket
import traceback
from importlib import import_module

from .conversation import converse

# Imported once here, so that no child pays for them.
_POPULAR = ("bisect", "copy", "dataclasses", "secrets", "typing", "unittest")


def main(mode: str, *libraries: str) -> None:
    if mode == "forks":
        _serve_forks(socket.socket(fileno=os.dup(0)), libraries)
    else:
        converse(os.dup(0), os.dup(1), libraries)


def _serve_forks(control: socket.socket, libraries: tuple[str, ...]) -> None:
    """Fork on request. Nothing from a submission passes through this process."""
    from . import confine

    confine.prepare(libraries)
    confine.with_libraries(libraries, lambda: import_module(".own_tests", __package__).warm_up())
    for name in _POPULAR:
        import_module(name)
    gc.freeze()  # Otherwise each child's collector would touch, and so copy, every page.
    while True:
        message, pipes, _, _ = socket.recv_fds(control, 16, 2)
        if not message:
            return
        if not pipes:
            # A child is reaped only now, so the grader can never signal a reused process id.
            os.waitpid(int(message), 0)
            continue
        pid = os.fork()
        if not pid:
            try:
                control.close()
                converse(pipes[0], pipes[1], libraries)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(0)
        for pipe in pipes:
            os.close(pipe)
        control.send(b"%16d" % pid)
