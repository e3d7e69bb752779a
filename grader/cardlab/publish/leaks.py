"""Looks for solutions, hidden tests and seeded faults in files that students will receive.

Text is compared as a row of words and operators, so layout, comments, quotes and the markup of a
page or a notebook hide nothing. A copy that has been rewritten in other words is not found.
"""

import ast
import html
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from cardlab.errors import UnusableInput
from cardlab.kit.model import Kit
from cardlab.kit.tables import read_toml
from cardlab.publish.stubs import (
    Function,
    by_line_number,
    first_line,
    hidden_statements,
    is_marked_given,
    unmarked_statements,
)
from cardlab.text import decode

RUN = 30  # this many tokens in a row count as a copy, from any part of a secret file
LEAST = 14  # a function's body with fewer tokens counts as a copy only together with its `def`
_LEAST_IN_A_SCRIPT = 6  # A shorter piece, such as `print(total)`, could be anybody's.

_TOKEN = re.compile(r"\w+|[-+*/%<>=!.\[\]]")
_REMARK = re.compile(r"(\"{3}|'{3})[\s\S]*?\1|#.*")
_IMPORT = re.compile(r"^(?:from \S+ )?import (?:\([^)]*\)|.*)", re.MULTILINE)
_MARKUP = re.compile(
    r"</?[a-z][a-z0-9]*(?: [^<>]*=[^<>]*)?>|\x1b\[[0-9;]*m|^ *(?:>>>|\.\.\.) ", re.M
)


def refuse_leaks(kit: Kit, files: Mapping[str, bytes]) -> None:
    if leaks := find_leaks(kit, files):
        raise UnusableInput(
            f"Nothing was built, because {'; '.join(leaks)}. Take that code out, or mark "
            "the original with one of the `# >` comments in docs/writing-a-level.md."
        )


def find_leaks(kit: Kit, files: Mapping[str, bytes]) -> list[str]:
    """One sentence for each file in `files` that gives something away."""
    runs: dict[tuple[str, ...], str] = {}
    phrases: dict[str, str] = {}
    for origin, tokens in _secrets(kit):
        if len(tokens) < RUN:
            phrases.setdefault(_phrase(tokens), origin)
        for run in _runs(tokens):
            runs.setdefault(run, origin)

    leaks, finished = [], dict(_finished_files(kit))
    for name, content in files.items():
        text = _readable(name, content)
        origins = [finished[name]] if name in finished else []
        for tokens in (_code(text), _TOKEN.findall(text)):  # without comments, then with them
            whole = _phrase(tokens)
            origins += [origin for phrase, origin in phrases.items() if phrase in whole]
            origins += [runs[run] for run in _runs(tokens) if run in runs]
        if origins:
            leaks.append(f"{name} holds code from {origins[0]}")
    return leaks


def _secrets(kit: Kit) -> Iterator[tuple[str, list[str]]]:
    """Each piece of code that students must not receive: where it is, and its tokens."""
    for assignment in kit.assignments.values():
        folder = f"solutions/{assignment.name}"
        for file, source in assignment.solution.items():
            yield from _functions(f"{folder}/{file}", source)
            yield from _hidden_outside_functions(f"{folder}/{file}", source)
        # These go out unchanged, which is a leak if they are marked as a solution is.
        for file, source in {**assignment.extras, **assignment.provided}.items():
            with suppress(SyntaxError):
                if hidden := hidden_statements(source):
                    yield f"{folder}/{file}, line {hidden[0].lineno}", _code(source)
    folders = [kit.root / "levels/common", *(level.folder / "hidden" for level in kit.levels)]
    for path in (path for folder in folders for path in sorted(folder.rglob("*.py"))):
        origin, source = kit.path_of(path), _without_given(decode(path.read_bytes()))
        for place, tokens in _functions(origin, source):
            if " test_" in place or len(tokens) >= RUN:
                yield place, tokens
        if len(tokens := _code(_IMPORT.sub("", source))) >= RUN:
            yield origin, tokens
    for path in sorted(kit.root.glob("levels/*/faults.toml")):
        for text in _texts(read_toml(path)):
            if len(tokens := _code(text)) >= LEAST:
                yield kit.path_of(path), tokens


def _without_given(source: str) -> str:
    """The source without what is marked as given, which the public tests may hold too."""
    lines = by_line_number(source)
    with suppress(SyntaxError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.stmt) and is_marked_given(node, lines):
                start, end = first_line(node), (node.end_lineno or 0) + 1
                indent = lines[start][: node.col_offset]
                lines[start:end] = [""] * (end - start)  # The other lines keep their numbers.
                lines[start] = f"{indent}pass"
    return "\n".join(lines[1:])


def _functions(origin: str, source: str) -> Iterator[tuple[str, list[str]]]:
    """The place and tokens of each function that is not marked as given."""
    lines = by_line_number(source)
    with suppress(SyntaxError):  # `grade verify` reports a file that does not parse
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, Function) and not is_marked_given(node, lines):
                end = (node.end_lineno or 0) + 1
                skips_docstring = ast.get_docstring(node) and len(node.body) > 1
                first = node.body[1] if skips_docstring else node.body[0]
                body = _code("\n".join(lines[first.lineno : end]))
                whole = _code("\n".join(lines[node.lineno : end]))
                yield f"{origin}, {node.name}()", body if len(body) >= LEAST else whole


def _hidden_outside_functions(origin: str, source: str) -> Iterator[tuple[str, list[str]]]:
    """Each stretch of statements that the stub hides, such as the whole of a script."""
    lines = by_line_number(source)
    stretches: list[tuple[int, int]] = []
    with suppress(SyntaxError):
        for node in hidden_statements(source):
            if not isinstance(node, Function):
                start = node.lineno
                if stretches and not _code("\n".join(lines[stretches[-1][1] : start])):
                    start = stretches.pop()[0]
                stretches.append((start, (node.end_lineno or 0) + 1))
    for start, end in stretches:
        if len(tokens := _code(_IMPORT.sub("", "\n".join(lines[start:end])))) >= _LEAST_IN_A_SCRIPT:
            yield f"{origin}, line {start}", tokens


def _finished_files(kit: Kit) -> Iterator[tuple[str, str]]:
    """The files to write whose stubs hide nothing: each one's path for students, and its origin."""
    for assignment in kit.assignments.values():
        for file, source in assignment.solution.items():
            with suppress(SyntaxError):
                if not hidden_statements(source) and (left := unmarked_statements(source)):
                    path = f"{assignment.name}/{file}"
                    yield path, f"solutions/{path}, line {left[0].lineno}"


def _readable(name: str, content: bytes) -> str:
    text = decode(content)
    if name.endswith((".ipynb", ".json")):
        with suppress(ValueError):  # a kit may hand out a broken file on purpose
            text = "\n".join(_texts(json.loads(text)))
    return text if name.endswith(".py") else html.unescape(_MARKUP.sub("", text))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def _code(text: str) -> list[str]:
    return _TOKEN.findall(_REMARK.sub("", text))


def _runs(tokens: list[str]) -> Iterator[tuple[str, ...]]:
    return (tuple(tokens[start : start + RUN]) for start in range(len(tokens) - RUN + 1))


def _phrase(tokens: list[str]) -> str:
    return f" {' '.join(tokens)} "
