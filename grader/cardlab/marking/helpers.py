"""A student's own helper functions: who calls each, and small changes that might correct it.

We have no version of a helper to stand in for it, so a retry uses a changed copy of the student's.
No change is shown or kept. The code is read only as text.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from cardlab.runtime.outline import Definition, definition_named, definitions, masked

_OPERAND = r"[A-Za-z_][\w.]*(?:\(\))?"
# Each pattern, with what may have been meant in its place. The likeliest come first.
_CHANGES = {
    r" *[-+] *1\b(?!\.)": ["", " + 1", " - 1"],
    r"(?<![<>=!-])[<>]=?(?![<>])": ["<", "<=", ">", ">="],
    r"[=!]=": ["==", "!="],
    r"\b(and|or)\b": ["and", "or"],
    r"\bnot ": [""],
    r"\b(True|False)\b": ["True", "False"],
    r"\b(min|max)\b": ["min", "max"],
    r"(?<![\w.])\d{1,6}(?![\w.])": [r"(\g<0> + 1)", r"(\g<0> - 1)"],
    r"\blen\([\w.]+\)": [r"(\g<0> + 1)", r"(\g<0> - 1)"],
    rf"(?<![\w.])({_OPERAND}), *({_OPERAND})(?![\w.(\[])": [r"\2, \1"],
    r"(?<=\*) *\d+\b|\b\d+(?= *\*)": [r"\g<0>0"],  # a weight that is too small
    r"(\n[ \t]+)(?!return\b)(?=\S.*\Z)": [r"\1return "],  # on the last line
    r"\.pop\(0?\)": [".pop()", ".pop(0)"],
}


@dataclass(frozen=True)
class Helper:
    file: str
    definition: Definition


def helpers_called(
    sources: Mapping[str, str], file: str, function: str, asked_for: Collection[str]
) -> list[Helper]:
    """The helpers that a function names, directly or through other helpers.

    A helper is any function that is not `asked_for`. Python calls those such as `__iter__` without
    their names, so every function is taken to call them.
    """
    start = definition_named(sources.get(file, ""), function)
    others = [
        Helper(name, each)
        for name, source in sources.items()
        for each in definitions(source)
        if each.kind == "def" and each.name not in asked_for
    ]
    found: list[Helper] = []
    waiting = [Helper(file, start)] if start else []
    while waiting:
        caller = waiting.pop()
        first, end = _span(sources[caller.file], caller.definition)
        words = set(re.findall(r"\w+", sources[caller.file][first:end]))
        called = [each for each in others if _may_be_called(each, words)]
        others = [each for each in others if each not in called]
        found += called
        waiting += called
    return found


def changed_copies(source: str, helper: Definition) -> Iterator[str]:
    """Copies of `source` that each have one small change in the helper."""
    first, end = _span(source, helper)
    code = masked(source)[first:end]
    for pattern, replacements in _CHANGES.items():
        for found in re.finditer(pattern, code):
            for new in map(found.expand, replacements):
                if new.replace(" ", "") != found[0].replace(" ", ""):
                    yield source[: first + found.start()] + new + source[first + found.end() :]


def _may_be_called(helper: Helper, words: Collection[str]) -> bool:
    name = helper.definition.name.rpartition(".")[2]
    return name in words or (name.startswith("__") and name.endswith("__"))


def _span(source: str, function: Definition) -> tuple[int, int]:
    """Where the text after the function's first colon starts and ends."""
    lines = source.split("\n")
    first = len("\n".join(lines[: function.first - 1]))
    end = len("\n".join(lines[: function.last]))
    return max(source.find(":", first, end), first), end
