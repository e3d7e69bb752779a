"""Levels, letters and totals."""

import json
from decimal import Decimal

import pytest
from edits import FULL, failed, marks, replaced, results, without

from cardlab.intake.model import Upload
from cardlab.score.totals import exact_sum
from cardlab.stage.pick import stage

ACEY = ("acey_card.py", "acey_deck.py", "acey_deucey.py")
LEVEL_A = ("sorted_card_deck.py", "test_sorted_card_deck.py")


def statuses(score):
    return [level["status"] for level in score["levels"].values()]


def test_solutions_get_an_a(grade_files, solution_files):
    score = grade_files(solution_files)
    assert (marks(score), score["letter"], score["score"]) == (FULL, "A", 400)
    assert score["student"] == {"name": "Sample Student", "id": "sample001"}
    assert not any(test["note"] for level in score["levels"].values() for test in level["tests"])


def test_the_starter_is_not_started(grade_files, starter_files):
    score = grade_files(starter_files)
    assert (score["score"], score["letter"]) == (0, None)
    outcomes = {test["outcome"] for level in score["levels"].values() for test in level["tests"]}
    assert outcomes == {"not_started"}
    assert "play_turn in solitaire.py" in results(score, "B")["rule[1]"]["message"]


def test_only_level_c(grade_files, solution_files):
    score = grade_files(without(solution_files, "solitaire.py", *LEVEL_A, *ACEY))
    assert (score["letter"], score["score"]) == ("C", 100)
    assert statuses(score) == ["graded", "missing", "missing", "missing"]


def test_level_c_among_untouched_stubs(grade_files, solution_files, starter_files):
    files = starter_files | {"solitaire/deck.py": solution_files["solitaire/deck.py"]}
    card, stub = solution_files["solitaire/card.py"], starter_files["solitaire/card.py"]
    files["solitaire/card.py"] = (
        card[: card.index(b"def __lt__")] + stub[stub.index(b"def __lt__") :]
    )
    score = grade_files(files)
    assert (marks(score), score["letter"]) == ({"C": 100, "B": 0, "A": 0, "acey": 0}, "C")


def test_an_unfinished_level_a_never_breaks_b(grade_files, solution_files, starter_files):
    stubs = {f"solitaire/{file}": starter_files[f"solitaire/{file}"] for file in LEVEL_A}
    for files in (solution_files | stubs, without(solution_files, *LEVEL_A)):
        score = grade_files(files)
        assert (marks(score)["C"], marks(score)["B"], score["letter"]) == (100, 100, "B")


def test_only_acey_deucey(grade_files, solution_files):
    score = grade_files({path: data for path, data in solution_files.items() if "acey" in path})
    assert (score["letter"], score["score"], marks(score)["acey"]) == (None, 100, 100)


def test_only_chosen_levels_count(grade_files, solution_files):
    score = grade_files(solution_files, "b", "C")
    assert (list(score["levels"]), score["max_score"], score["letter"]) == (["C", "B"], 200, "B")


def test_a_required_test_bars_the_level(grade_files, solution_files):
    score = grade_files(
        replaced(solution_files, "solitaire.py", "return won\n", "return not won\n")
    )
    assert failed(score, "B") == {"result"}
    assert (marks(score)["B"], score["levels"]["B"]["passed"], score["letter"]) == (94, False, "C")


def test_the_seed_changes_the_cases(kit, grader, solution_files):
    files = replaced(solution_files, "solitaire.py", "[second, third]", "[third, second]")
    submission, level = stage(Upload("s", files), kit), kit.choose(["B"])
    reports = [grader.grade(submission, level, seed)["levels"] for seed in (1, 1, 2)]
    assert json.dumps(reports[0]) == json.dumps(reports[1]) != json.dumps(reports[2])


@pytest.mark.parametrize(("parts", "total"), [([0.1, 0.2], "0.3"), ([Decimal("99.5"), 0.5], "100")])
def test_sums_are_exact(parts, total):
    assert json.dumps(exact_sum(parts)) == total
