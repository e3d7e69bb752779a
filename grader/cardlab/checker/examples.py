"""Lines that a student can paste into Python to see a failure, with none of the tests' notation.

They are the test's own lines, if those need nothing but the student's program. Otherwise they are
made from the record: the arguments of the failing call are built, and the call is made.
Their last line shows the very thing that the check judged. If that is not sure, there are no lines.
"""

from __future__ import annotations

import ast
import builtins
import copy
import re
import textwrap
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from keyword import iskeyword
from typing import NamedTuple

from cardlab.runtime import outline
from cardlab.runtime.pictures import Pictures
from cardlab.runtime.program import Program
from cardlab.runtime.recording.record import Call, Origin, Record, Value
from cardlab.runtime.recording.runs import Run, last_run
from cardlab.runtime.recording.wording import SIGNS

_MOST_ITEMS = 12
_USES_CHANCE = re.compile(r"\brandom\.|\brand(int|range)\(")
_WIDTH = 74


class _CannotPaste(Exception):
    """Some value or name cannot be written without the test's help."""


def example_from_test(
    module: ast.Module,
    test: ast.FunctionDef,
    last_line: int,
    given: Mapping[str, object],
    program: Program,
) -> str:
    """The test as far as `last_line`, with a print for each assert. Empty if that cannot be."""
    body = test.body[1:] if ast.get_docstring(test) else test.body
    try:
        steps = [plain for each in body if each.lineno <= last_line for plain in _plain(each)]
        steps = [_FilledIn(given).visit(step) for step in steps]
        return _with_definitions(steps, module, _modules(program))
    except _CannotPaste:
        return ""


class _FilledIn(ast.NodeTransformer):
    """Writes the value of each of a test's parameters in place of its name."""

    def __init__(self, given: Mapping[str, object]) -> None:
        self._given = given

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self._given:
            return node
        if not isinstance(node.ctx, ast.Load):
            raise _CannotPaste
        return ast.parse(_literal(self._given[node.id]), mode="eval").body


def _plain(statement: ast.stmt) -> list[ast.stmt]:
    if isinstance(statement, ast.With):  # It is there to expect an error.
        return [plain for inner in statement.body for plain in _plain(inner)]
    if hasattr(statement, "body"):
        raise _CannotPaste
    if not isinstance(statement, ast.Assert):
        return [statement]
    return [ast.parse(f"print({', '.join(map(ast.unparse, _subjects(statement)))})").body[0]]


def _subjects(statement: ast.Assert) -> list[ast.expr]:
    """What an assert looks at: the sides of a comparison that are results, or else all of it."""
    test = statement.test
    if not (isinstance(test, ast.Compare) and isinstance(test.ops[0], (ast.Eq, ast.Is, ast.IsNot))):
        return [test]
    sides = [test.left, test.comparators[0]]
    if all(isinstance(side, ast.Name) for side in sides):
        return [test]
    return sides if statement.msg and isinstance(sides[1], ast.Call) else sides[:1]


def _with_definitions(steps: list[ast.stmt], module: ast.Module, modules: Collection[str]) -> str:
    """Puts before the steps the imports and constants of the test's file that they need."""
    needed = _names(steps, ast.Load) - _names(steps, ast.Store) - set(vars(builtins))
    definitions: list[str] = []
    for statement in reversed(module.body):
        if isinstance(statement, ast.Assign) and needed & _names([statement], ast.Store):
            needed = (needed | _names([statement], ast.Load)) - _names([statement], ast.Store)
            definitions.insert(0, ast.unparse(statement))
        elif isinstance(statement, (ast.Import, ast.ImportFrom)):
            part = copy.copy(statement)
            part.names = [each for each in statement.names if each.name in needed]
            source = getattr(statement, "module", statement.names[0].name)
            if part.names and source in modules:
                needed -= {each.name for each in part.names}
                definitions.insert(0, ast.unparse(part))
    if needed - set(vars(builtins)):
        raise _CannotPaste
    return "\n".join([*_packed(definitions), *map(ast.unparse, steps)])


def _names(statements: Iterable[ast.stmt], use: type) -> set[str]:
    nodes = (node for statement in statements for node in ast.walk(statement))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


def _literal(value: object) -> str:
    if not isinstance(value, (int, float, str, list, tuple, dict, type(None))):
        raise _CannotPaste
    return _if_literal(repr(value))


def _if_literal(text: str) -> str:
    with suppress(ValueError, SyntaxError):
        ast.literal_eval(text)
        return text
    raise _CannotPaste


def _modules(program: Program) -> set[str]:
    return {file.removesuffix(".py") for file in [*program.sources, *program.given]}


