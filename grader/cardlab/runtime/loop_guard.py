"""Stops an endless loop from inside the process, on any system and in a browser.

Every loop in the student's code is rewritten to call the guard each time round. The guard times one
call into their code, so a test or a notebook cell may make as many calls as it likes.
"""

from __future__ import annotations

import ast
import sys
from time import monotonic, process_time
from types import FrameType
from typing import NoReturn

from .trouble import Stopped, Trouble, stopped_in, student_frames

GUARD_NAME = "__loop_guard__"
# Seconds of computing, which neither a busy machine nor a debugger's breakpoint uses up.
LIMIT = 3.0
_LIMIT_AGAIN = LIMIT / 10  # for a function that has been stopped before
_SECONDS_BETWEEN_LOOKS = 0.02


def guard_loops(tree: ast.Module) -> ast.Module:
    for node in list(ast.walk(tree)):
        if isinstance(node, (ast.For, ast.While)):
            node.body.insert(0, ast.copy_location(ast.Expr(_call_at(node)), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _call_at(node.iter))
    return tree


def _call_at(node: ast.AST) -> ast.Call:
    name = ast.copy_location(ast.Name(GUARD_NAME, ast.Load()), node)
    return ast.copy_location(ast.Call(name, [], []), node)


class LoopGuard:
    def __init__(self) -> None:
        self._next_look = 0.0
        self._running_since: dict[FrameType, float] = {}
        self._stopping: tuple[FrameType, Trouble] | None = None  # a call, and why it must end
        self.endless: set[tuple[str, str]] = set()  # file and function; not waited for twice

    def tick(self) -> bool:
        if self._stopping or monotonic() >= self._next_look:
            self._look()
        return True  # as the condition of a comprehension

    def stop(self, trouble: Trouble) -> NoReturn:
        """Raise now, and again in every loop until this call has ended, whatever it catches."""
        if frames := _frames_of_this_call():
            self._stopping = frames[-1], trouble
        raise Stopped(trouble)

    def _look(self) -> None:
        frames, now = _frames_of_this_call(), process_time()
        if self._stopping and self._stopping[0] in frames:
            raise Stopped(self._stopping[1])
        self._stopping, self._next_look = None, monotonic() + _SECONDS_BETWEEN_LOOKS
        self._running_since = {frame: self._running_since.get(frame, now) for frame in frames}
        for frame, since in self._running_since.items():
            limit = _LIMIT_AGAIN if _function_of(frame) in self.endless else LIMIT
            if now - since > limit:
                # The culprit is the innermost call that has lasted, not one that it is making.
                lasting = [f for f in frames if now - self._running_since[f] > limit / 2]
                self.endless.add(_function_of(lasting[0]))
                self.stop(stopped_in("cpu", lasting))


def _frames_of_this_call() -> list[FrameType]:
    """Innermost first. A top-level statement that runs during an import is a call of its own."""
    frames = []
    for frame in student_frames(sys._getframe()):
        frames.append(frame)
        if frame.f_code.co_name == "<module>":
            break
    return frames


def _function_of(frame: FrameType) -> tuple[str, str]:
    return frame.f_code.co_filename, frame.f_code.co_name
