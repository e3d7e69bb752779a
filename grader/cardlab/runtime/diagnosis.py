"""Matches what went wrong against tables of known causes."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import islice
from string import Template
from typing import Callable, NamedTuple

from . import outline

SCOPES = ("line", "function", "file", "program")
# A pattern is given no more text than this, so that no submission can make it slow.
_MAX_FILES, _MAX_LINES, _MAX_STATEMENTS, _MAX_WIDTH, _MAX_SYMPTOM = 8, 1500, 300, 160, 1000
_MAX_MATCHES = 10
_TEXT = re.compile(r"\"[^\"]*\"|'[^']*'")

_IsOnPath = Callable[[str, int], bool]


class Cause(NamedTuple):
    """A row of the table. docs/kit-reference.md explains each column."""

    title: str
    say: str  # $name stands for what the group of that name matched, and $where for the line
    symptom: str = ""  # a pattern for the error, or for the description of a wrong result
    code: str = ""  # a pattern for the student's code, which may use the symptom's groups
    within: str = "function"  # where that code is looked for: one of SCOPES
    function: str = ""  # a pattern for the name of the function that is being checked
    unless: str = ""  # a pattern for code that rules the cause out, looked for in the same places
    alone: bool = False  # the error itself would mislead, so only `say` is shown


class Evidence(NamedTuple):
    """What is known of a failure."""

    symptom: str
    file: str = ""  # the file and the function that were being checked
    function: str = ""
    lines: tuple[tuple[str, int], ...] = ()  # the student's running lines, innermost last
    # The files and lines of the statements that ran. If these are given, a cause must lie on one.
    lines_run: frozenset[tuple[str, int]] | None = None


class Diagnosis(NamedTuple):
    cause: Cause
    advice: str
    line: tuple[str, int] | None  # the file and line to blame, if the cause names one


class _Excerpt(NamedTuple):
    """Some statements of one file, each on a line of its own."""

    file: str
    numbers: list[int]  # the line on which each statement starts
    code: str


def diagnose(
    evidence: Evidence, causes: Iterable[Cause], sources: Mapping[str, str]
) -> Diagnosis | None:
    """The first cause that fits."""
    excerpts = {scope: _excerpts(scope, evidence, sources) for scope in SCOPES}
    is_on_path = partial(_is_on_path, evidence, sources)
    for cause in causes:
        if cause.function and not re.fullmatch(cause.function, evidence.function):
            continue
        symptom = re.search(cause.symptom, evidence.symptom[:_MAX_SYMPTOM])
        if not symptom:
            continue
        words = {"checked": evidence.function.rpartition(".")[2], **symptom.groupdict("")}
        if found := _fit(cause, words, excerpts[cause.within], is_on_path):
            return found
    return None


def _fit(
    cause: Cause, words: dict[str, str], excerpts: list[_Excerpt], is_on_path: _IsOnPath
) -> Diagnosis | None:
    line = None
    if cause.code:
        fitting = (
            (found, place)
            for found, place in _matches(_filled(cause.code, words), excerpts)
            if "elsewhere" in found.re.groupindex or is_on_path(*place)
        )
        if not (first := next(fitting, None)):
            return None
        found, (file, number) = first
        words = words | found.groupdict("") | {"where": f"line {number} of {file}"}
        line = None if "elsewhere" in found.re.groupindex else (file, number)
    if cause.unless and any(_matches(_filled(cause.unless, words), excerpts)):
        return None
    return Diagnosis(cause, Template(cause.say).safe_substitute(words), line)


def _matches(
    pattern: str, excerpts: list[_Excerpt]
) -> Iterator[tuple[re.Match[str], tuple[str, int]]]:
    """Each match, with the file and line where it starts, or where its group `here` does."""
    for file, numbers, code in excerpts:
        for found in _search(pattern, code):
            start = max(found.start("here") if "here" in found.re.groupindex else 0, found.start())
            yield found, (file, numbers[min(code.count("\n", 0, start), len(numbers) - 1)])


def _is_on_path(evidence: Evidence, sources: Mapping[str, str], file: str, line: int) -> bool:
    """A `def`, and whatever lies outside every function, ran when its file was imported."""
    if evidence.lines_run is None or (file, line) in evidence.lines_run:
        return True
    around = outline.definition_at(sources[file], line)
    if not around or around.kind == "class" or around.first == line:
        return True
    if around.name.endswith(".__init__") and evidence.symptom.startswith("AttributeError"):
        return True  # The object that lacks the attribute was made before the recorded call.
    starts = list(_statements(sources[file]))
    running = (number for name, number in evidence.lines if name == file)
    return any(starts[bisect_right(starts, number) - 1] == line for number in running)


def _filled(pattern: str, words: Mapping[str, str]) -> str:
    return Template(pattern).safe_substitute({name: re.escape(words[name]) for name in words})


@lru_cache(maxsize=512)  # one mistake fails many tests
def _search(pattern: str, code: str) -> list[re.Match[str]]:
    return list(islice(re.finditer(pattern, code, re.MULTILINE), _MAX_MATCHES))


def _excerpts(scope: str, evidence: Evidence, sources: Mapping[str, str]) -> list[_Excerpt]:
    """The code to search in this scope, beginning with the file most likely to hold the cause."""
    involved = [*(file for file, _ in reversed(evidence.lines)), evidence.file]
    files = dict.fromkeys([*involved, *(sources if scope == "program" else ())])
    excerpts = []
    most_files = 1 if scope == "line" else _MAX_FILES
    for file in [file for file in files if file in sources][:most_files]:
        statements = _statements(sources[file])
        numbers = list(statements)
        if scope == "line":
            numbers = [n for n in numbers if evidence.lines and n <= evidence.lines[-1][1]][-1:]
        elif scope == "function":
            unrelated = _unrelated_lines(evidence, file, sources[file])
            numbers = [number for number in numbers if number not in unrelated]
        if numbers := numbers[:_MAX_STATEMENTS]:
            excerpts.append(_Excerpt(file, numbers, "".join(f"{statements[n]}\n" for n in numbers)))
    return excerpts


@lru_cache(maxsize=64)
def _statements(source: str) -> dict[int, str]:
    """Each statement by the number of its first line, joined into one line, without comments."""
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


def _unrelated_lines(evidence: Evidence, file: str, source: str) -> set[int]:
    """The lines of functions that were not checked, not running, and not named by one that was."""
    lines = [line[:_MAX_WIDTH] for line in outline.code_lines(source)[:_MAX_LINES]]
    functions = [each for each in outline.definitions("\n".join(lines)) if each.kind == "def"]
    running = [line for name, line in evidence.lines if name == file]
    related = [
        each
        for each in functions
        if (file, each.name) == (evidence.file, evidence.function)
        or any(each.first <= line <= each.last for line in running)
    ]
    others = {each.name: each for each in functions if each not in related}
    for function in related:  # the list grows as helpers turn up
        words = re.findall(r"\w+", " ".join(lines[function.first : function.last]))
        related += [others.pop(word) for word in dict.fromkeys(words) if word in others]
    kept = {n for each in related for n in range(each.first, each.last + 1)}
    return {n for each in functions for n in range(each.first, each.last + 1)} - kept
