"""Keeps a test from waiting for ever: on an endless loop, on input() or on a pause.

It uses a thread and no signals, so that it works the same on Windows.
"""

import builtins
import ctypes
import os
import re
import subprocess
import sys
import threading
import traceback
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from time import process_time, sleep

from .course import ROOT

# Seconds of computing, which neither a busy machine nor a debugger's breakpoint uses up.
LIMIT = 3
_LIMIT_AGAIN = LIMIT / 10  # for one call of a function that has been stopped before
_TICK = 0.02
_MAX_REFUSALS = 20
_WINDOW_COMMAND = re.compile(r"\b(cls|clear|color|chcp|title|mode|reset|tput)\b")


class Stopped(BaseException):
    """Not an Exception, so that `except Exception` in a loop cannot swallow it."""


class EndlessLoop(Stopped):
    def __str__(self):
        return "This ran for too long and was stopped. It is probably an endless loop."


class StrayInput(Stopped):
    pass


class Guard:
    def __init__(self):
        self._deadline = None
        self._refusals = []
        self._thread = ctypes.c_ulong(threading.get_ident())

    def install(self, patch):
        patch.setattr(builtins, "input", self._input)
        patch.setattr("time.sleep", lambda seconds: None)
        patch.setattr(os, "system", lambda command: 0)
        patch.setattr(os, "get_terminal_size", lambda fd=1: os.terminal_size((80, 24)))
        done = subprocess.CompletedProcess([], 0, "", "")
        for name, result in (("run", done), ("call", 0)):
            patch.setattr(subprocess, name, _sparing_the_window(getattr(subprocess, name), result))
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def watching(self):
        outer = self._deadline, self._refusals
        self._deadline, self._refusals = process_time() + LIMIT, []
        try:
            yield
        except Stopped:
            if not self._refusals:
                raise
        finally:
            refusals, self._refusals = self._refusals, outer[1]
            self._deadline = outer[0] and process_time() + LIMIT
        if refusals:  # even if a bare `except:` swallowed it
            raise refusals[0]

    def refuse(self, message):
        """Stop code that asks for an answer which nobody will give."""
        error = StrayInput(message)
        if len(self._refusals) < _MAX_REFUSALS:
            self._refusals.append(error)
        elif self._deadline:
            self._deadline = min(self._deadline, process_time())
        raise error

    def _input(self, prompt=""):
        self.refuse("This calls input(), but nobody is there to answer when your work is checked.")

    def _watch(self):
        began, looping = {}, set()
        while True:
            sleep(_TICK)
            deadline, now = self._deadline, process_time()
            began = {frame: began.get(frame, now) for frame in self._student_frames()}
            ages = [(_function(frame), now - start) for frame, start in began.items()]
            again = any(name in looping and age > _LIMIT_AGAIN for name, age in ages)
            if not deadline or not began or (now < deadline and not again):
                continue
            if not again:  # the innermost call that has lasted is the one that loops
                looping.update([name for name, age in ages if age > LIMIT / 2][:1])
            if now > deadline + LIMIT:
                print(f"\n{EndlessLoop()} Look for a bare `except:`.", file=sys.__stderr__)
                os._exit(1)
            if deadline == self._deadline:  # again and again, in case it is caught
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    self._thread, ctypes.py_object(EndlessLoop)
                )

    def _student_frames(self):
        """Innermost first."""
        stack = traceback.walk_stack(sys._current_frames()[self._thread.value])
        return [frame for frame, _ in stack if _is_in_an_assignment(frame.f_code.co_filename)]


@cache
def _is_in_an_assignment(file):
    folder = Path(file).parent
    return folder.parent == ROOT and folder.name != "checker"


def _function(frame):
    """The same for a function whose file has been imported afresh."""
    return frame.f_code.co_filename, frame.f_code.co_name, frame.f_code.co_firstlineno


def _sparing_the_window(start, result):
    def start_unless_clearing(args, *more, **options):
        return result if _WINDOW_COMMAND.search(str(args)) else start(args, *more, **options)

    return start_unless_clearing
