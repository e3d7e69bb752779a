"""Lays out recorded variables as rows. All the names of one list or object share a row."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cardlab.runtime.recording.record import Value
from cardlab.runtime.recording.wording import text_of

_MOST_PARTS_IN_ROWS = 12
_SEQUENCES = ("list", "tuple", "deque")


class Row(NamedTuple):
    names: tuple[str, ...]
    about: str  # What kind of thing the value is, and which other names it has.
    value: int  # Its position among the record's values.
    numbered: bool = False  # Whether the items have positions.
    changed: bool = False


def rows_of(
    values: Sequence[Value],
    variables: Mapping[str, int],
    before: Mapping[str, int] | None = None,
    callers: Sequence[tuple[str, Mapping[str, int]]] = (),
) -> list[Row]:
    """`before` is the same call's variables one step earlier. `callers` are the waiting calls."""
    earlier = dict(_every_name(values, variables if before is None else before))
    names_of: dict[object, list[str]] = {}
    positions = dict(_every_name(values, variables))
    for name, position in positions.items():
        value = values[position]
        names_of.setdefault(value.identity if _can_be_shared(value) else name, []).append(name)
    rows = []
    for names in names_of.values():
        names.sort(key=len)
        position = positions[names[0]]
        value = values[position]
        remarks = [_kind_of(value)]
        if len(names) > 1:
            remarks.append(f"{len(names)} names for one {value.text}")
        if _can_be_shared(value):
            remarks += [
                f"also `{name}` in {function}"
                for function, theirs in callers
                for name, other in theirs.items()
                # A name with another value here may be a global that has since been reassigned.
                if values[other].identity == value.identity
                and (name in names or name not in variables)
            ]
        changed = any(earlier.get(name) != positions[name] for name in names)
        about = " · ".join(filter(None, remarks))
        rows.append(Row(tuple(names), about, position, value.kind in _SEQUENCES, changed))
    return rows


def _every_name(
    values: Sequence[Value], variables: Mapping[str, int], opened: set[int] | None = None
) -> Iterator[tuple[str, int]]:
    """Each variable, followed by those of its parts that have rows, such as `self.deck`."""
    opened = set() if opened is None else opened
    for name, position in variables.items():
        yield name, position
        value = values[position]
        if _has_rows(values, value) and value.identity not in opened:
            if value.identity:
                opened.add(value.identity)
            form = "{}.{}" if value.kind == "object" else "{}[{}]"
            parts = {form.format(name, label): part for label, part in value.parts}
            yield from _every_name(values, parts, opened)


def _can_be_shared(value: Value) -> bool:
    """A picture, such as a card, keeps a row for each name, so that its rows stay in place."""
    return bool(value.identity) and not value.name


def _has_rows(values: Sequence[Value], value: Value) -> bool:
    """Whether each part of the value is shown in a row of its own."""
    is_whole = len(value.parts) == value.size  # The recorder keeps only some parts of a big value.
    if value.name or value.kind == "set" or not is_whole or value.size > _MOST_PARTS_IN_ROWS:
        return False
    holds_lists = (_can_be_shared(values[p]) and values[p].kind != "object" for _, p in value.parts)
    return value.kind == "object" or any(holds_lists)


def _kind_of(value: Value) -> str:
    if value.kind == "plain" or value.name:
        return ""
    if value.kind == "object":
        return f"{value.text} object"
    return f"{value.text} of {value.size}" if value.size else f"empty {value.text}"


def items_of(values: Sequence[Value], position: int) -> tuple[str, ...]:
    """The value as one text, or a text for each of its items."""
    value = values[position]
    if _has_rows(values, value):
        return ()
    if value.kind in ("plain", "object"):
        return (text_of(values, position, width=200),)
    if value.kind == "dict":
        items = [f"{label}: {text_of(values, part)}" for label, part in value.parts]
    else:
        items = [text_of(values, part) for _, part in value.parts]
    if value.size > len(items):
        items.append(f"and {value.size - len(items)} more")
    return tuple(items)
