"""A solution file becomes the stub that students receive.

Comments that begin with `# >` steer it. Inside a function they replace everything after the
docstring; elsewhere they stay where they are. `# > solution only` at the end of a statement's
first line leaves that statement out. `# > given` on the line above a function tells the leak check
that students are meant to receive it finished.
"""

import ast
import re
from collections.abc import Collection

_GUIDE = re.compile(r"^(\s*)# >(.*)")
_TODO = re.compile(r"# > TODO (\w+)")
_SOLUTION_ONLY = "# > solution only"
GIVEN = "# > given"


def stub_of(solution: str, without: Collection[str] = ()) -> str:
    """`without` names TODOs to leave out. A function that has no other TODO goes with them."""
    lines = solution.splitlines()
    for node in reversed(_statements(ast.parse(solution).body)):
        end = node.end_lineno or node.lineno
        todos = set(_TODO.findall("\n".join(lines[node.lineno : end])))
        is_not_set = isinstance(node, ast.FunctionDef) and todos and todos <= set(without)
        if is_not_set or lines[node.lineno - 1].endswith(_SOLUTION_ONLY):
            start = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]) - 1
            while start and isinstance(node, ast.FunctionDef) and not lines[start - 1].strip():
                start -= 1
            del lines[start:end]
        elif isinstance(node, ast.FunctionDef):
            guides = [n for n in range(node.lineno, end) if _GUIDE.match(lines[n])]
            if guides:
                docstring_end = node.body[0].end_lineno if ast.get_docstring(node) else None
                unwritten = " " * node.body[0].col_offset + "raise NotImplementedError"
                lines[docstring_end or guides[0] : end] = [*(lines[n] for n in guides), unwritten]
    lines = [line for line in _without_todos(lines, without) if line.strip() != GIVEN]
    stub = "\n".join(_GUIDE.sub(r"\1#\2", line) for line in lines)
    return re.sub(r"\n{4,}", "\n\n\n", stub) + "\n"


def _without_todos(lines: list[str], labels: Collection[str]) -> list[str]:
    """A TODO goes on over the `# >` lines that follow it, as far as the next TODO."""
    kept, is_left_out = [], False
    for line in lines:
        if todo := _TODO.search(line):
            is_left_out = todo[1] in labels
        elif not _GUIDE.match(line):
            is_left_out = False
        if not is_left_out:
            kept.append(line)
    return kept


def _statements(body: list[ast.stmt]) -> list[ast.stmt]:
    """A module's statements and those of its classes, in order."""
    found = []
    for node in body:
        found.append(node)
        if isinstance(node, ast.ClassDef):
            found += _statements(node.body)
    return found
