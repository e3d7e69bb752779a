"""Writes into a solution the `# >` comments from which its stub is made."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from cardlab.publish.mentions import mentions_in
from cardlab.publish.stubs import (
    GIVEN,
    SOLUTION_ONLY,
    Function,
    by_line_number,
    does_work,
    first_line,
    is_main_guard,
    only_calls_main,
)

_PROGRAM = "# > TODO: Write the program here."
_LOOKS_LIKE_A_GUIDE = re.compile(r"^(\s*)# >(?! (given|solution only)$)", re.MULTILINE)
_ASSIGNMENT = ast.Assign | ast.AnnAssign


def with_guides(source: str, tested: Collection[str], shared: Collection[str], is_run: bool) -> str:
    """Adds guides that ask for the public functions and any script, and hide everything else.

    `tested` are the names in the tests, and `shared` those that the solution's other files import.
    `is_run` says whether a test runs this file. A file that has a TODO already is left as it is.
    """
    if re.search(r"^\s*# > *TODO", source, re.MULTILINE | re.IGNORECASE):
        return source
    source = _LOOKS_LIKE_A_GUIDE.sub(r"\1#  >", _with_bodies_on_own_lines(source))
    body = ast.parse(source).body
    as_a_module = _Guides(source, tested, shared)
    as_a_module.module(body, is_run)
    work = [node for node in body if _belongs_to_a_script(node)]
    has_tested_parts = any(getattr(node, "name", None) in tested for node in body)
    asks = "input" in mentions_in(work).names
    if as_a_module.has_a_todo and not (work and (is_run or asks or not has_tested_parts)):
        return as_a_module.text()
    as_a_script = _Guides(source, tested, shared)
    as_a_script.script(body, with_functions=as_a_module.has_a_todo)
    return as_a_script.text()


class _Guides:
    """The guides to add to one file, when it is read either as a `module` or as a `script`."""

    def __init__(self, source: str, tested: Collection[str], shared: Collection[str]) -> None:
        self._lines, self._tested = by_line_number(source), tested
        self._needed = {*shared, *mentions_in(_in_every_stub(ast.parse(source).body)).names}
        self._added: dict[int, list[str]] = defaultdict(list)  # Above the line of each number.
        self.has_a_todo = False

    def text(self) -> str:
        lines = []
        for number, line in enumerate(self._lines[1:], start=1):
            lines += [*self._added[number], line]
        return "\n".join(lines)

    def module(self, body: Sequence[ast.stmt], is_run: bool = False) -> None:
        for node in reversed(body):  # What a kept constant is made from is kept too.
            if isinstance(node, ast.If) and is_main_guard(node) and not only_calls_main(node):
                if is_run:
                    self._add_todo(node.body[0], _PROGRAM)
                else:
                    self._add(node, SOLUTION_ONLY)
            elif not only_calls_main(node):
                self._take(node, not getattr(node, "name", "").startswith("_"))

    def script(self, body: Sequence[ast.stmt], with_functions: bool) -> None:
        """The script's TODO comes after the last function that is asked for."""
        wanted = {*self._tested, *self._needed} if with_functions else ()
        asked = [n for n, node in enumerate(body) if getattr(node, "name", None) in wanted]
        cut = asked[-1] + 1 if asked else 0
        for node in reversed(body[:cut]):
            self._take(node, is_public=False)
        if first := next((node for node in body[cut:] if not _is_preamble(node)), None):
            # Comments that open a script say what it is for, as a docstring would, so they stay.
            above = self._lines[1 : first_line(first)]
            opens_the_file = all(line.startswith("#") for line in above)
            self._add_todo(first, _PROGRAM, first_line(first) if opens_the_file else 0)

    def _take(self, node: ast.stmt, is_public: bool) -> None:
        if isinstance(node, Function | ast.ClassDef):
            if self._lines[first_line(node) - 1].strip() in (GIVEN, SOLUTION_ONLY):
                return
            if not (is_public or node.name in self._tested or node.name in self._needed):
                self._add(node, SOLUTION_ONLY)
            elif isinstance(node, ast.ClassDef):
                self._take_class(node)
            elif code := _code_of(node):
                self._add_todo(code[0], f"# > TODO: Write {node.name}.")
            else:
                self._add(node, GIVEN, first_line(node))
        elif isinstance(node, _ASSIGNMENT):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = mentions_in(targets).names
            if any(name in self._needed for name in names):
                self._needed.update(mentions_in([node]).names)
                self._add(node, GIVEN, node.lineno)
                return
            for name in (name for name in names if name in self._tested):
                self._add(node, f"# > Define {name} here.")
            self._add(node, SOLUTION_ONLY)
        elif not _is_preamble(node):
            self._add(node, SOLUTION_ONLY)

    def _take_class(self, owner: ast.ClassDef) -> None:
        # The fields of a dataclass, and the members of an enum, stay in the stub.
        is_enum = re.search("Enum|Flag", " ".join(map(ast.unparse, owner.bases)))
        for node in reversed(owner.body):
            is_field = isinstance(node, _ASSIGNMENT if is_enum else ast.AnnAssign)
            if not is_field and node.lineno > owner.lineno:
                name = getattr(node, "name", "")
                self._take(node, not name.startswith("_") or name.endswith("__"))

    def _add_todo(self, node: ast.stmt, todo: str, line: int = 0) -> None:
        self._add(node, todo, line)
        self.has_a_todo = True

    def _add(self, node: ast.stmt, guide: str, line: int = 0) -> None:
        """Puts the guide above `line`, or else above the statement's comments, to hide them too."""
        start = first_line(node)
        indent = self._lines[start].removesuffix(self._lines[start].lstrip())
        while not line and re.match(r"\s*#(?![!]|.*coding[:=])", self._lines[start - 1]):
            start -= 1
        self._added[line or start].append(indent + guide)


