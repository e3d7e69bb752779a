"""Divides a student's file into parts, so that a reply can say which parts it depended on.

"deck.py 3" is the body of that file's fourth function, and "deck.py" is all that lies outside the
bodies. "deck.py lines" is where each statement stands, which only an error's place depends on.
"""

import ast
from collections.abc import Iterator
from hashlib import sha256

from ...runtime.compiling import parse, statements

REACHED = "__reached__"  # A dictionary in each module, which gains the name of each part that runs.


def with_marks(file: str, tree: ast.Module) -> ast.Module:
    """Each function now begins by noting that it has run."""
    for part, function in _functions(file, tree):
        first = 0 if ast.get_docstring(function, clean=False) is None else 1
        mark = ast.parse(f"{REACHED}[{part!r}] = None").body[0]
        for node in ast.walk(mark):
            ast.copy_location(node, function.body[min(first, len(function.body) - 1)])
        function.body.insert(first, mark)
    return tree


def fingerprints(file: str, source: str) -> dict[str, str]:
    """A digest of each part. This raises an error if the file does not compile."""
    tree = parse(file, source)
    statements(file, tree)
    lines = [node.lineno for node in ast.walk(tree) if isinstance(node, ast.stmt)]
    parts = {f"{file} lines": str(lines)}
    for part, function in _functions(file, tree):
        body = ast.dump(function)
        if "Yield" not in body:  # Calling a generator does not run its body, and so leaves no mark.
            parts[part] = body
            function.body = [ast.Expr(ast.Constant(ast.get_docstring(function, clean=False)))]
    parts[file] = ast.dump(tree)
    return {part: sha256(ascii(text).encode()).hexdigest() for part, text in parts.items()}


def _functions(file: str, tree: ast.Module) -> Iterator[tuple[str, ast.FunctionDef]]:
    """The functions at the top level, and the methods of the classes there."""
    blocks = (node.body if isinstance(node, ast.ClassDef) else [node] for node in tree.body)
    functions = (node for block in blocks for node in block if isinstance(node, ast.FunctionDef))
    return ((f"{file} {number}", function) for number, function in enumerate(functions))