def _packed(statements: Iterable[str]) -> list[str]:
    """Several to a line, to save room on the screen."""
    lines: list[str] = []
    for line in statements:
        if lines and len(lines[-1]) + len(line) + 2 <= _WIDTH:
            lines[-1] += f"; {line}"
        else:
            lines.append(line)
    return lines


class Judged(NamedTuple):
    """What a check found wrong with a call that raised no error."""

    heading: str
    actual: str
    pictures: Pictures

    def is_about(self, values: Sequence[Value], position: int) -> bool:
        """Whether the actual value names just the pictures that this value holds, in order."""
        text = re.sub(r"\w+", lambda word: self.pictures.name_for(word[0]) or word[0], self.actual)
        named = [piece.text for piece in self.pictures.draw(text)[1::2]]
        return bool(named) and named == list(_pictures_in(values, position))

    def is_about_result(self, values: Sequence[Value], position: int) -> bool:
        value = values[position]
        if value.kind != "plain":
            return bool(value.name) and self.is_about(values, position)
        opposite = {"True": "False", "False": "True"}.get(value.text)
        quoted = rf"\b(returned|gave) {re.escape(value.text)}(?!\w)|should be {opposite},"
        return value.text == self.actual or bool(re.search(quoted, self.heading))


def _pictures_in(values: Sequence[Value], position: int, depth: int = 2) -> Iterator[str]:
    if values[position].name:
        yield values[position].name
    elif depth:
        for _, part in values[position].parts:
            yield from _pictures_in(values, part, depth - 1)


def example_from_record(record: Record, program: Program, judged: Judged | None) -> str:
    """The record's last call, with its arguments as they were. Empty if it may not show the fault.

    `judged` is None if the failure is an error, or a run that had to be stopped.
    """
    run = last_run(record, program.sources)
    try:
        example = _Writer(record, program).example(run, judged) if run else []
    except _CannotPaste:
        return ""
    answers = [repr(answer) for step in record.steps for _, answer in step.asked]
    if example and answers:
        comment = f"Answer its questions with: {', '.join(answers)}"
        example[-1:-1] = textwrap.wrap(comment, _WIDTH, initial_indent="# ", subsequent_indent="# ")
    return "\n".join(example)


def with_note_on_chance(example: str, record: Record, program: Program) -> str:
    lines = (outline.code_lines(program.sources[file])[n - 1] for file, n in record.lines_run())
    if example and any(map(_USES_CHANCE.search, lines)):
        return f"{example}\n# Your code uses chance, so try this more than once."
    return example


def _variable_for(class_name: str) -> str:
    """The last word of the name, in small letters."""
    word = re.split(r"(?<=[a-z])(?=[A-Z])", class_name)[-1].lower()
    is_taken = word == class_name or hasattr(builtins, word) or iskeyword(word)
    return "thing" if is_taken else word


