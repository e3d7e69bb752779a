"""Notes and warnings about mistakes in the student's files that no failed check explains."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from cardlab.checker.course import CourseFolder, LevelManifest
from cardlab.checker.work import misplaced_work, work_in
from cardlab.runtime.compiling import parse
from cardlab.runtime.explain import misspelt_methods
from cardlab.runtime.files import text_for_python
from cardlab.runtime.imports import library_names
from cardlab.runtime.versions import features_in

Remarks = Iterator[tuple[int, str]]  # a line number, and the remark on that line


def notes_on_files(course: CourseFolder, levels: Sequence[LevelManifest]) -> list[str]:
    """Files that are in the wrong place, wrongly named, or changed to no effect."""
    notes = [
        f"{path} looks like your work on {meant}, which is untouched. Only {meant} is checked, so "
        "save your work under that name, in that folder."
        for path, meant in misplaced_work(course)
    ]
    for path in map(PurePosixPath, sorted(course.files)):
        is_near = str(path.parent) in (".", *course.assignments)
        if is_near and path.suffix == ".py" and path.stem in library_names():
            notes.append(f"{path} hides Python's own {path.stem} module. Give it another name.")
    for level in levels:
        for file, text in level.provided.items():
            if course.text(f"{level.assignment}/{file}").split() != text.split():
                notes.append(
                    f"You have changed {file}. The checks and the marking both use the original."
                )
    return notes


def warnings_on_code(course: CourseFolder, levels: Sequence[LevelManifest]) -> Iterator[str]:
    later = [file for level in course.levels if level not in levels for file in level.stubs]
    for assignment in dict.fromkeys(level.assignment for level in levels):
        program = work_in(course, assignment).program
        for feature in features_in(program.sources):
            if feature.file not in later:
                other = "a newer" if feature.removed else "an older"
                yield (
                    f"{feature.described()} Your work may be marked on {other} Python, where that "
                    "line fails. Write it another way, or ask your instructor which Python is used."
                )
        for file in sorted(program.sources.keys() - set(later)):
            if text_for_python(course.files.get(f"{assignment}/{file}", b"")) is None:
                yield (
                    f"{file} is not saved as UTF-8, so Python may refuse to run your program. "
                    "In your editor, choose Save As, and UTF-8 as the encoding."
                )
            if slip := misspelt_methods(program, [file]):
                yield f"{file}: {slip}"
            with suppress(SyntaxError):
                for node in ast.walk(parse(file, program.sources[file])):
                    for line, remark in _remarks_on(node):
                        yield f"{file}, line {line}: {remark}"


def _remarks_on(node: ast.AST) -> Remarks:
    if isinstance(node, (ast.Module, ast.ClassDef)):
        yield from _written_twice(node)
    if isinstance(node, ast.Try):
        yield from _catches_ctrl_c(node)


def _written_twice(block: ast.Module | ast.ClassDef) -> Remarks:
    lines: dict[str, list[int]] = {}
    for function in (node for node in block.body if isinstance(node, ast.FunctionDef)):
        # A decorated function, such as a property's setter, may rightly repeat a name.
        if function.name.startswith("test") or not function.decorator_list:
            lines.setdefault(function.name, []).append(function.lineno)
    for name, numbers in lines.items():
        if len(numbers) > 1:
            kind = "test" if name.startswith("test") else "function"
            advice = "Give each a name of its own." if kind == "test" else "Keep just one."
            said = f"{len(numbers)} {kind}s are called {name}, and only this last one runs."
            yield numbers[-1], f"{said} {advice}"


def _catches_ctrl_c(attempt: ast.Try) -> Remarks:
    """Finds an `except` around input() that keeps Ctrl-C or Ctrl-D from ending the program."""
    if not any(_calls(node, "input") for part in attempt.body for node in ast.walk(part)):
        return
    keys = {"KeyboardInterrupt": "Ctrl-C", "EOFError": "Ctrl-D"}
    for handler in attempt.handlers:
        named = ast.unparse(handler.type) if handler.type else ""
        caught = {"": [*keys], "BaseException": [*keys], "Exception": ["EOFError"]}.get(named, [])
        leaves = any(
            isinstance(node, (ast.Raise, ast.Break)) or _calls(node, "exit", "quit")
            for node in ast.walk(handler)
        )
        if not leaves and (ignored := " and ".join(keys[name] for name in caught if name in keys)):
            line = f"except {named}".strip()
            said = f"`{line}:` around input() also catches {ignored}, so a player may be unable to"
            yield handler.lineno, f"{said} stop. It costs no marks, but write `except ValueError:`."
            return
        keys = {name: key for name, key in keys.items() if name not in caught and name not in named}


def _calls(node: ast.AST, *names: str) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in names
