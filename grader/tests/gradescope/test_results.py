import json

import pytest
from sample_scores import check, level, mixed_score, score_of, score_saying

from cardlab.notice import Notice
from cardlab.publish.gradescope.plan import VISIBILITY, Plan
from cardlab.publish.gradescope.results import graded
from cardlab.settings import FEEDBACK


def result_of(score, points=400, feedback="full", visibility="after_published", notices=()):
    return graded(score, notices, Plan((), 0, feedback, visibility, None), points)


@pytest.mark.parametrize("feedback", FEEDBACK)
@pytest.mark.parametrize(("points", "earned"), [(400, 162.5), (100, 40.625), (7, 2.8438)])
def test_the_entries_add_up_to_the_scaled_score(feedback, points, earned):
    result = result_of(score_of(mixed_score()["levels"]), points, feedback)
    assert result["score"] == earned
    for key, total in (("score", earned), ("max_score", points)):
        assert sum(test.get(key, 0) for test in result["tests"]) == pytest.approx(total, abs=1e-3)


@pytest.mark.parametrize("visibility", VISIBILITY)
def test_every_entry_has_the_chosen_visibility(visibility):
    result = result_of(mixed_score(), visibility=visibility)
    assert {test["visibility"] for test in result["tests"]} == {visibility}
    assert result["stdout_visibility"] == "hidden"


def test_what_shows_at_once_is_the_same_for_right_and_wrong_work():
    notice = {"code": "slow", "message": "Your code ran out of time.", "review": True}
    right = score_of({"C": level("Cards", check("all", points=100))})
    wrong = score_of({"C": level("Cards", check("all", "failed", 100))}, notices=[notice])
    upload = [Notice("no-readme", "There is no readme.txt.")]
    first, second = (result_of(score, notices=upload) for score in (right, wrong))
    assert {key for key in first if first[key] != second[key]} == {"score", "tests"}
    assert "There is no readme.txt." in first["output"]
    assert "ran out of time" in second["tests"][0]["output"]


def test_a_level_leads_with_what_to_fix_first():
    tests = [test for test in result_of(mixed_score())["tests"] if test["name"].startswith("B:")]
    assert [test["status"] for test in tests] == ["failed", "failed", "passed", "failed"]
    assert tests[1]["name"] == "B: (fix this first) A short deck is left alone"
    assert tests[1]["output"] == (
        "IndexError: pop from empty list\n\n"
        "In your solitaire.py, line 14:\n    first = deck.draw()\n\n"
        "Hint: Count the cards before you draw."
    )


def test_feedback_holds_back_the_cases():
    text = json.dumps(result_of(mixed_score(), feedback="hints"))
    assert "Count the cards" in text and "8 of Diamonds" not in text


def test_student_text_stays_text():
    text = "<b>\x00\ud800"
    result = result_of(score_saying(text), notices=[Notice("sample", text)])
    assert {part["output_format"] for part in (result, *result["tests"])} == {"text"}
    assert r"<b>\x00\ud800" in result["output"]
    assert b"\\u0000" not in json.dumps(result, ensure_ascii=False).encode()
