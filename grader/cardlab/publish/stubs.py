"""A solution file becomes the stub that students receive.

Comments that begin with `# >` steer it. docs/writing-a-level.md says what each one does.
"""

import ast
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from cardlab.runtime.outline import MAIN_GUARD

GIVEN = "# > given"
SOLUTION_ONLY = "# > solution only"
Function = ast.FunctionDef | ast.AsyncFunctionDef

_GUIDE = re.compile(r"^(\s*)# >(.*)")
_TODO = re.compile(r"^(\s*)# > *TODO", re.IGNORECASE)
_LABEL = re.compile(r"# > TODO (\w+)")
_UNWRITTEN = "raise NotImplementedError"


def stub_of(solution: str, without: Collection[str] = ()) -> str:
    """The stub, `without` some TODOs. A function that has no other TODO is left out with them."""
    kept = "\n".join(line for line in _Stub(solution, without).lines if line is not None)
    lines = [line for line in _without_todos(kept.split("\n"), without) if line.strip() != GIVEN]
    stub = "\n".join(_GUIDE.sub(r"\1#\2", line) for line in lines)
    return re.sub(r"\n{4,}", "\n\n\n", stub).rstrip("\n") + "\n"


def hidden_statements(solution: str) -> list[ast.stmt]:
    """What the stub leaves out whole, or has lost the body of, in order."""
    return _Stub(solution).hidden


def unmarked_statements(solution: str) -> list[ast.stmt]:
    """The top-level statements that would be a student's work, and that are not marked as given.

    In a file with no guide at all, those include the constants.
    """
    lines = by_line_number(solution)
    return [
        node
        for node in ast.parse(solution).body
        if does_work(node) or (isinstance(node, ast.Assign) and "# >" not in solution)
        if lines[node.lineno - 1].strip() != GIVEN and not only_calls_main(node)
    ]


def by_line_number(source: str) -> list[str]:
    """The lines, after an empty one, so that each line's index is its number."""
    return ["", *source.split("\n")]


def is_marked_given(node: ast.stmt, lines: Sequence[str]) -> bool:
    return lines[first_line(node) - 1].strip() == GIVEN


def first_line(node: ast.stmt) -> int:
    """The line on which the statement starts, counting its decorators."""
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def is_main_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and bool(MAIN_GUARD.match(f"if {ast.unparse(node.test)}:"))


def only_calls_main(node: ast.stmt) -> bool:
    """Whether this is `if __name__ == "__main__": main()`, or gives away as little as that."""
    calls = [ast.unparse(part) for part in ast.walk(node) if isinstance(part, ast.Call)]
    others = [call for call in calls if not re.fullmatch(r"print\(\)|(sys\.)?exit\(.*", call)]
    return is_main_guard(node) and bool(re.fullmatch(r"\w+\((sys\.argv.*)?\)", " ".join(others)))


def does_work(node: ast.stmt) -> bool:
    """False for an import, a definition, a docstring, or an assignment that calls nothing."""
    if isinstance(node, ast.Assign | ast.AnnAssign | ast.Expr):
        return any(isinstance(part, ast.Call) for part in ast.walk(node))
    return not isinstance(node, ast.Import | ast.ImportFrom | ast.ClassDef | Function | ast.Pass)


@dataclass
class _Block:
    """How far the stub has got in a file or in a class."""

    is_class: bool = False
    is_hiding: bool = False  # A TODO has been passed.
    owes_a_raise: bool = False  # The latest TODO has no `raise NotImplementedError` yet.
    kept: list[ast.stmt] = field(default_factory=list)


