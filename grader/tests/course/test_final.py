"""The final mark, against sums worked out by hand."""

import json
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

import pytest
from sample_scores import check, level, score_of

from cardlab.course.final import Timing, final_mark
from cardlab.course.model import Course, LatePolicy, ReviewItem
from cardlab.publish.gradescope.metadata import read_times
from cardlab.publish.gradescope.plan import Plan
from cardlab.publish.gradescope.results import full_marks, graded
from cardlab.report.save import feedback_page
from cardlab.score.totals import with_totals

at = datetime.fromisoformat
COURSE = Course(
    timezone="America/Chicago",
    due=at("2026-03-06 23:59:59"),
    points={"C": Decimal(10), "B": Decimal(20)},
    late=LatePolicy(Decimal(10), grace_minutes=5, max_days=5),
)


def scored(**points):
    return score_of(
        {
            name: level(name, check("a", points=earned), check("b", "failed", 100 - earned))
            for name, earned in points.items()
        }
    )


@pytest.mark.parametrize(
    ("time", "days", "mark"),
    [
        ("2026-03-06 23:59:59", 0, 27),
        ("2026-03-07 00:04:59.900", 0, 27),
        ("2026-03-07 00:05:00", 1, 24.3),
        ("2026-03-07 06:04:00+00:00", 0, 27),
        ("2026-03-08 00:04:59", 1, 24.3),
        ("2026-03-08 00:05:00", 2, 21.6),
        # The clocks go forward on 8 March, so the second day has 23 hours.
        ("2026-03-09 05:04:00+00:00", 2, 21.6),
        ("2026-03-09 05:05:00+00:00", 3, 18.9),
        ("2026-03-12 00:04:00", 5, 13.5),
        ("2026-03-12 00:05:00", 6, 0),
    ],
)
def test_each_day_begun_after_the_grace_costs_its_share(time, days, mark):
    final = final_mark(scored(C=100, B=85), COURSE, Timing(at(time)))
    assert (final["days_late"], final["score"], final["max_score"]) == (days, mark, 30)


def test_the_hour_that_comes_twice_is_told_apart():
    course = replace(COURSE, due=at("2026-11-01 01:30:59"))
    times = ("2026-11-01 06:10:00+00:00", "2026-11-01 07:10:00+00:00")  # Both are 01:10 there.
    assert [course.days_late(at(time), course.due) for time in times] == [0, 1]


@pytest.mark.parametrize(("extension", "days"), [("2026-03-08", 1), ("2026-03-01", 3)])
def test_an_extension_moves_the_deadline_but_never_back(extension, days):
    timing = Timing(at("2026-03-09 12:00"), at(f"{extension} 23:59:59"))
    assert final_mark(scored(C=100), COURSE, timing)["days_late"] == days


@pytest.mark.parametrize(("time", "mark"), [("2026-02-21 12:00", 27), ("2026-03-06 12:00", 26)])
def test_a_level_that_was_due_earlier_keeps_what_it_earned_then(time, mark):
    course = replace(COURSE, deadlines={"C": at("2026-02-20 23:59:59")})
    timing = Timing(at(time), earlier=[(at("2026-02-20 12:00"), {"C": 80})])
    # C is worth 9 of 10 one day late, and nothing two weeks late, when its first 8 stand.
    assert final_mark(scored(C=100, B=90), course, timing)["score"] == mark


def test_the_page_shows_the_sum_a_cap_and_a_level_marked_by_hand(kit):
    score = scored(C=100, B=0)
    score["levels"]["B"] |= {"status": "missing", "tests": [], "fix_first": None}
    score = with_totals(score, {n: [{"points": p, "reason": ""}] for n, p in (("C", 8), ("B", 90))})
    score["final"] = final_mark(score, COURSE, Timing(at("2026-03-08 12:00")))
    page = feedback_page(score, kit)
    assert "would make 108, so it was capped at 100" in page
    assert "90 of 100 points: passed, marked by hand." in page
    assert "hand it in again" not in page
    for words in ("B: 90 of 100", "18 of 20", "2 days late: 20% of 28", "-5.6", "22.4 of 30"):
        assert words in page


@pytest.mark.parametrize("due", [COURSE.due, None])
@pytest.mark.parametrize(("own", "points"), [("03-06", 43.2), ("03-07", 48.6), ("03-20", 54)])
def test_gradescope_runs_the_same_policy_with_its_own_extensions(tmp_path, due, own, points):
    metadata = {
        "created_at": "2026-03-08T10:00:00.123456-07:00",
        "assignment": {"due_date": "2026-03-06T21:59:00.000000-08:00"},
        "users": [{"assignment": {"due_date": f"2026-{own}T21:59:00.000000-08:00"}}],
    }
    (tmp_path / "m.json").write_text(json.dumps(metadata))
    score = scored(C=100, B=85)
    score["final"] = final_mark(score, *read_times(tmp_path / "m.json", replace(COURSE, due=due)))
    result = graded(score, [], Plan(["C", "B"], 0, "full", "visible", None), 60)
    assert result["score"] == points
    assert sum(test.get("max_score", 0) for test in result["tests"]) == 60


STYLE = ReviewItem("Style", 10, {})


@pytest.mark.parametrize(("first", "mark"), [("03-06", 40), ("03-07", 39)])
def test_points_by_hand_are_not_made_late_by_a_level_that_is_due_later(first, mark):
    course = replace(COURSE, deadlines={"B": at("2026-03-20 23:59:59")}, items=(STYLE,))
    timing = Timing(at("2026-03-20 12:00"), earlier=[(at(f"2026-{first} 12:00"), {"C": 100})])
    style = {"name": "Style", "score": 10, "max_score": 10, "deductions": []}
    # A day late, C loses 1. Style is as late as the level that was least late, which is B.
    assert final_mark(scored(C=100, B=100), course, timing, [style])["score"] == mark


@pytest.mark.parametrize("deadline", ["03-20", "02-20"])
def test_the_stubs_of_a_level_with_its_own_deadline_change_no_lateness(deadline):
    course = replace(COURSE, deadlines={"B": at(f"2026-{deadline} 23:59:59")}, items=(STYLE,))
    style = {"name": "Style", "score": 10, "max_score": 10, "deductions": []}
    final = final_mark(scored(C=100, B=0), course, Timing(at("2026-03-08 12:00")), [style])
    assert (final["score"], final["days_late"]) == (16, 2)


@pytest.mark.parametrize(
    ("share", "total", "points"), [(None, None, 27), (None, 80, 54), (60, 999, 54)]
)
def test_gradescope_leaves_room_for_the_points_by_hand(share, total, points):
    score = scored(C=100, B=85)
    score["final"] = final_mark(score, replace(COURSE, items=(STYLE,)), Timing())
    plan = Plan(["C", "B"], 0, "full", "visible", share)
    result = graded(score, [], plan, full_marks(score, plan, total))
    assert result["score"] == points
    summary = result["tests"][0]["output"]
    assert "Style (not marked by hand yet)" in summary and "Final mark: 27 of 40." in summary


def test_gradescope_shows_a_mends_cost_once_when_the_tests_are_hidden():
    score = scored(C=100)
    score["levels"]["C"]["mends"] = [{"about": "A colon", "cost": 10, "changes": []}]
    result = graded(with_totals(score, {}), [], Plan(["C"], 0, "score", "visible", None), 100)
    assert sum(test.get("score", 0) for test in result["tests"]) == result["score"] == 90
