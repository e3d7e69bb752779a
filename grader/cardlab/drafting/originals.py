"""The instructor's own files, sorted by what each is for."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.kit.folders import content_files, parsed
from cardlab.kit.model import is_test_file
from cardlab.publish.mentions import mentions_in
from cardlab.runtime.imports import imported_names, library_names
from cardlab.text import decode

_MOST_DATA = 8_000_000  # Bytes in all. Every process that runs a student's code gets a copy.
_TAKEN = ("check.py", "conftest.py", "pytest.py")
_PLAIN_PATH = re.compile(r"(?:\./)?(\w[\w .-]{0,99}(?:/\w[\w .-]{0,99}){0,5})/?")

Files = dict[str, Path]  # By the path that each will have beside the student's code.


@dataclass(frozen=True)
class Originals:
    solution: Files  # The modules that students write.
    given: Files  # The modules and data that they receive as they are.
    hidden: Files  # The tests, with their helpers and data.


def originals(solution: Sequence[Path], tests: Sequence[Path], given: Sequence[Path]) -> Originals:
    """Sorts the files. Data that the solution names is given; what only a test names is hidden."""
    home = solution[0] if solution[0].is_dir() else solution[0].parent
    handed = _by_name(given, home)
    hidden = _by_name(_modules(tests, holding_tests=True), tests[0].parent)
    written = _by_name(_modules(solution, holding_tests=False), home)
    written = {n: path for n, path in written.items() if n not in hidden and n not in handed}
    if others := [path for name, path in written.items() if not name.endswith(".py")]:
        raise UnusableInput(f"{others[0]} is not a .py file; if students need it, use --given.")
    if not written:
        raise UnusableInput("--solution names no .py file for students to write; add one.")
    modules = python_of(written | handed)
    for name, path in modules.items():
        _check_module(name, path, modules)
    hidden |= _helpers(list(python_of(hidden).values()), modules)
    named = _data_named_in(modules.values(), home)
    handed |= {name: path for name, path in named.items() if name not in hidden}
    hidden = _data_named_in(python_of(hidden).values(), home) | hidden
    hidden = {_as_hidden(name, path): path for name, path in hidden.items() if name not in handed}
    if sum(path.stat().st_size for path in [*handed.values(), *hidden.values()]) > _MOST_DATA:
        largest = max([*handed.values(), *hidden.values()], key=lambda path: path.stat().st_size)
        raise UnusableInput(
            f"The tests and data come to over {_MOST_DATA // 1_000_000} MB, and {largest} is the "
            "largest file; use a smaller sample."
        )
    return Originals(written, handed, hidden)


def python_of(files: Files) -> Files:
    """The modules among the files. A .py file in a folder counts as data."""
    return {name: path for name, path in files.items() if name.endswith(".py") and "/" not in name}


def _modules(paths: Sequence[Path], holding_tests: bool) -> Iterator[Path]:
    """The paths, with each folder replaced by its test files, or else by its other modules."""
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        for file in sorted(path.glob("[!._]*.py")):
            if file.name != "conftest.py" and is_test_file(file.name) == holding_tests:
                yield file


def _by_name(paths: Iterable[Path], home: Path) -> Files:
    files: Files = {}
    for path in paths:
        if not path.exists():
            raise UnusableInput(f"There is no {path}; check its name and your current folder.")
        is_inside = path.suffix != ".py" and path.resolve().is_relative_to(home.resolve())
        top = path.resolve().relative_to(home.resolve()) if is_inside else Path(path.name)
        contents = content_files(path) if path.is_dir() else [path]
        for file in contents:
            name = (top / file.relative_to(path)).as_posix()
            if not files.setdefault(name, file).samefile(file):
                raise UnusableInput(f"{file} and {files[name]} have the same name; rename one.")
    return files


def _check_module(name: str, path: Path, modules: Files) -> None:
    parsed(path)  # This refuses a file that has a syntax error.
    if name in _TAKEN or path.stem in library_names():
        owner = "a file of cardlab's" if name in _TAKEN else "a module of Python's own library"
        raise UnusableInput(f"{path} has the name of {owner}; rename it, in the tests too.")
    for other in _imported_from_beside(path):
        if other.name not in modules:
            raise UnusableInput(
                f"{path} imports {other.name}; add that to --solution if students write it, or to "
                "--given if they receive it finished."
            )


def _imported_from_beside(path: Path) -> list[Path]:
    lines = [n for n in ast.walk(parsed(path)) if isinstance(n, ast.Import | ast.ImportFrom)]
    names = sorted(imported_names(map(ast.unparse, lines), ()))
    return [other for name in names if (other := path.with_name(f"{name}.py")).is_file()]


def _helpers(tests: list[Path], modules: Files) -> Files:
    found: Files = {}
    for path in tests:  # The list grows as imports are followed.
        for other in [path.with_name("conftest.py"), *_imported_from_beside(path)]:
            if other.is_file() and other.name not in modules and other.name not in found:
                found[other.name] = other
                tests.append(other)
    return found


def _data_named_in(modules: Iterable[Path], home: Path) -> Files:
    files: Files = {}
    for module in modules:
        for text in mentions_in([parsed(module)]).texts:
            if named := _PLAIN_PATH.fullmatch(text):
                for folder in (home, module.parent):
                    if (folder / named[1]).exists():
                        files |= _by_name([folder / named[1]], folder)
    return {name: path for name, path in files.items() if path.suffix != ".py"}


def _as_hidden(name: str, path: Path) -> str:
    """A file of tests under another name, such as tests.py, gets a name that pytest collects."""
    is_module = name.endswith(".py") and name != "conftest.py"
    has_tests = is_module and re.search(r"^\s*def test", decode(path.read_bytes()), re.MULTILINE)
    return f"test_{name}" if has_tests and not is_test_file(name) else name
