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
from cardlab.publish.stubs import GIVEN
from cardlab.text import decode

RUN = 30  # this many tokens in a row count as a copy, from any part of a secret file
LEAST = 14  # a function's body with fewer tokens counts as a copy only together with its `def`

_TOKEN = re.compile(r"\w+|[-+*/%<>=!.\[\]]")
_REMARK = re.compile(r'"""[\s\S]*?"""|#.*')
_IMPORT = re.compile(r"^(?:from \S+ )?import (?:\([^)]*\)|.*)", re.MULTILINE)
_MARKUP = re.compile(
    r"</?[a-z][a-z0-9]*(?: [^<>]*=[^<>]*)?>|\x1b\[[0-9;]*m|^ *(?:>>>|\.\.\.) ", re.M
)


def refuse_leaks(kit: Kit, files: Mapping[str, bytes]) -> None:
    if leaks := find_leaks(kit, files):
        raise UnusableInput(
            f"Nothing was built, because {'; '.join(leaks)}. Take that code out or, for a "
            "solution's function, mark it with one of the `# >` comments in "
            "docs/stubs-and-steps.md."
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

    leaks = []
    for name, content in files.items():
        text = _readable(name, content)
        origins = []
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
        for file, source in assignment.solution.items():
            yield from _functions(f"solutions/{assignment.name}/{file}", source)
    folders = [kit.root / "levels/common", *(level.folder / "hidden" for level in kit.levels)]
    for path in (path for folder in folders for path in sorted(folder.rglob("*.py"))):
        origin, source = kit.path_of(path), decode(path.read_bytes())
        for place, tokens in _functions(origin, source):
            if " test_" in place or len(tokens) >= RUN:
                yield place, tokens
        if len(tokens := _code(_IMPORT.sub("", source))) >= RUN:
            yield origin, tokens
    for path in sorted(kit.root.glob("levels/*/faults.toml")):
        for text in _texts(read_toml(path)):
            if len(tokens := _code(text)) >= LEAST:
                yield kit.path_of(path), tokens


def _functions(origin: str, source: str) -> Iterator[tuple[str, list[str]]]:
    lines = ["", *source.split("\n")]
    with suppress(SyntaxError):  # `grade verify` reports a file that does not parse
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.FunctionDef):
                first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
                if lines[first - 1].strip() != GIVEN:
                    end = (node.end_lineno or 0) + 1
                    body = _code("\n".join(lines[node.body[0].lineno : end]))
                    whole = _code("\n".join(lines[node.lineno : end]))
                    yield f"{origin}, {node.name}()", body if len(body) >= LEAST else whole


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
