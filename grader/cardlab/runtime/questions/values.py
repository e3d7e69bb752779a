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
    (r"range\(\d+, \d+\)", "the value, as Python shows it"),
    (r"(?!True|False|None|\d+$)\w{1,20}|[A-Z]\w*\.\w+", "the value, as Python shows it"),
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
        if re.search(r"\.\d{3}", text):  # Nobody can work out a float's last digits.
            return "", ""
        return text, next((form for shape, form in _FORMS if re.fullmatch(shape, text)), "")

    def attributes(self, position: int) -> list[tuple[str, int]]:
        """Those of an object that has no short name, as the code of its class spells them."""
        value = self[position]
        parts = value.parts if value.kind == "object" and not value.name else ()
        return [(re.sub(r"^_[A-Z]\w*?__", "__", label), part) for label, part in parts]

    def named_parts(self, position: int) -> list[tuple[str, int]]:
        """Each attribute or entry, with what follows a variable's name to reach it."""
        if self[position].kind == "dict":
            return [(f"[{key}]", part) for key, part in self[position].parts]
        return [(f".{label}", part) for label, part in self.attributes(position)]

    def described(self, position: int, code: str) -> str:
        """An attribute that cannot be written is left out, if the `code` does not use it."""
        facts = []
        for label, part in self.attributes(position):
            try:
                facts.append(f"{label}={self.text(part)}")
            except CannotAsk:
                if re.search(rf"\b{re.escape(label)}\b", code):
                    raise
        if not facts:
            return f"`{self.text(position)}`"
        name = self[position].text
        if len(facts) > 1:
            return f"`{name}({', '.join(facts)})`"
        # With one attribute, that form would look like a call, and a constructor may reorder it.
        label, _, text = facts[0].partition("=")
        return f"{'an' if name[0] in 'AEIO' else 'a'} `{name}` whose `.{label}` is `{text}`"

    def within(self, position: int) -> Iterator[int]:
        yield position
        for _, part in self[position].parts:
            yield from self.within(part)

    def beyond_names(self, positions: Sequence[int]) -> list[str]:
        """A sentence on each attribute that the objects' short names do not tell."""
        told = re.findall(r"\{(\w+)\}", " ".join(self._pictures.objects))
        facts: dict[str, dict[str, None]] = {}
        for each in positions:
            value = self[each]
            for label, part in value.parts if value.name and value.kind == "object" else ():
                if label not in told and label.rpartition("_")[2] not in told:
                    facts.setdefault(label, {})[f"`{self.text(part)}` for `{self.text(each)}`"] = (
                        None
                    )
        return [f"`.{label}` is {', '.join(texts)}." for label, texts in facts.items()]

    def legend(self, positions: Sequence[int]) -> str:
        example = next((each for each in positions if self[each].name), None)
        if example is None:
            return ""
        short, whole = self.text(example), self.text(example, in_full=True)
        return f"A name like `{short}` stands for an object like `{whole}`."
