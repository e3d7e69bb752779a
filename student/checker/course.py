"""The levels in this folder. Each part of the course brings its own file in checker/levels."""

import ast
import io
import json
import tokenize
import warnings
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


class Problem(Exception):
    """check.py cannot go on. The message says what to do about it."""


@dataclass
class Step:
    name: str  # the function or class, as students know it
    file: str
    todo: str
    group: str  # a name that several steps answer to
    hints: list
    tests: list  # each is "file.py::name"

    def answers_to(self, name):
        mine = _plain(self.name)
        return _plain(name) in (mine, _plain(self.group), *mine.split("."))


@dataclass
class Level:
    name: str
    title: str
    order: int
    assignment: str
    needs: list  # the levels that it builds on
    handout: str
    stubs: dict  # the files to write, as they were handed out
    provided: dict
    extras: dict
    support: list  # its public tests and their data
    steps: list

    @property
    def folder(self):
        return ROOT / self.assignment


def load_levels():
    levels = []
    for path in (ROOT / "checker" / "levels").glob("[!.]*.json"):
        level = Level(**json.loads(path.read_bytes()))
        level.steps = [Step(**step) for step in level.steps]
        levels.append(level)
    return sorted(levels, key=lambda level: level.order)


def read_text(path):
    """The text of a file, whichever encoding and line ends its editor chose."""
    data = path.read_bytes()
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        encoding = "utf-16"
    elif b"\0" in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    else:
        try:
            encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
            data.decode(encoding)
        except (SyntaxError, UnicodeError):
            encoding = "cp1252"
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace").read()


def nodes_of(path):
    """Every piece of a Python file, outermost first. None, if it cannot be read."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return list(ast.walk(ast.parse(read_text(path))))
    except (OSError, SyntaxError, ValueError):
        return []


def definition_of(level, step):
    """The function or class that a step is about, as it now stands in the student's file."""
    found, nodes = None, nodes_of(level.folder / step.file)[:1]
    for name in step.name.split("."):
        found = {getattr(node, "name", ""): node for top in nodes for node in top.body}.get(name)
        nodes = [found] if found else []
    return found


def is_stub(function):
    """True for a function with nothing in it but a docstring and `raise NotImplementedError`."""
    if not isinstance(function, ast.FunctionDef):
        return False
    body = function.body[1:] if ast.get_docstring(function) else function.body
    return [ast.unparse(node) for node in body] == ["raise NotImplementedError"]


def _plain(name):
    return name.lower().replace("_", "").removesuffix("()")
