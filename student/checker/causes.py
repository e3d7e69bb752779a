"""Some crashes come long after the line that is to blame. This finds that line."""

import ast
import re

from .course import nodes_of

NONE = r"'NoneType' object|of type 'NoneType'|\(type NoneType\)"
UNCALLED = r"'(function|method|builtin_function_or_method)'|<(bound method|built-in method) "
_RETURN_NONE = ("shuffle", "sort", "reverse", "append", "extend", "insert", "add", "add_at")


def earlier_cause(message, files, running, methods):
    """Each (file, line number, advice) that would explain the message.

    `running` is the text of the lines that led to the crash; `methods`, the names of the course's.
    """
    used = set(re.findall(r"\w+", running))
    for path in files:
        for node in nodes_of(path):
            if isinstance(node, ast.ClassDef):
                yield from ((path, *found) for found in _lost_attribute(message, node))
            elif isinstance(node, ast.Assign):
                target = ast.unparse(node.targets[0])
                if advice := _wrong_value(message, node.value, target, used, methods):
                    yield path, node.lineno, advice


def _wrong_value(message, value, target, used, methods):
    if re.search(UNCALLED, message) and getattr(value, "attr", None) in methods:
        return f"To call it, write {ast.unparse(value)}(), with the brackets."
    called = getattr(getattr(value, "func", None), "attr", None)
    if re.search(NONE, message) and called in _RETURN_NONE and target.split(".")[-1] in used:
        return f"{called} returns None, and this line stores that. Delete `{target} =`."
    return None


def _lost_attribute(message, kind):
    missing = re.match(rf"'{kind.name}' object has no attribute '(\w+)'", message)
    setups = [node for node in kind.body if missing and getattr(node, "name", "") == "__init__"]
    for node in (node for setup in setups for node in ast.walk(setup)):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id == missing[1]:
            yield (
                node.lineno,
                f"A plain `{node.id}` is gone when __init__ ends. Use self.{node.id}.",
            )
