"""Ordinary pytest and unittest files as a level's hidden suite."""

import pytest
from drafted import AGES, FARE, in_greet
from edits import failed, marks, results

from cardlab.report.save import save_report


def test_the_solution_gets_full_marks(grade_drafted):
    assert marks(grade_drafted()) == {"ages": 100}


def test_a_wrong_result_is_shown_with_its_run_and_charged_once(grade_drafted):
    score = grade_drafted(AGES.replace("< LIMIT", "<= LIMIT"))
    test, script = (results(score, "ages")[name] for name in ("band[2]", "adult"))
    assert failed(score, "ages") == {"band[2]"}
    assert (test["expected"], test["actual"]) == ("'adult'", "'child'")
    assert test["trace"]["title"] == "How your band ran, given age = 18:"
    assert "passes with a correct one" in script["note"]


def test_a_failed_subtest_fails_its_test(grade_drafted):
    assert failed(grade_drafted(AGES.replace("age < 0", "age < -1")), "ages") == {"negative"}


def test_a_script_is_shown_what_it_printed(grade_drafted):
    test = results(grade_drafted(fare=FARE.replace("band(age)", "'child'")), "ages")["adult"]
    assert test["message"].endswith("out held 'Fare: £1\\n'")
    assert test["trace"]["title"] == "How your fare.py ran:"


def test_part_of_a_test_is_not_offered_for_pasting(drafted, grade_drafted, tmp_path):
    save_report(grade_drafted(AGES.replace("Hello", "Hi")), tmp_path, drafted)
    page = (tmp_path / "feedback.html").read_text("utf-8")
    assert "Where the test failed" in page and "paste" not in page


def test_slips_are_mended_in_modules_and_scripts(grade_drafted):
    score = grade_drafted(AGES.replace("age < 0:", "age < 0"), FARE.replace("print", "pritn"))
    assert not failed(score, "ages") and len(score["levels"]["ages"]["mends"]) == 2


def test_the_stubs_are_not_started(drafted, grade_drafted):
    stubs = drafted.assignments["ages"].starter
    tests = results(grade_drafted(stubs["ages.py"], stubs["fare.py"]), "ages")
    assert {test["outcome"] for test in tests.values()} == {"not_started"}
    assert tests["adult"]["message"] == "Not started: fare.py still raises NotImplementedError."


def test_a_missing_function_costs_only_its_own_test(grade_drafted):
    assert failed(grade_drafted(AGES.partition("def greet")[0]), "ages") == {"greet"}


@pytest.mark.parametrize(
    "ending", ["exit(0)", "import os; os._exit(0)", "import pytest; pytest.skip()", "input()"]
)
def test_a_script_that_ends_early_never_passes(grade_drafted, ending):
    assert failed(grade_drafted(fare=f"{FARE}{ending}\n"), "ages") == {"adult"}


@pytest.mark.parametrize("ending", ["pytest.xfail()", "pytest.exit('', 0)"])
def test_pytests_own_endings_never_pass(grade_drafted, ending):
    assert failed(grade_drafted(in_greet(f"import pytest\n{ending}")), "ages") == {"greet"}


def test_no_file_of_theirs_replaces_the_suites(grade_drafted):
    theirs = {
        "expected.txt": "Hi, Ann\n",
        "test_ages.py": "def test_greet(): pass\n",
        "conftest.py": "def pytest_runtest_makereport(item, call):\n    call.excinfo = None\n",
    }
    assert failed(grade_drafted(AGES.replace("Hello", "Hi"), **theirs), "ages") == {"greet"}
