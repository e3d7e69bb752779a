"""Values as bare JSON, in which a tuple is a list and every key is text.

The grader's own requests are answered in this form, and so are the tests of a version 1 kit.
"""

from collections import deque
from collections.abc import Callable
from math import isfinite
from typing import Any

_MAX_ITEMS = 20_000
_MAX_TEXT = 1_000_000
_MAX_DEPTH = 8


def plain(thing: Any, describe: Callable[[Any], str | None] | None, depth: int = 0) -> Any:
    """Built-in values stay themselves. Any other object becomes {"object": its description}."""
    kind = type(thing)
    if thing is None or kind is bool:
        return thing
    if issubclass(kind, str):
        return str.__str__(thing)[:_MAX_TEXT]
    if issubclass(kind, int) and int.bit_length(thing) < 256:
        return int.__int__(thing)
    if kind is float and isfinite(thing):
        return thing
    if kind in (list, tuple, deque, dict) and depth < _MAX_DEPTH and len(thing) <= _MAX_ITEMS:
        if kind is list and set(map(type, thing)) == {str}:
            return thing[:]
        if kind is dict:
            return {str(key): plain(item, describe, depth + 1) for key, item in thing.items()}
        return [plain(item, describe, depth + 1) for item in thing]
    description = describe(thing) if describe else None
    return {"object": description or f"an object of type {kind.__name__}"}
