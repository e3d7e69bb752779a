"""The data set's questions and programs, and a kit that marks them."""

import ast
import gzip
import json
import re
from dataclasses import dataclass
from pathlib import Path
from symtable import symtable

from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.kit.load import VERSION

_RUBRIC = """\
name = "{name}"
title = "Question {number}"
assignment = "{name}"
order = {order}
pass_mark = 100
files = ["{name}.py"]
"""
_CRITERION = """
[tests.case_{n}]
points = {points}
hint = ""
judges = ["{function}"]
"""
_TEST = """
def test_case_{n}(student):
    {title!r}
    student.do("from {name} import {imports}")
    student.expect({call!r}, {result})
"""


@dataclass(frozen=True)
class Question:
    number: str
    reference: str
    given: str  # code that the course ran before each program
    cases: list[list[str]]  # each is a call and its result

    @property
    def name(self) -> str:
        """The name of the question's level, assignment and module."""
        return f"question_{self.number}"

    def file_with(self, code: str) -> str:
        """The given code comes first, as it does in the stub."""
        return f"{self.given.strip()}\n\n{code}" if self.given.strip() else code


@dataclass(frozen=True)
class Answer:
    name: str
    question: str  # the name of its question
    label: str  # "correct" or "wrong", as the course judged it
    source: str
    borrowed: tuple[str, ...]  # the names that it shares with the given code


def read_data(path: Path) -> tuple[list[Question], list[Answer]]:
    questions, answers = [], []
    try:
        data = path.read_bytes()
        entries = json.loads(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)
        for number, entry in entries.items():
            question = Question(number, entry["reference"], entry["given"], entry["cases"])
            questions.append(question)
            given_names = set(symtable(question.given, "given", "exec").get_identifiers())
            for label in ("correct", "wrong"):
                for name, code in entry[label].items():
                    borrowed = tuple(sorted(given_names & set(re.findall(r"\w+", code))))
                    source = question.file_with(code)
                    answers.append(Answer(name, question.name, label, source, borrowed))
    except (
        OSError,
        EOFError,
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        SyntaxError,
    ) as error:
        raise UnusableInput(
            f"{path} cannot be read as the data set ({type(error).__name__}: {error}); "
            "docs/figures.md describes the file."
        ) from error
    return questions, answers


def write_kit(questions: list[Question], root: Path) -> None:
    """Each question is a level, and each of its cases is a hidden test."""
    write_whole(root / "levels/kit.toml", f"version = {VERSION}\n")
    for order, question in enumerate(questions, start=1):
        name = question.name
        rubric, suite = _RUBRIC.format(name=name, number=question.number, order=order), ""
        share, left_over = divmod(100, len(question.cases))
        for n, (call, result) in enumerate(question.cases, start=1):
            tree = ast.parse(call, mode="eval")
            names = dict.fromkeys(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
            points = share + 1 if n <= left_over else share
            rubric += _CRITERION.format(n=n, points=points, function=next(iter(names)))
            title, imports = f"{call} is {result}", ", ".join(names)
            suite += _TEST.format(
                n=n, title=title, name=name, imports=imports, call=call, result=result
            )
        files = {
            f"levels/{name}/rubric.toml": rubric,
            f"levels/{name}/hidden/test_{name}.py": suite,
            f"solutions/{name}/{name}.py": question.file_with(question.reference),
            f"starter/{name}/{name}.py": question.file_with(_stubs(question.reference)),
        }
        for path, text in files.items():
            write_whole(root / path, text)


def _stubs(reference: str) -> str:
    functions = [node for node in ast.parse(reference).body if isinstance(node, ast.FunctionDef)]
    return "\n\n".join(
        f"def {function.name}({ast.unparse(function.args)}):\n    raise NotImplementedError\n"
        for function in functions
    )
