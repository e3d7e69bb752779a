"""Matches what went wrong against tables of known causes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from string import Template
from typing import NamedTuple

from . import outline

SCOPES = ("line", "function", "file", "program")
_MAX_LINES, _MAX_WIDTH = 1000, 200  # so that no pattern takes long on any file


class Cause(NamedTuple):
    """A row of the table. docs/causes.md explains each column, for teachers who add rows."""

    title: str
    say: str  # $name stands for what the group of that name matched, in either pattern
    symptom: str = ""  # a pattern for the error, or for the description of a wrong result
    code: str = ""  # a pattern for the student's code, which may use the symptom's groups
    within: str = "function"  # where that code is looked for: one of SCOPES
    function: str = ""  # a pattern for the name of the function that is being checked


class Scene(NamedTuple):
    """What is known of a failure."""

    symptom: str
    file: str = ""  # the file and the function that were being checked
    function: str = ""
    lines: tuple[tuple[str, int], ...] = ()  # the student's that were running, innermost last


class Diagnosis(NamedTuple):
    title: str
    advice: str
    line: tuple[str, int] | None  # the file and line to blame, if the cause names one


def diagnose(scene: Scene, causes: Iterable[Cause], sources: Mapping[str, str]) -> Diagnosis | None:
    """The first cause that fits."""
    for cause in causes:
        symptom = re.search(cause.symptom, scene.symptom[:2000])
        if not symptom or (cause.function and not re.fullmatch(cause.function, scene.function)):
            continue
        words = symptom.groupdict("")
        if not cause.code:
            return Diagnosis(cause.title, Template(cause.say).safe_substitute(words), None)
        pattern = Template(cause.code).safe_substitute({k: re.escape(v) for k, v in words.items()})
        for file, numbers in _scope(cause.within, scene, sources):
            lines = outline.code_lines(sources[file])
            shown = [n for n in numbers if 0 < n <= len(lines) and lines[n - 1]][:_MAX_LINES]
            code = "".join(f"{lines[n - 1][:_MAX_WIDTH]}\n" for n in shown)
            if found := re.search(pattern, code, re.MULTILINE):
                start = found.start("here") if "here" in found.re.groupindex else found.start()
                advice = Template(cause.say).safe_substitute(words | found.groupdict(""))
                return Diagnosis(cause.title, advice, (file, shown[code.count("\n", 0, start)]))
    return None


def _scope(
    within: str, scene: Scene, sources: Mapping[str, str]
) -> Iterator[tuple[str, Iterable[int]]]:
    """The files to search, the likeliest first, each with the numbers of the lines to search."""
    if within == "line":
        yield from ((file, [line]) for file, line in reversed(scene.lines))
        return
    involved = [scene.file, *(file for file, _ in reversed(scene.lines))]
    for file in dict.fromkeys([*involved, *(sources if within == "program" else ())]):
        if file in sources and within == "function":
            yield file, _lines_in_play(scene, file, sources[file])
        elif file in sources:
            yield file, range(1, sources[file].count("\n") + 2)


def _lines_in_play(scene: Scene, file: str, source: str) -> list[int]:
    """The checked and running functions, the plain functions that they name, and the top level."""
    lines = outline.code_lines(source)[: 2 * _MAX_LINES]
    functions = [each for each in outline.definitions("\n".join(lines)) if each.kind == "def"]
    running = [line for name, line in scene.lines if name == file]
    in_play = [
        each
        for each in functions
        if (file, each.name) == (scene.file, scene.function)
        or any(each.first <= line <= each.last for line in running)
    ]
    for function in in_play:  # the list grows as helpers turn up
        words = set(re.findall(r"\w+", " ".join(lines[function.first : function.last])))
        in_play += [each for each in functions if each.name in words and each not in in_play]
    aside = {
        n for each in functions if each not in in_play for n in range(each.first, each.last + 1)
    }
    return [number for number in range(1, len(lines) + 1) if number not in aside]
