"""A solution file becomes the stub that students receive.

Comments that begin with `# >` steer it. Inside a function they replace everything after the
docstring; elsewhere they stay where they are. `# > solution only` at the end of a statement's
first line leaves that statement out. `# > given` on the line above a function tells the leak check
that students are meant to receive it finished.
"""

import ast
import re

_GUIDE = re.compile(r"^(\s*)# >(.*)")
_SOLUTION_ONLY = "# > solution only"
GIVEN = "# > given"


def stub_of(solution: str) -> str:
    lines = solution.splitlines()
    for node in reversed(_statements(ast.parse(solution).body)):
        end = node.end_lineno or node.lineno
        if lines[node.lineno - 1].endswith(_SOLUTION_ONLY):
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
    stub = "\n".join(_GUIDE.sub(r"\1#\2", line) for line in lines if line.strip() != GIVEN)
    return re.sub(r"\n{4,}", "\n\n\n", stub) + "\n"


def _statements(body: list[ast.stmt]) -> list[ast.stmt]:
    """A module's statements and those of its classes, in order."""
    found = []
    for node in body:
        found.append(node)
        if isinstance(node, ast.ClassDef):
            found += _statements(node.body)
    return found