class _Stub:
    """Goes through a solution, and works out the stub's `lines` and the `hidden` statements."""

    def __init__(self, solution: str, without: Collection[str] = ()) -> None:
        self._without = set(without)
        self._source = by_line_number(solution)
        self.lines: list[str | None] = [None, *self._source[1:]]  # None is a line that is left out.
        self.hidden: list[ast.stmt] = []
        body, block = ast.parse(solution).body, _Block()
        self._walk(body, 0, block)
        if body and block.is_hiding:
            self._keep_only_guides(range(_end(body[-1]) + 1, len(self._source)))

    def _walk(self, body: Sequence[ast.stmt], after: int, block: _Block) -> None:
        for node in body:
            above = range(after + 1, first_line(node))
            todos = [_TODO.match(self._source[n]) for n in above]
            if any(todo and len(todo[1]) <= node.col_offset for todo in todos):
                block.is_hiding = block.owes_a_raise = True
            self._take(node, above, block)
            after = _end(node)

    def _take(self, node: ast.stmt, above: range, block: _Block) -> None:
        inside = range(first_line(node), _end(node) + 1)
        marks = {self._source[n].strip(): n for n in above}
        guides = [n for n in inside if _GUIDE.match(self._source[n])]
        has_a_todo = any(_TODO.match(self._source[n]) for n in guides)
        stays = GIVEN in marks or only_calls_main(node) or _is_import_or_text(node)
        if SOLUTION_ONLY in marks or self._source[node.lineno].rstrip().endswith(SOLUTION_ONLY):
            self._leave_out(node, marks.get(SOLUTION_ONLY, inside.start))
            return
        labels = {label for n in guides for label in _LABEL.findall(self._source[n])}
        if isinstance(node, Function) and labels and labels <= self._without:
            self._leave_out(node, inside.start)
            return
        if isinstance(node, Function) and guides:
            self._empty(node, guides)
        elif isinstance(node, ast.ClassDef) and (guides or not block.is_hiding or stays):
            self._walk_within(node, _Block(is_class=True))
        elif isinstance(node, ast.If) and is_main_guard(node) and has_a_todo and not node.orelse:
            self._walk_within(node, _Block(is_hiding=block.is_hiding))
            block.is_hiding = True
        elif has_a_todo or (block.is_hiding and not stays):
            self._hide(node, above, block, has_a_todo)
            return
        block.kept.append(node)

    def _walk_within(self, node: ast.ClassDef | ast.If, block: _Block) -> None:
        self._walk(node.body, node.lineno, block)
        written = [self.lines[n] or "" for n in range(node.lineno, _end(node) + 1)]
        if not block.kept and not any(_UNWRITTEN in line for line in written):
            self.lines[_end(node)] = self._indent(node.body[0]) + "pass"

    def _leave_out(self, node: ast.stmt, start: int) -> None:
        while start > 1 and isinstance(node, Function) and not self._source[start - 1].strip():
            start -= 1
        self.lines[start : _end(node) + 1] = [None] * (_end(node) + 1 - start)
        self.hidden.append(node)

    def _empty(self, function: Function, guides: Sequence[int]) -> None:
        """Of the function's body, only the docstring and the guides stay."""
        first, end = function.body[0], _end(function)
        start = min(guides[0], first_line(first))
        if ast.get_docstring(function):
            start = _end(first) + 1
        indent, last = self._indent(first), end
        while last + 1 < len(self._source) and self._source[last + 1].startswith(f"{indent}#"):
            last += 1
        self._keep_only_guides(range(start, last + 1), indent)
        self.lines[last] = "\n".join(filter(None, [self.lines[last], indent + _UNWRITTEN]))
        self.hidden.append(function)

    def _hide(self, node: ast.stmt, above: range, block: _Block, has_a_todo: bool) -> None:
        indent = self._indent(node)
        guides = [n for n in above if _GUIDE.match(self._source[n])]
        if block.is_hiding:
            self._keep_only_guides(range(guides[0] if guides else above.start, above.stop))
        self._keep_only_guides(range(first_line(node), _end(node) + 1), indent)
        if has_a_todo or (block.owes_a_raise and does_work(node) and not block.is_class):
            self.lines[_end(node)] = indent + _UNWRITTEN
            block.owes_a_raise = False
        block.is_hiding = True
        self.hidden.append(node)

    def _indent(self, node: ast.stmt) -> str:
        """The statement's indentation, with tabs where the file has tabs."""
        return re.sub(r"[^\t]", " ", self._source[node.lineno][: node.col_offset])

    def _keep_only_guides(self, numbers: range, indent: str | None = None) -> None:
        for n in numbers:
            line = self._source[n]
            if not _GUIDE.match(line) or line.strip() == SOLUTION_ONLY:
                self.lines[n] = None
            elif indent is not None:
                self.lines[n] = indent + line.lstrip()


def _without_todos(lines: list[str], labels: Collection[str]) -> list[str]:
    """The lines without these TODOs, each of which takes in the `# >` lines that follow it."""
    kept, is_left_out = [], False
    for line in lines:
        if todo := _LABEL.search(line):
            is_left_out = todo[1] in labels
        elif not _GUIDE.match(line):
            is_left_out = False
        if not is_left_out:
            kept.append(line)
    return kept


def _is_import_or_text(node: ast.stmt) -> bool:
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or isinstance(node, ast.Import | ast.ImportFrom)


def _end(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno
