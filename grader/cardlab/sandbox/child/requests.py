"""What the grader sends to a child. Both sides import this module.

Requests are written by marshal, which is quick but is safe only for a trusted writer. So replies,
which student code can forge, are JSON.
"""

import marshal
from collections.abc import Iterator
from functools import lru_cache
from marshal import loads  # Bound now, before student code can replace it.
from types import CodeType
from typing import IO, Any

_FORMAT = 4  # Every Python that can be a child reads it.
_HEADER = 4  # bytes, which hold the length of the request


def write(pipe: IO[bytes], request: object) -> None:
    body = marshal.dumps(request, _FORMAT)  # type: ignore[arg-type]
    pipe.write(len(body).to_bytes(_HEADER, "big") + body)
    pipe.flush()


def read_all(pipe: IO[bytes]) -> Iterator[Any]:
    while header := pipe.read(_HEADER):
        yield loads(pipe.read(int.from_bytes(header, "big")))


@lru_cache(maxsize=4096)
def precompiled(lines: str) -> str | bytes:
    """A hidden test's lines, compiled once for all the children that run on this same Python."""
    try:
        return marshal.dumps(compiled(lines))
    except (SyntaxError, ValueError):
        return lines  # The child reports the error.


@lru_cache(maxsize=4096)
def compiled(lines: str | bytes) -> list[CodeType]:
    """If the last line is an expression, it is compiled apart, so that it gives its value."""
    if isinstance(lines, bytes):
        return list(loads(lines))
    before, _, last = lines.rpartition("\n")
    try:
        expression = compile(last, "<test>", "eval", optimize=0)
    except SyntaxError:
        return [compile(lines, "<test>", "exec", optimize=0)]
    return [compile(before, "<test>", "exec", optimize=0), expression] if before else [expression]