class _Writer:
    def __init__(self, record: Record, program: Program) -> None:
        self._values, self._program = record.values, program
        self._origins = {record.values[each.value].identity: each for each in record.origins}
        self._imports: dict[str, set[str]] = {}
        self._used = {
            position
            for step in record.steps
            for position in (*step.variables.values(), step.result)
        }

    def example(self, run: Run, judged: Judged | None) -> list[str]:
        lines, arguments, shown = [], [], []
        after = run.end.variables if run.end else {}
        is_new = run.call.function.endswith(".__init__")
        parameters = run.call.parameters[1:] if is_new else run.call.parameters
        for parameter in parameters:
            position = run.start.variables[parameter]
            value = self._values[position]
            if value.kind != "object" or (value.name and parameter != "self"):
                arguments.append(self._expression(position))
                continue
            variable = _variable_for(value.text) if parameter == "self" else parameter
            lines += self._statements(variable, value)
            arguments.append(variable)
            now = after.get(parameter, position)
            if judged and judged.is_about(self._values, now) and self._can_print(value):
                shown.append(variable)
        call = self._call(run.call, arguments)
        result = run.end.result if run.end else None
        if not judged and result is None:  # The call itself went wrong.
            lines.append(call)
        elif not judged or result is None or is_new:
            raise _CannotPaste
        elif shown:  # An assignment keeps Python's prompt from showing a result that is right.
            has_result = self._values[result].text != "None"
            lines.append(f"{'result = ' if has_result else ''}{call}; print({shown[0]})")
        elif judged.is_about_result(self._values, result):
            lines.append(f"print({call})")
        else:
            raise _CannotPaste
        imports = [
            f"from {module} import {', '.join(sorted(names))}"
            for module, names in sorted(self._imports.items())
        ]
        return [*_packed(imports), *lines]

    def _call(self, call: Call, arguments: list[str]) -> str:
        owner, _, name = call.function.rpartition(".")
        if not owner or name == "__init__":
            name = self._imported(call.file.removesuffix(".py"), owner or name)
            return f"{name}({', '.join(arguments)})"
        if call.parameters[:1] != ("self",):
            raise _CannotPaste
        if name in SIGNS:
            return f" {SIGNS[name]} ".join(arguments)
        if name in ("__len__", "__str__", "__repr__", "__hash__"):
            return f"{name.strip('_')}({arguments[0]})"
        return f"{arguments[0]}.{name}({', '.join(arguments[1:])})"

    def _statements(self, variable: str, value: Value) -> list[str]:
        """Makes the object as the test did, and then sets each attribute that has changed since."""
        origin = self._origins.get(value.identity)
        if not origin:
            return [f"{variable} = {self._from_attributes(value)}"]
        at_first = dict(self._values[origin.value].parts)
        return [
            f"{variable} = {self._as_made(origin)}",
            *(
                self._assignment(f"{variable}.{name}", part, at_first.get(name))
                for name, part in value.parts
                if at_first.get(name) != part
            ),
        ]

    def _assignment(self, target: str, position: int, at_first: int | None) -> str:
        """Of a long list that was rearranged, only the stretch that the call used is set."""
        value = self._values[position]
        is_same_size = at_first is not None and self._values[at_first].size == value.size
        if value.text != "list" or value.size <= _MOST_ITEMS or not is_same_size:
            return f"{target} = {self._expression(position)}"
        used = [n for n, (_, part) in enumerate(value.parts) if part in self._used]
        if not used or used[-1] - used[0] >= min(len(used), _MOST_ITEMS):
            raise _CannotPaste
        stretch = value.parts[used[0] : used[-1] + 2]  # Corrected code may use the next item too.
        items = ", ".join(self._expression(part) for _, part in stretch)
        return f"{target}[{used[0]}:{used[0] + len(stretch)}] = [{items}]"

    def _expression(self, position: int) -> str:
        value = self._values[position]
        origin = self._origins.get(value.identity) if value.identity else None
        if origin and origin.value == position:
            return self._as_made(origin)
        if value.kind == "plain" and value.module:
            self._imported(value.module, value.text.partition(".")[0])
            return value.text
        if value.kind == "plain":
            return _if_literal(value.text)
        if value.kind == "object":
            return self._from_attributes(value)
        if value.text not in ("list", "tuple") or not value.size == len(value.parts) <= _MOST_ITEMS:
            raise _CannotPaste
        items = ", ".join(self._expression(part) for _, part in value.parts)
        return (
            f"[{items}]" if value.kind == "list" else f"({items}{',' if value.size == 1 else ''})"
        )

    def _as_made(self, origin: Origin) -> str:
        made = self._values[origin.value]
        module, name = (made.module, made.text) if origin.name == "__init__" else origin[:2]
        arguments = [self._expression(position) for position in origin.arguments]
        return f"{self._imported(module, name)}({', '.join(arguments)})"

    def _from_attributes(self, value: Value) -> str:
        """For an object that is no more than the arguments that it was made with."""
        source = self._program.sources.get(f"{value.module}.py", "")
        init = outline.definition_named(source, f"{value.text}.__init__")
        heading = outline.code_lines(source)[init.first - 1] if init else ""
        inside = heading.partition("(")[2].rpartition(")")[0]
        parameters = [
            each.partition("=")[0].partition(":")[0].strip() for each in inside.split(",")
        ]
        attributes = {name.lstrip("_"): part for name, part in value.parts}
        if not init or set(parameters[1:]) != set(attributes):
            raise _CannotPaste
        arguments = ", ".join(self._expression(attributes[name]) for name in parameters[1:])
        return f"{self._imported(value.module, value.text)}({arguments})"

    def _can_print(self, value: Value) -> bool:
        """Whether the class, or one that it may inherit from, has a __str__, and none is a stub."""
        for text in self._program.sources.values():
            methods = (each for each in outline.definitions(text) if each.name.endswith(".__str__"))
            if any(outline.is_stub(text, method) for method in methods):
                return False
        source = self._program.sources.get(f"{value.module}.py", "")
        is_derived = f"class {value.text}(" in source
        return is_derived or bool(outline.definition_named(source, f"{value.text}.__str__"))

    def _imported(self, module: str, name: str) -> str:
        if module not in _modules(self._program):
            raise _CannotPaste
        self._imports.setdefault(module, set()).add(name)
        return name
