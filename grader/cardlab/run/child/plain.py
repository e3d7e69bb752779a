"""Values and exceptions of student code, as plain data."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any

Frame = tuple[str, int, str]  # file, line, function

_MAX_ITEMS = 20_000
_MAX_TEXT = 1_000_000
_MAX_DEPTH = 8
_PATH_IN_BRACKETS = re.compile(r" \((unknown location|[^()]*[/\\][^()]*)\)$")


def value(thing: Any, describe: Callable[[Any], str | None] | None, depth: int = 0) -> Any:
    """Built-in values stay themselves. Any other object becomes {"object": its description}."""
    kind = type(thing)
    if thing is None or kind is bool:
        return thing
    if issubclass(kind, str):
        return str.__str__(thing)[:_MAX_TEXT]
    if issubclass(kind, int) and int.bit_length(thing) < 256:
        return int.__int__(thing)
    if kind is float and thing - thing == 0:
        return thing
    if kind in (list, tuple, deque, dict) and depth < _MAX_DEPTH and len(thing) <= _MAX_ITEMS:
        if kind is list and set(map(type, thing)) == {str}:
            return thing[:]
        if kind is dict:
            return {str(key): value(item, describe, depth + 1) for key, item in thing.items()}
        return [value(item, describe, depth + 1) for item in thing]
    return {"object": describe and describe(thing) or f"an object of type {kind.__name__}"}


def error(raised: BaseException, files: Collection[str]) -> dict[str, Any]:
    found = _located(walk_tb(raised.__traceback__), files)
    try:
        message = str(raised)
    except BaseException:
        message = ""
    if isinstance(raised, SyntaxError) and raised.filename in files:
        found.append((str(raised.filename), raised.lineno or 1, "<module>"))
        message = raised.msg
    if isinstance(raised, ImportError):
        message = _PATH_IN_BRACKETS.sub("", message)
    kinds = [kind.__name__ for kind in type(raised).__mro__ if kind.__module__ == "builtins"]
    return {
        "kind": "exception",
        "type": type(raised).__name__,
        "bases": kinds,
        "message": message[:1000],
        "name": missing_name(raised),
        "frames": found[-20:],
    }


def missing_name(raised: BaseException) -> str:
    """The name that was not found, if that is what `raised` is about."""
    if isinstance(raised, ImportError) and not isinstance(raised, ModuleNotFoundError):
        match = re.match(r"cannot import name '(\w+)'", str(raised.msg))
        return match[1] if match else ""
    if isinstance(raised, NameError | AttributeError | ImportError):
        return str(raised.name or "")
    return ""


def student_frames(frame: FrameType | None) -> Iterator[FrameType]:
    """The frames of student code from `frame` outwards."""
    for outer, _ in walk_stack(frame) if frame else ():
        if "__student_file__" in outer.f_globals:
            yield outer


def stack(frames: Iterable[FrameType]) -> list[Frame]:
    """Frames given innermost first, in the order of a traceback."""
    return [(f.f_code.co_filename, f.f_lineno or 1, f.f_code.co_name) for f in frames][:20][::-1]


def _located(frames: Iterable[tuple[FrameType, int]], files: Collection[str]) -> list[Frame]:
    return [
        (frame.f_code.co_filename, line or 1, frame.f_code.co_name)
        for frame, line in frames
        if frame.f_code.co_filename in files
    ]
