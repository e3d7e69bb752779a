"""A student's own helper functions: who calls each, and the changes that might correct it.

We have no version of a helper to stand in for it. So a retry lets one of our methods do its job, or
makes a small change to the student's. No change is shown or kept. The code is read only as text.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from cardlab.runtime.outline import Definition, definition_named, definitions, masked

_OPERAND = r"[A-Za-z_][\w.]*(?:\(\))?"
_SORT_KEY = "__import__('functools').cmp_to_key(lambda a, b: b._ours(a) - a._ours(b))({})"
_HEADER = re.compile(r"\(([^()]*)\)[^:\n]*(?=:)")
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


@dataclass(frozen=True)
class Change:
    """A file's text once a helper is changed, and the methods of ours that the helper now calls."""

    file: str
    source: str
    borrowed: tuple[tuple[str, str], ...] = ()  # each with its file, as in Swap.functions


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


def changes_to(helper: Helper, source: str, solution: Mapping[str, str]) -> Iterator[Change]:
    """Whatever is worth trying in place of the helper, whose file holds `source`."""
    first, end = _span(source, helper.definition)
    parameters = _parameters(source, helper.definition)
    class_name = helper.definition.name.rpartition(".")[0]
    for file, ours in solution.items():
        for method in definitions(ours):
            its_class, _, name = method.name.rpartition(".")
            if name == "__lt__" and len(parameters) == 1 and class_name in ("", its_class):
                body = _SORT_KEY.format(*parameters)
            elif (
                parameters
                and (file, its_class) == (helper.file, class_name)
                and class_name
                and name != "__init__"
                and len(_parameters(ours, method)) == len(parameters)
            ):
                body = f"{parameters[0]}._ours({', '.join(parameters[1:])})"
            else:
                continue
            changed = f"{source[:first]}: return {body}{source[end:]}"
            yield Change(helper.file, changed, ((file, f"{method.name} as _ours"),))
    for changed in changed_copies(source, helper.definition):
        yield Change(helper.file, changed)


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


def _parameters(source: str, function: Definition) -> list[str]:
    header = _header(source, function)
    return re.findall(r"(?:^|,)\s*(\w+)", re.sub(r"\[.*?\]", "", header[1])) if header else []


def _header(source: str, function: Definition) -> re.Match[str] | None:
    start, end = (_end_of_line(source, line) for line in (function.first - 1, function.last))
    return _HEADER.search(source, start, end)


def _span(source: str, function: Definition) -> tuple[int, int]:
    """Where the function's body starts, with the colon before it, and where it ends."""
    header, end = _header(source, function), _end_of_line(source, function.last)
    return header.end() if header else end, end


def _end_of_line(source: str, line: int) -> int:
    return len("\n".join(source.split("\n")[:line]))
