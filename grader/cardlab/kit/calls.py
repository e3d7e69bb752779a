"""Finds the calls that ordinary tests make, and varies their numbers. No test is run.

This only has to be right often enough. Answers come from real runs, so a call that was put together
wrongly fails and is dropped, and any other call gives true questions.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random

from cardlab.kit.model import Assignment
from cardlab.runtime import outline
from cardlab.runtime.questions.model import Case
from cardlab.text import decode

_TYPED = re.compile(r"(?!builtins\.|sys\.|__|None|\W*$|.*\.py$)[\w ,.-]{1,20}")
_START = "import types\nself, __file__ = types.SimpleNamespace(), 'test.py'"


def calls_in_tests(files: Sequence[Path], assignment: Assignment) -> list[Callable[[Random], Case]]:
    """A maker of cases for each function and script that the files call."""
    modules = {file.removesuffix(".py") for file in (*assignment.solution, *assignment.provided)}
    scripts = [file for file, stub in assignment.starter.items() if outline.is_script(stub)]
    functions = {
        each.name.rpartition(".")[2]
        for file, source in assignment.solution.items()
        for each in outline.definitions(source)
    }
    cases: dict[str, list[Case]] = defaultdict(list)
    for text in (decode(file.read_bytes()) for file in files):
        try:
            tree = ast.parse(text)
        except SyntaxError:  # Grading reports this.
            continue
        is_ordinary = any(_imports_from(node, modules) for node in tree.body)
        for name, code in _calls(tree, functions) if is_ordinary else ():
            cases[name].append(Case(code))
        for script in (each for each in scripts if each.removesuffix(".py") in text):
            typed = list(_typed(tree))
            needed = min(assignment.solution[script].count("input("), max(map(len, [[], *typed])))
            cases[script] += [Case(script, each) for each in typed if len(each) >= needed]
    return [partial(_varied, each) for each in cases.values() if each]


def _calls(tree: ast.Module, functions: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each call of one of the functions: its name, and lines that lead up to it."""
    defined = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    for body in [tree.body, *(node.body for node in tree.body if isinstance(node, ast.ClassDef))]:
        own = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
        set_up = [
            node for name in ("setUp", "setup_method") if name in own for node in own[name].body
        ]
        for test in (node for name, node in own.items() if name.startswith("test")):
            for row in _parameters(test):
                lines = [*map(ast.unparse, set_up), *_fixtures(test, defined), *row]
                for statement in _flattened(test.body):
                    for node in ast.walk(statement):
                        if isinstance(node, ast.Call) and (name := _called(node)) in functions:
                            yield name, _with_definitions([*lines, ast.unparse(node)], tree)
                    is_step = (
                        isinstance(statement, ast.Expr) and _called(statement.value) in functions
                    )
                    if is_step or isinstance(statement, ast.Assign):
                        lines.append(ast.unparse(statement))


def _with_definitions(lines: list[str], tree: ast.Module) -> str:
    """The lines, after those of the test file's imports and constants that they need."""
    code = "\n".join(lines)
    for node in reversed(tree.body):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            names = [alias.asname or alias.name.partition(".")[0] for alias in node.names]
        else:
            names = [ast.unparse(each) for each in getattr(node, "targets", ())]
        if not {"*", *re.findall(r"\w+", code)}.isdisjoint(names):
            code = f"{ast.unparse(node)}\n{code}"
    return f"{_START}\n{code}"


def _imports_from(node: ast.stmt, modules: Collection[str]) -> bool:
    if isinstance(node, ast.ImportFrom):
        return node.module in modules
    return isinstance(node, ast.Import) and any(alias.name in modules for alias in node.names)


def _called(node: ast.expr) -> str:
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _flattened(body: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in body:
        yield from _flattened(statement.body) if isinstance(statement, ast.With) else [statement]


def _fixtures(test: ast.FunctionDef, defined: Mapping[str, ast.FunctionDef]) -> Iterator[str]:
    for name in (each.arg for each in test.args.args if each.arg in defined):
        for statement in defined[name].body:
            yield re.sub(r"^(return|yield) ", f"{name} = ", ast.unparse(statement))


def _parameters(test: ast.FunctionDef) -> list[list[str]]:
    """For each row of the test's `parametrize`, a line that sets its names."""
    for mark in test.decorator_list:
        if isinstance(mark, ast.Call) and _called(mark) == "parametrize" and len(mark.args) > 1:
            names = ", ".join(re.findall(r"\w+", ast.unparse(mark.args[0])))
            return [[f"{names} = {ast.unparse(row)}"] for row in getattr(mark.args[1], "elts", ())]
    return [[]]


def _typed(tree: ast.Module) -> Iterator[list[str]]:
    """Whatever looks like answers to input(): a list of short values, or a text of short lines."""
    for node in ast.walk(tree):
        items = node.args if isinstance(node, ast.Call) else getattr(node, "elts", ())
        answers = [str(item.value) for item in items if isinstance(item, ast.Constant)]
        if isinstance(node, ast.Constant) and "\n" in str(node.value):
            answers = str(node.value).splitlines()
        if answers and all(map(_TYPED.fullmatch, answers)):
            yield answers


def _varied(cases: Sequence[Case], random: Random) -> Case:
    code, typed = random.choice(cases)
    if "\n" in code:
        tree = ast.parse(code)
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and type(node.value) in (int, float):
                node.value = _near(node.value, random)  # type: ignore[arg-type]
        code = ast.unparse(tree)
    if len(typed) > 1 and typed[0].isdecimal():  # This gives a loop over the answers more rounds.
        typed = [typed[0]] * random.choice([0, 0, 1, 2]) + [*typed]
    return Case(code, [str(_near(int(t), random)) if t.isdecimal() else t for t in typed])


def _near(number: float, random: Random) -> float:
    reach = max(3, round(min(number, 1000)) // 2)
    return round(abs(number + random.randint(-reach, reach)), 2)
