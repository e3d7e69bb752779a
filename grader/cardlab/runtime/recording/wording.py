"""Writes recorded values as short text."""

from __future__ import annotations

from collections.abc import Sequence

from ..pictures import Pictures
from .record import Value

SIGNS = {
    "__eq__": "==",
    "__ne__": "!=",
    "__lt__": "<",
    "__le__": "<=",
    "__gt__": ">",
    "__ge__": ">=",
}
_BRACKETS = {"list": "[]", "tuple": "()", "set": "{}", "dict": "{}", "deque": "[]"}
_FULL_NAMES = Pictures()


def text_of(
    values: Sequence[Value], position: int, pictures: Pictures = _FULL_NAMES, width: int = 60
) -> str:
    """The value in about `width` characters. `pictures` abbreviates the names of what it draws."""
    value = values[position]
    if value.name:
        return pictures.abbreviated(value.name)
    if value.kind == "plain":
        return value.text if len(value.text) <= width else f"{value.text[: width - 3]}..."

    def part_text(label: str, part: int) -> str:
        text = text_of(values, part, pictures, max(width - 15, 20))
        return {"object": f"{label}={text}", "dict": f"{label}: {text}"}.get(value.kind, text)

    texts: list[str] = []
    for part in value.parts:
        texts.append(part_text(*part))
        if len(", ".join(texts)) > width and not (value.kind == "object" and len(texts) < 4):
            break
    if len(texts) < value.size:
        # The end of a long list is where many changes happen.
        is_whole = len(value.parts) == value.size and value.kind != "object"
        last = [part_text(*value.parts[-1])] if is_whole else []
        texts = texts[: max(1, len(texts) - 4)]
        left_out = value.size - len(texts) - len(last)
        texts += [f"...{left_out} more", *last] if left_out else last
    inside = ", ".join(texts)
    if value.kind == "object":
        return f"{value.text}({inside})"
    if value.kind == "set" and not inside:
        return "set()"
    if value.kind == "tuple" and value.size == 1:
        inside += ","
    brackets = _BRACKETS[value.kind]
    text = f"{brackets[0]}{inside}{brackets[1]}"
    return text if value.text == value.kind else f"{value.text}({text})"
