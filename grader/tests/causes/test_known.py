"""check.py and the grader name the same cause, and none where there is no mistake."""

import re
from itertools import product

import pytest
from mistakes import read_mistakes, said_by_checker, with_mistake

from cardlab.kit.causes import read_causes
from cardlab.runtime import outline
from cardlab.runtime.causes import CAUSES
from cardlab.runtime.diagnosis import Evidence, diagnose

KNOWN = read_mistakes("known")
GRADED = ["suits as text", "a wrong rule", "if for elif", "return for raise", "> 5 for >= 5"]
# Failures that say nothing of their cause, so that only the code could make a row fit.
SYMPTOMS = [
    "wrong: That was not shown or printed.\nexpected: 1\ngot: 2",
    "wrong: Your tests still pass when add fails.",
    "IndexError: list index out of range",
    "TypeError: 'NoneType' object is not iterable",
    "ValueError: something",
    "input: one too many",
    "cpu: ",
]


@pytest.mark.parametrize(
    "mistake", KNOWN + read_mistakes("fresh"), ids=lambda mistake: mistake["about"]
)
def test_the_checker_names_the_cause(kit, solution_files, mistake):
    assert mistake["said"] in said_by_checker(kit, with_mistake(solution_files, mistake), mistake)


@pytest.mark.parametrize("about", [*GRADED, "a question in main"])
def test_the_grader_says_the_same(grade_files, solution_files, about):
    (mistake,) = (each for each in KNOWN if each["about"] == about)
    score = grade_files(with_mistake(solution_files, mistake), mistake["level"])
    tests = score["levels"][mistake["level"]]["tests"]
    assert any(mistake["said"] in test["message"] for test in tests)


def test_own_tests_without_assert(kit, grade_files, solution_files):
    path = "solitaire/test_sorted_card_deck.py"
    unchecked = b"from sorted_card_deck import *\ndef test_add(): print(SortedCardDeck([]))\n"
    files = solution_files | {path: unchecked}
    assert "assert nothing" in said_by_checker(kit, files, {"level": "A", "step": "tests"})
    tests = grade_files(files, "A")["levels"]["A"]["tests"]
    assert {test["cause"] for test in tests if test["score"] == 0} == {"Tests that assert nothing"}


def test_no_row_fits_correct_code(kit):
    folders = [kit.root / "solutions", *kit.root.glob("examples/correct/*/")]
    tried, fitting = 0, set()
    for folder, (name, assignment) in product(folders, kit.assignments.items()):
        paths = (folder / name).rglob("*.py")
        sources = {str(p.relative_to(folder / name)): p.read_text("utf-8-sig") for p in paths}
        for file in assignment.solution:
            functions = [each.name for each in outline.definitions(assignment.solution[file])]
            for function, symptom in product(["tests"] if "test_" in file else functions, SYMPTOMS):
                tried += 1
                symptom += " That should raise IndexError." * function.startswith("Deck.")
                evidence = Evidence(symptom, file, function)
                if found := diagnose(evidence, [*assignment.causes, *CAUSES], sources):
                    fitting.add((folder.name, function, found.advice))
    assert tried > 3000
    assert not fitting


def test_the_documented_row_works(kit, tmp_path):
    page = (kit.root / "docs/kit-reference.md").read_text("utf-8")
    text = page.partition("## Naming a cause")[2]
    row, code, said = re.findall(r"```\w*\n(.*?)```", text, re.S)
    (tmp_path / "causes.toml").write_text(f"version = 1\n{row}")
    causes = read_causes(tmp_path / "causes.toml", kit.assignments)["solitaire"]
    found = diagnose(Evidence("wrong: ", "card.py", "Card.__lt__"), causes, {"card.py": code})
    assert found.advice == said.strip()
