"""Values and exceptions of student code, in the plain form that release 0.1 gave them."""

from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict
from types import FrameType
from typing import Any

from cardlab.runtime import trouble
from cardlab.runtime.trouble import Frame, stopped_in, student_frames, trouble_of

__all__ = ["Frame", "error", "missing_name", "stack", "student_frames", "value"]


def value(thing: Any, describe: Callable[[Any], str | None] | None, depth: int = 0) -> Any:
    kind = type(thing)
    if thing is None or issubclass(kind, str | int | float):
        return thing
    if kind is dict and depth < 8:
        return {str(key): value(item, describe, depth + 1) for key, item in thing.items()}
    if kind in (list, tuple, deque) and depth < 8:
        return [value(item, describe, depth + 1) for item in thing]
    return {"object": describe and describe(thing) or f"an object of type {kind.__name__}"}


def error(raised: BaseException, files: Collection[str]) -> dict[str, Any]:
    found = trouble_of(raised, {file: file for file in files})
    return asdict(found) | {"bases": list(found.bases), "frames": list(found.frames)}


def missing_name(raised: BaseException) -> str:
    return trouble.missing_name(raised)


def stack(frames: Iterable[FrameType]) -> list[Frame]:
    return list(stopped_in("", frames).frames)
