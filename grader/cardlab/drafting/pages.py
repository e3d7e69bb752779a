"""The handout and the first public check of a drafted kit, both made from its stubs."""

import ast
import doctest
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from cardlab.kit.load import default_root
from cardlab.publish.stubs import Function, is_main_guard
from cardlab.runtime.outline import definition_at, is_script

TEMPLATES = Path(__file__).with_name("templates")

_MARKS = """\
## Marks

This work is marked out of 100, and {{pass mark}} is a pass. The checks that you can run are only a
start: the marking tests more than they do, so try your code on examples of your own.
"""
_CHECK = '''

def test_{number}_{label}(written):
    """{name} is written"""
    written({file!r}{function})
'''
_STEP = """\
[[step]]
name = {name}
file = {file}
tests = "test_{number}_"
hints = []
"""


@dataclass(frozen=True)
class _Task:
    """A function to write, or a script."""

    file: str
    name: str  # "Basket.add", or the name of a script's file.
    heading: str
    docstring: str


def start_page() -> str:
    """The standard kit's first page, without what need not be true of another kit."""
    page = (default_root() / "levels/START-HERE.md").read_text("utf-8")
    page = re.sub(r", all of\swhich follow from the handouts", "", page)
    return re.sub(r"^## If (you like|the course).*\n(?:(?!## ).*\n)*", "", page, flags=re.MULTILINE)


def handout(title: str, stubs: Mapping[str, str]) -> str:
    parts = [f"# {title}", "Write your code where each file has a `TODO`."]
    for file, stub in stubs.items():
        module = ast.parse(stub)
        parts += [f"## `{file}`", _as_markdown(ast.get_docstring(module) or _opening_comment(stub))]
        classes = {node.name: node for node in module.body if isinstance(node, ast.ClassDef)}
        for task in _tasks(file, stub):
            if owner := classes.pop(task.name.partition(".")[0], None):
                parts += [
                    f"### The class `{owner.name}`",
                    _as_markdown(ast.get_docstring(owner) or ""),
                ]
            parts += [task.heading, _as_markdown(task.docstring)]
    return "\n\n".join(filter(None, [*parts, _MARKS]))


def first_checks(stubs: Mapping[str, str]) -> tuple[str, str]:
    """A file of public tests, and its steps.toml. They give away nothing of the hidden tests."""
    tests, steps = (TEMPLATES / "first_checks.txt").read_text("utf-8"), []
    tasks = [task for file, stub in stubs.items() for task in _tasks(file, stub)]
    for number, task in enumerate(tasks, start=1):
        label = re.sub(r"[\W_]+", "_", task.name).strip("_")
        function = "" if task.name == task.file else f", {task.name!r}"
        tests += _CHECK.format(**vars(task), number=number, label=label, function=function)
        if not is_script(stubs[task.file]) and (lines := _as_asserts(task.docstring)):
            imports = _imports_for("\n".join(lines), task.file, stubs[task.file])
            body = [f'"""{task.name} gives what its examples show"""', *imports, *lines]
            tests += f"\n\ndef test_{number}_examples():\n"
            tests += "".join(f"    {line}\n" for line in body)
        name, file = (json.dumps(text, ensure_ascii=False) for text in (task.name, task.file))
        steps.append(_STEP.format(name=name, file=file, number=number))
    return tests, "\n".join(steps)


def _tasks(file: str, stub: str) -> Iterator[_Task]:
    todos = [n for n, line in enumerate(stub.split("\n"), 1) if re.match(r"\s*# *TODO", line)]
    tree = ast.parse(stub)
    functions = [node for node in ast.walk(tree) if isinstance(node, Function)]
    seen = set()
    for node in sorted(functions, key=lambda node: node.lineno):
        own = [n for n in todos if node.lineno <= n <= (node.end_lineno or 0)]
        todos = [n for n in todos if n not in own]
        if own and (found := definition_at(stub, node.lineno)) and found.name not in seen:
            seen.add(found.name)  # A property's setter has the name of its getter.
            parameters = re.sub(r"^(self|cls)\b(, )?", "", ast.unparse(node.args))
            call = "" if "property" in map(ast.unparse, node.decorator_list) else f"({parameters})"
            marks = "####" if "." in found.name else "###"
            heading = f"{marks} `{found.name.removesuffix('.__init__')}{call}`"
            yield _Task(file, found.name, heading, ast.get_docstring(node) or "")
    if todos or not seen:
        is_run = is_script(stub) or any(map(is_main_guard, tree.body))
        yield _Task(file, file, f"This program is run with `python {file}`." if is_run else "", "")


def _opening_comment(stub: str) -> str:
    """The comment at the top of a file, without its TODO or the lines that are meant for tools."""
    lines = takewhile(lambda line: re.match(r"#(?! *TODO)", line), stub.split("\n"))
    prose = (line for line in lines if not re.match(r"#!|.*coding[:=]", line))
    return "\n".join(line.lstrip("#").removeprefix(" ") for line in prose).strip()


def _as_markdown(docstring: str) -> str:
    """The docstring as Markdown, in which examples and indented lines keep their layout."""
    return "\n\n".join(
        f"```\n{paragraph}\n```" if re.search(r"^( |>>>)", paragraph, re.MULTILINE) else paragraph
        for paragraph in docstring.split("\n\n")
    )


def _as_asserts(docstring: str) -> list[str]:
    """The docstring's `>>>` examples, up to the first whose result is not a plain value."""
    lines, checked = [], 0
    with suppress(ValueError, SyntaxError):
        for example in doctest.DocTestParser().get_examples(docstring):
            if example.want:
                call = ast.parse(example.source, mode="eval").body
                expected = ast.parse(repr(ast.literal_eval(example.want)), mode="eval").body
                if "print(" in example.source or "..." in example.want:
                    break
                lines.append(ast.unparse(ast.Assert(ast.Compare(call, [ast.Eq()], [expected]))))
                checked = len(lines)
            else:
                lines += example.source.splitlines()
    return lines[:checked]


def _imports_for(code: str, file: str, stub: str) -> list[str]:
    """The import that `code` needs, since an example uses its module's names without one."""
    defined = [getattr(node, "name", "") for node in ast.parse(stub).body]
    names = [name for name in defined if name in re.findall(r"\w+", code)]
    return [f"from {file.removesuffix('.py')} import {', '.join(names)}"] if names else []
