"""Keeps a notebook going when a student's code loops, asks for input, sleeps or prints too much."""

import ast
import contextlib
import io
import os
import sys
import time
from unittest import mock

STUDENT_MARK = "__loop_watch__"  # a global that only the student's modules have
MOST_CHARACTERS = 6000  # of printed text, for one cell
ENDING_CHARACTERS = 300
SECONDS_BETWEEN_LOOKS = 0.05
MOST_LOOKS = 40


# Not Exceptions, so that a student's `except Exception` lets them through.
class EndlessLoop(BaseException):
    """One call of the student's code was still looping after two seconds."""


class AskedForInput(BaseException):
    """The student's code called input(), and nobody is there to type."""


def is_students(frame):
    return STUDENT_MARK in frame.f_globals


def outermost_call(frame):
    """The frame through which the student's code was entered, or None if it is not running."""
    found = None
    while frame is not None:
        if is_students(frame):
            found = frame
            if frame.f_code.co_name == "<module>":
                break
        frame = frame.f_back
    return found


class LoopWatch:
    """Called each time one of the student's loops goes round.

    It times one call, not one cell, so an experiment may play as many games as it likes. Unlike
    a signal or a timer thread, it works on every system and a bare `except:` cannot outlast it.
    """

    def __init__(self):
        self.call = None
        self.looks = 0
        self.next_look = 0
        self.reason = None

    def __call__(self):
        if self.reason is None and time.monotonic() < self.next_look:
            return
        self.next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
        call = outermost_call(sys._getframe())
        if call is not self.call:
            self.call, self.looks, self.reason = call, 0, None
        self.looks += 1
        if self.reason is not None or self.looks > MOST_LOOKS:
            self.stop(self.reason or EndlessLoop())

    def stop(self, reason):
        """Raise `reason` now, and again in every loop until the present call has ended."""
        self.call, self.reason = outermost_call(sys._getframe()), reason
        raise reason


loop_watch = LoopWatch()


def watch_loops(tree):
    """Make every loop in a parsed file begin its body by calling the watch."""
    for node in ast.walk(tree):
        if isinstance(node, (ast.For, ast.While)):
            call = ast.Expr(ast.Call(ast.Name(STUDENT_MARK, ast.Load()), [], []))
            for part in ast.walk(call):
                part.lineno = part.end_lineno = node.lineno
                part.col_offset = part.end_col_offset = node.col_offset
            node.body.insert(0, call)
    return tree


class Dropped(io.TextIOBase):
    def write(self, text):
        return len(text)

    def reconfigure(self, **settings):
        """Programs call this to print suit symbols on Windows. A notebook has no need of it."""


class Shortened(Dropped):
    """Passes on the beginning of what is printed and, when it is closed, the last few lines."""

    def __init__(self, stream):
        self.stream = stream
        self.room = MOST_CHARACTERS
        self.ending = ""

    def write(self, text):
        shown = text[: self.room]
        self.stream.write(shown)
        self.room -= len(shown)
        self.ending = (self.ending + text[len(shown) :])[-ENDING_CHARACTERS:]
        return len(text)

    def flush(self):
        self.stream.flush()

    def close(self):
        if len(self.ending) == ENDING_CHARACTERS:
            self.stream.write(" …\n(Much more was printed. Here is the end of it.)\n… ")
        self.stream.write(self.ending)
        self.ending = ""


def quietly():
    """Inside `with quietly():`, whatever is printed is dropped."""
    return contextlib.redirect_stdout(Dropped())


def nobody_types(prompt=""):
    loop_watch.stop(AskedForInput())


def skipped_for_students(function):
    def stand_in(*arguments):
        return 0 if is_students(sys._getframe(1)) else function(*arguments)

    return stand_in


@contextlib.contextmanager
def guarded():
    with contextlib.ExitStack() as stack:
        printed = stack.enter_context(Shortened(sys.stdout))
        stack.enter_context(contextlib.redirect_stdout(printed))
        stack.enter_context(mock.patch("builtins.input", nobody_types))
        stack.enter_context(mock.patch("time.sleep", skipped_for_students(time.sleep)))
        stack.enter_context(mock.patch("os.system", skipped_for_students(os.system)))
        yield
