"""Writes recorded values for a question: whole, or not at all."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..pictures import Pictures
from ..recording.record import Value

_BRACKETS = {"list": "[{}]", "tuple": "({})", "set": "{{{}}}", "dict": "{{{}}}"}
_FORMS = (
    (r"-?\d{1,5}(\.\d\d?)?", "a number"),
    (r"'[ -&(-\[\]-~]{2,24}'", "a string"),
    (r"\[[^\\]{1,28}\]", "a list"),
    (r"\([^\\]{1,28}\)", "a tuple"),
    (r"(?!True|False|None)[\w.]{1,20}", "one value"),
)


class CannotAsk(Exception):
    """A reader could not work out the answer from what a sheet can show."""


class Values:
    def __init__(self, values: Sequence[Value], pictures: Pictures) -> None:
        self._values, self._pictures = values, pictures

    def __getitem__(self, position: int) -> Value:
        return self._values[position]

    def text(self, position: int, in_full: bool = False) -> str:
        value = self[position]
        if value.name and not in_full:
            return self._pictures.abbreviated(value.name)
        if value.kind == "plain":
            if value.text.startswith("<") or value.text.endswith("..."):
                raise CannotAsk
            return value.text
        if len(value.parts) < value.size:
            raise CannotAsk
        label = {"object": "{}=", "dict": "{}: "}.get(value.kind, "")
        inside = ", ".join(label.format(name) + self.text(part) for name, part in value.parts)
        if value.kind == "object" or (value.kind == "tuple" and value.text != "tuple"):
            return f"{value.text}({inside})"
        if value.kind == "set" and not inside:
            return "set()"
        if value.kind == "tuple" and value.size == 1:
            inside += ","
        text = _BRACKETS.get(value.kind, "[{}]").format(inside)
        return text if value.text in _BRACKETS else f"{value.text}({text})"

    def as_answer(self, position: int) -> tuple[str, str]:
        """The text and its form. The form is empty unless it is a short value, and no yes or no."""
        try:
            text = self.text(position)
        except CannotAsk:
            return "", ""
        return text, next((form for shape, form in _FORMS if re.fullmatch(shape, text)), "")

    def attributes(self, name: str, position: int) -> list[tuple[str, int]]:
        """The variable itself or, for an object that has no short name, each of its attributes."""
        value = self[position]
        if value.kind != "object" or value.name:
            return [(name, position)]
        return [(f"{name}.{label}", part) for label, part in value.parts]

    def described(self, name: str, position: int) -> Iterator[str]:
        parts = self.attributes(name, position)
        if parts != [(name, position)]:
            yield f"`{name}` is of class `{self[position].text}`"
        yield from (f"`{label}` is `{self.text(part)}`" for label, part in parts)

    def within(self, position: int) -> Iterator[int]:
        yield position
        for _, part in self[position].parts:
            yield from self.within(part)

    def legend(self, positions: Sequence[int]) -> list[str]:
        """One example is enough, unless the objects hold more than their names tell."""
        named = [each for each in dict.fromkeys(positions) if self[each].name]
        told = max((spelling.count("{") for spelling in self._pictures.objects), default=0)
        if named and all(self[each].size <= told for each in named):
            short, whole = self.text(named[0]), self.text(named[0], in_full=True)
            return [f"A name like `{short}` stands for an object like `{whole}`."]
        return [f"`{self.text(each)}` is `{self.text(each, in_full=True)}`." for each in named]
