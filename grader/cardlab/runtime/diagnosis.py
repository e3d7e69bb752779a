"""Matches what went wrong against tables of known causes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from string import Template
from typing import NamedTuple

from . import outline

SCOPES = ("line", "function", "file", "program")
# Patterns see no more than this, so that none takes long on any submission.
_MAX_FILES, _MAX_LINES, _MAX_STATEMENTS, _MAX_WIDTH, _MAX_SYMPTOM = 8, 1500, 300, 160, 1000
_TEXT = re.compile(r"\"[^\"]*\"|'[^']*'")


class Cause(NamedTuple):
    """A row of the table. docs/causes.md explains each column, for teachers who add rows."""

    title: str
    say: str  # $name stands for what the group of that name matched, and $where for the line
    symptom: str = ""  # a pattern for the error, or for the description of a wrong result
    code: str = ""  # a pattern for the student's code, which may use the symptom's groups
    within: str = "function"  # where that code is looked for: one of SCOPES
    function: str = ""  # a pattern for the name of the function that is being checked
    unless: str = ""  # a pattern for code that rules the cause out, looked for in the same places
    alone: bool = False  # the error itself would mislead, so only `say` is shown


class Scene(NamedTuple):
    """What is known of a failure."""

    symptom: str
    file: str = ""  # the file and the function that were being checked
    function: str = ""
    lines: tuple[tuple[str, int], ...] = ()  # the student's that were running, innermost last


class Diagnosis(NamedTuple):
    cause: Cause
    advice: str
    line: tuple[str, int] | None  # the file and line to blame, if the cause names one


class _Excerpt(NamedTuple):
    """Some statements of one file, each on a line of its own."""

    file: str
    numbers: list[int]  # of the line on which each starts
    code: str


def diagnose(scene: Scene, causes: Iterable[Cause], sources: Mapping[str, str]) -> Diagnosis | None:
    """The first cause that fits."""
    excerpts = {scope: _excerpts(scope, scene, sources) for scope in SCOPES}
    for cause in causes:
        if cause.function and not re.fullmatch(cause.function, scene.function):
            continue
        symptom = re.search(cause.symptom, scene.symptom[:_MAX_SYMPTOM])
        if symptom and (found := _fit(cause, symptom.groupdict(""), excerpts[cause.within])):
            return found
    return None


def _fit(cause: Cause, words: dict[str, str], excerpts: list[_Excerpt]) -> Diagnosis | None:
    line = None
    for file, numbers, code in excerpts if cause.code else ():
        if found := _search(_filled(cause.code, words), code):
            start = max(found.start("here") if "here" in found.re.groupindex else 0, found.start())
            line = file, numbers[min(code.count("\n", 0, start), len(numbers) - 1)]
            words = words | found.groupdict("") | {"where": f"line {line[1]} of {file}"}
            break
    if cause.code and not line:
        return None
    if cause.unless and any(_search(_filled(cause.unless, words), each.code) for each in excerpts):
        return None
    return Diagnosis(cause, Template(cause.say).safe_substitute(words), line)


def _filled(pattern: str, words: Mapping[str, str]) -> str:
    return Template(pattern).safe_substitute({name: re.escape(words[name]) for name in words})


@lru_cache(maxsize=512)  # one mistake fails many tests
def _search(pattern: str, code: str) -> re.Match[str] | None:
    return re.search(pattern, code, re.MULTILINE)


def _excerpts(scope: str, scene: Scene, sources: Mapping[str, str]) -> list[_Excerpt]:
    """What there is to search, the likeliest first."""
    involved = [*(file for file, _ in reversed(scene.lines)), scene.file]
    files = dict.fromkeys([*involved, *(sources if scope == "program" else ())])
    excerpts = []
    for file in [file for file in files if file in sources][: 1 if scope == "line" else _MAX_FILES]:
        statements = _statements(sources[file])
        numbers = list(statements)
        if scope == "line":
            numbers = [n for n in numbers if scene.lines and n <= scene.lines[-1][1]][-1:]
        elif scope == "function":
            aside = _lines_out_of_play(scene, file, sources[file])
            numbers = [number for number in numbers if number not in aside]
        if numbers := numbers[:_MAX_STATEMENTS]:
            excerpts.append(_Excerpt(file, numbers, "".join(f"{statements[n]}\n" for n in numbers)))
    return excerpts


@lru_cache(maxsize=64)
def _statements(source: str) -> dict[int, str]:
    """By first line, without comments. One that runs over several lines is joined into one."""
    statements: dict[int, str] = {}
    first = open_brackets = 0
    for number, line in enumerate(outline.code_lines(source)[:_MAX_LINES], start=1):
        line = line[:_MAX_WIDTH].expandtabs(4)
        if first and (open_brackets > 0 or statements[first].endswith("\\")):
            line_so_far = statements[first].removesuffix("\\")
            statements[first] = f"{line_so_far} {line.lstrip()}"[:_MAX_WIDTH]
        elif line:
            first, open_brackets = number, 0
            statements[first] = line[:_MAX_WIDTH]
        bare = _TEXT.sub("", line)
        open_brackets += sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}"))
    return statements


def _lines_out_of_play(scene: Scene, file: str, source: str) -> set[int]:
    """Those of every function but the checked and running ones, and the helpers that they name."""
    lines = [line[:_MAX_WIDTH] for line in outline.code_lines(source)[:_MAX_LINES]]
    functions = [each for each in outline.definitions("\n".join(lines)) if each.kind == "def"]
    running = [line for name, line in scene.lines if name == file]
    in_play = [
        each
        for each in functions
        if (file, each.name) == (scene.file, scene.function)
        or any(each.first <= line <= each.last for line in running)
    ]
    others = {each.name: each for each in functions if each not in in_play}
    for function in in_play:  # the list grows as helpers turn up
        words = re.findall(r"\w+", " ".join(lines[function.first : function.last]))
        in_play += [others.pop(word) for word in dict.fromkeys(words) if word in others]
    kept = {n for each in in_play for n in range(each.first, each.last + 1)}
    return {n for each in functions for n in range(each.first, each.last + 1)} - kept
