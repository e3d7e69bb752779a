"""Replacing attributes of library modules for a while."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

Replacement = tuple[object, str, object]  # the owner, the attribute's name, its new value


@contextmanager
def replaced(replacements: Iterable[Replacement]) -> Iterator[None]:
    """Like unittest.mock.patch.object, which takes longer to import than a level takes to check."""
    originals = []
    try:
        for owner, name, value in replacements:
            originals.append((owner, name, getattr(owner, name, None)))
            setattr(owner, name, value)
        yield
    finally:
        for owner, name, value in reversed(originals):
            setattr(owner, name, value)
