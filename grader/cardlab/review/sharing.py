"""Sharing a class out among its markers."""

import re
import secrets
from collections.abc import Sequence

from cardlab.errors import UnusableInput
from cardlab.review.groups import is_same_group
from cardlab.review.saved import VERSION, SavedMarks, Shares
from cardlab.stage.names import is_portable


def new_shares() -> Shares:
    name = secrets.token_hex(8)
    return {"version": VERSION, "review": name, "markers": {}, "overlap": 0, "hide_names": False}


def share_out(
    shares: Shares, markers: Sequence[str], keys: Sequence[str], marks: SavedMarks
) -> Shares:
    """Even shares, moving as few students as possible, and nobody who has been marked."""
    before = shares["markers"]
    # A known marker keeps their spelling, because their saved work is under it.
    spellings = {marker.casefold(): marker for marker in [*reversed(markers), *before]}
    markers = list(dict.fromkeys(spellings[marker.casefold()] for marker in markers))
    # A marker may have work that is not saved yet, so only a change of markers moves a student.
    most = len(keys) if set(markers) == set(before) else -(-len(keys) // len(markers))
    waiting = dict.fromkeys(keys)
    after: dict[str, list[str]] = {}
    for marker in markers:
        # A group that has gained or lost a member has a new key, but keeps its marker.
        earlier = before.get(marker, [])
        held = [
            *dict.fromkeys(key for old in earlier for key in waiting if is_same_group(key, old))
        ]
        marked = [key for key in held if marker in marks.get(key, {})]
        kept = {*marked, *[key for key in held if key not in marked][: max(most - len(marked), 0)]}
        after[marker] = [key for key in held if key in kept]
        for key in kept:
            del waiting[key]
    for key in waiting:
        min(after.values(), key=len).append(key)
    return {**shares, "markers": after}


def students_of(marker: str, shares: Shares, marks: SavedMarks) -> set[str]:
    """The marker's share, the overlap with the marker before, and anyone they have marked."""
    markers = list(shares["markers"])
    overlap = shares["markers"][markers[markers.index(marker) - 1]][: shares["overlap"]]
    return {*shares["markers"][marker], *overlap, *(key for key in marks if marker in marks[key])}


def marker_names(typed: Sequence[str]) -> list[str]:
    """Each name is also the name of a file."""
    names = [name.strip() for word in typed for name in word.split(",") if name.strip()]
    for name in names:
        if not re.fullmatch(r"\w[\w .'@-]{0,39}", name) or not is_portable(f"{name}.html"):
            raise UnusableInput(f"{name!r} cannot name a marker; use up to 40 letters and digits.")
    return names
