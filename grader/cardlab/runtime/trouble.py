"""What went wrong in a student's code, as plain data that can leave the process."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Callable, NoReturn

STUDENT_MARK = "__student_file__"  # a global that only the student's modules have: the file's name
MAX_FRAMES = 20

Frame = tuple[str, int, str]  # file, line, function

_PATH_IN_BRACKETS = re.compile(r" \((unknown location|[^()]*[/\\][^()]*)\)$")
_MISSING_NAME = re.compile(r"(?:name|named|attribute|variable) '([\w.]+)'")


@dataclass(frozen=True)
class Trouble:
    """Why a call gave no value."""

    kind: str  # "exception", or why the code was stopped: "cpu", "output", "input" and so on
    frames: tuple[Frame, ...] = ()  # outermost first
    type: str = ""
    bases: tuple[str, ...] = ()  # the names of the exception's class and of those it derives from
    message: str = ""
    name: str = ""  # the name that was not found


# Each front end has its own way to stop code for good: ending the process, or raising again.
Stop = Callable[[Trouble], NoReturn]


class Stopped(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(f"the code was stopped ({trouble.kind}). {trouble.message}")
        self.trouble = trouble


def trouble_of(error: BaseException, files: Mapping[str, str]) -> Trouble:
    """`error` as data, with only the frames in `files`, which gives the name of each path."""
    if isinstance(error, Stopped):
        return error.trouble
    frames = [
        (files[frame.f_code.co_filename], line or 1, frame.f_code.co_name)
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_code.co_filename in files
    ]
    message = text_of_object(error)
    if isinstance(error, SyntaxError) and error.filename in files:
        frames.append((files[str(error.filename)], error.lineno or 1, "<module>"))
        message = error.msg
    if isinstance(error, ImportError):
        message = _PATH_IN_BRACKETS.sub("", message)
    return Trouble(
        kind="exception",
        frames=tuple(frames[-MAX_FRAMES:]),
        type=type(error).__name__,
        bases=tuple(kind.__name__ for kind in type(error).__mro__ if not _poses_as_built_in(kind)),
        message=message[:1000],
        name=missing_name(error),
    )


def _poses_as_built_in(kind: type) -> bool:
    """A student's own class named IndexError is not the one that a handout asks for."""
    return getattr(builtins, kind.__name__, kind) is not kind


def missing_name(error: BaseException) -> str:
    """The name that was not found, if that is what `error` is about."""
    if not isinstance(error, (NameError, AttributeError, ImportError)):
        return ""
    found = _MISSING_NAME.search(text_of_object(error))
    return found[1] if found else ""


def text_of_object(thing: object) -> str:
    """str(thing), or nothing if the student's own __str__ fails."""
    try:
        return str(thing)
    except BaseException:
        return ""


def student_frames(frame: FrameType | None) -> Iterator[FrameType]:
    """The frames of student code, from `frame` outwards."""
    if not frame:
        return
    for outer, _ in walk_stack(frame):
        if STUDENT_MARK in outer.f_globals:
            yield outer


def stopped_in(kind: str, frames: Iterable[FrameType], message: str = "") -> Trouble:
    """The trouble of code that is being stopped. `frames` come innermost first."""
    stack = [(_file_of(f), f.f_lineno or 1, f.f_code.co_name) for f in frames]
    return Trouble(kind, tuple(reversed(stack[:MAX_FRAMES])), message=message)


def _file_of(frame: FrameType) -> str:
    """Code that exec() or a dataclass has made shares a module's globals, but not its file."""
    path = frame.f_code.co_filename
    return str(frame.f_globals[STUDENT_MARK]) if path == frame.f_globals.get("__file__") else path