def _is_preamble(node: ast.stmt) -> bool:
    return not (does_work(node) or isinstance(node, _ASSIGNMENT | Function | ast.ClassDef))


def _belongs_to_a_script(node: ast.stmt) -> bool:
    """Whether a top-level statement is a script's. An assignment is, only if it calls input()."""
    if isinstance(node, _ASSIGNMENT):
        return "input" in mentions_in([node]).names
    return does_work(node) and not is_main_guard(node)


def _code_of(function: Function) -> list[ast.stmt]:
    """The body without its docstring, or nothing if it only holds a place for a subclass's code."""
    code = function.body[1:] if ast.get_docstring(function) is not None else function.body
    is_empty = re.fullmatch(
        r"pass|\.\.\.|raise NotImplementedError.*", ast.unparse(ast.Module(code, []))
    )
    return [] if is_empty else code


def _in_every_stub(body: Sequence[ast.stmt]) -> Iterator[ast.AST]:
    """The parts of definitions that a stub keeps, and that need their names to be defined."""
    for node in body:
        if isinstance(node, Function):
            annotations = [getattr(each, "annotation", None) for each in ast.walk(node.args)]
            defaults = [*node.args.defaults, *node.args.kw_defaults]
            yield from filter(None, [*node.decorator_list, *defaults, *annotations, node.returns])
        elif isinstance(node, ast.ClassDef):
            yield from [*node.decorator_list, *node.bases, *_in_every_stub(node.body)]
            yield from (field for field in node.body if isinstance(field, ast.AnnAssign))
        elif only_calls_main(node):
            yield node


def _with_bodies_on_own_lines(source: str) -> str:
    """Splits lines such as `def twice(n): return 2 * n`, which have no room for a guide."""
    lines = source.split("\n")
    blocks = [node for node in ast.walk(ast.parse(source)) if isinstance(node, Function | ast.If)]
    for node in blocks:
        first, line = node.body[0], lines[node.body[0].lineno - 1].encode()
        head, rest = line[: first.col_offset].decode(), line[first.col_offset :].decode()
        if head.strip() and (isinstance(node, Function) or is_main_guard(node)):
            indent = lines[node.lineno - 1][: node.col_offset]
            step = "\t" if "\t" in indent else "    "
            lines[first.lineno - 1] = f"{head.rstrip()}\n{indent}{step}{rest}"
    return "\n".join(lines)
