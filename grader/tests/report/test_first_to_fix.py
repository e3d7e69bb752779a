"""Which problem a report leads with."""

import pytest
from sample_scores import check, level, score_of

from cardlab.score.problems import first_level, first_test

FULL = level("Full", check("all", points=100))
ABSENT = level("Absent")


def losing(points):
    return level("Some", check("good", points=100 - points), check("bad", "failed", points))


@pytest.mark.parametrize(
    ("levels", "first"),
    [
        ({"C": losing(5), "B": losing(25), "A": losing(60), "acey": losing(90)}, "B"),
        ({"C": losing(5), "B": losing(15), "A": ABSENT, "acey": losing(10)}, "B"),
        ({"C": ABSENT, "B": FULL, "acey": losing(90)}, "C"),
        ({"C": ABSENT, "B": ABSENT, "acey": losing(1)}, "acey"),
        ({"C": FULL, "B": ABSENT}, None),
    ],
)
def test_the_letter_comes_before_points(levels, first):
    assert first_level(score_of(levels)) == first


def test_a_required_test_comes_first_and_then_the_costliest_function():
    tests = [check("name", "failed", 6), check("one", "failed", 4), check("two", "failed", 4)]
    judged = {"name": "str", "one": "draw", "two": "draw", "needed": "play"}
    assert first_test([check("stub", "not_started", 50), *tests], judged) == "one"
    assert first_test([*tests, check("needed", "failed", 1, required=True)], judged) == "needed"
