"""Slips that can be seen in the student's files, and that no failed check would explain."""

import ast
import difflib
from importlib.util import decode_source

from .course import is_stub, nodes_of
from .folder import own_files


def warnings_about(levels, everything):
    wanted = {}  # class -> the methods that it was handed out with
    for text in (text for level in everything for text in level.stubs.values()):
        for node in ast.parse(text).body:
            if isinstance(node, ast.ClassDef):
                wanted.setdefault(node.name, set()).update(f.name for f in _functions(node))
    for path in own_files(levels):
        if not _python_can_decode(path):
            yield (
                f"{path.name} is not saved as UTF-8, so Python may refuse to run your program. "
                "In your editor, choose Save As, and UTF-8 as the encoding."
            )
        for node in nodes_of(path):
            found = []
            if isinstance(node, (ast.Module, ast.ClassDef)):
                found += _written_twice(node)
            if isinstance(node, ast.ClassDef):
                found += _misspelt(node, wanted.get(node.name, set()))
            if isinstance(node, ast.Try):
                found += _deaf_to_ctrl_c(node)
            yield from (f"{path.name}, line {number}: {words}" for number, words in found)


def _python_can_decode(path):
    try:
        text = decode_source(path.read_bytes())
    except (SyntaxError, ValueError):
        return False
    return "\0" not in text


def _functions(block):
    return [node for node in block.body if isinstance(node, ast.FunctionDef)]


def _written_twice(block):
    lines = {}
    for function in _functions(block):
        if function.name.startswith("test") or not function.decorator_list:  # as a setter has
            lines.setdefault(function.name, []).append(function.lineno)
    for name, numbers in lines.items():
        if len(numbers) > 1:
            kind = "test" if name.startswith("test") else "function"
            cure = "Give each a name of its own." if kind == "test" else "Keep just one."
            said = f"{len(numbers)} {kind}s are called {name}, and only this last one runs."
            yield numbers[-1], f"{said} {cure}"


def _misspelt(kind, wanted):
    written = {function.name for function in _functions(kind) if not is_stub(function)}
    lacking = [name.strip("_") for name in wanted - written if name.startswith("__")]
    for function in _functions(kind):
        name = function.name
        is_real = name in [*wanted, *dir(list)] or (
            name == "__int__" and not function.args.args[1:]
        )
        cutoff = 0.8 if name.endswith("_") else 1
        near = difflib.get_close_matches(name.strip("_").lower(), lacking, 1, cutoff)
        if near and not is_real:
            said = f"Python never calls `{name}`. Name it `__{near[0]}__`,"
            yield function.lineno, f"{said} with two underscores on each side."


def _deaf_to_ctrl_c(attempt):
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


def _calls(node, *names):
    return isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in names
