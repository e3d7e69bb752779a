"""Grades every mutant of the solutions, and prints those that keep full marks.

pip install -e ".[mutation]"
python tools/mutate.py [FILE ...]
"""

import ast
import sys
from collections.abc import Iterator

from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

from cardlab.grading import Grader
from cardlab.kit.load import load_kit
from cardlab.settings import Settings
from cardlab.stage.model import Submission, Work

GUARD = 'if __name__ == "__main__":'  # the starter gives it, and it is not marked


def cosmic_ray_mutants(source: str) -> Iterator[str]:
    for name in operator_names():
        operator = get_operator(name)
        occurrence = 0
        while not operator.arguments() and (mutant := mutate_code(source, operator(), occurrence)):
            yield mutant
            occurrence += 1


def deletions(source: str) -> Iterator[str]:
    """cosmic-ray never removes a statement, and a forgotten one is the commonest slip."""
    lines = source.split("\n")
    for node in ast.walk(ast.parse(source)):
        simple = isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.Raise | ast.Break)
        if simple or isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            blank = " " * node.col_offset + "pass"
            yield "\n".join([*lines[: node.lineno - 1], blank, *lines[node.end_lineno :]])


def change(source: str, mutant: str) -> str:
    pairs = enumerate(zip(source.split("\n"), mutant.split("\n"), strict=False), start=1)
    return next(f"{n}: {old.strip()}  ->  {new.strip()}" for n, (old, new) in pairs if old != new)


def main(wanted: list[str]) -> None:
    kit, total, survivors = load_kit(), 0, 0
    with Grader(kit, Settings()) as grader:
        for name, assignment in kit.assignments.items():
            for file, whole in assignment.solution.items():
                if file.startswith("test_") or wanted and file not in wanted:
                    continue
                levels = [lv for lv in kit.levels if file in {test.file for test in lv.criteria}]
                source = whole.partition(GUARD)[0]
                mutants = dict.fromkeys([*cosmic_ray_mutants(source), *deletions(source)])
                for mutant in filter(source.__ne__, mutants):
                    work = {name: Work({**assignment.solution, file: mutant})}
                    submission, total = Submission(file, None, None, "", work), total + 1
                    scores = (grader.grade(submission, [level]) for level in levels)
                    if all(score["score"] == score["max_score"] for score in scores):
                        survivors += 1
                        print(f"{file}:{change(source, mutant)}", flush=True)
    print(f"{total} mutants, {survivors} survivors")


if __name__ == "__main__":
    main(sys.argv[1:])
