"""The final mark, against sums worked out by hand."""

import copy
import json
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

import pytest
from sample_scores import check, level, score_of

from cardlab.course.facts import ADD_TO_FINAL, SET_FINAL, Attempt, Facts, QuizResult
from cardlab.course.final import mark
from cardlab.course.lateness import LatePolicy
from cardlab.course.model import Course, ReviewItem
from cardlab.publish.gradescope.metadata import read_facts, with_due_date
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
    """None stands for a level that is not handed in."""
    return score_of(
        {
            name: level(name)
            if earned is None
            else level(name, check("a", points=earned), check("b", "failed", 100 - earned))
            for name, earned in points.items()
        }
    )


def attempt(time, by_hand=(), **points):
    return Attempt(scored(**points), at(time) if time else None, by_hand=by_hand)


def final_of(course, *attempts, **facts):
    return mark(Facts(attempts, **facts), course).final


@pytest.mark.parametrize(
    ("time", "days", "expected"),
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
def test_each_day_begun_after_the_grace_costs_its_share(time, days, expected):
    final = final_of(COURSE, attempt(time, C=100, B=85))
    assert (final["days_late"], final["score"], final["max_score"]) == (days, expected, 30)


def test_the_hour_that_comes_twice_is_told_apart():
    course = replace(COURSE, due=at("2026-11-01 01:30:59"))
    times = ("2026-11-01 06:10:00+00:00", "2026-11-01 07:10:00+00:00")  # Both are 01:10 there.
    assert [course.lateness(at(time), course.due).days for time in times] == [0, 1]


@pytest.mark.parametrize(("extension", "days"), [("2026-03-08", 1), ("2026-03-01", 3)])
def test_an_extension_moves_the_deadline_but_never_back(extension, days):
    extensions = {"": at(f"{extension} 23:59:59")}
    assert (
        final_of(COURSE, attempt("2026-03-09 12:00", C=100), extensions=extensions)["days_late"]
        == days
    )


@pytest.mark.parametrize(("time", "expected"), [("2026-02-21 12:00", 27), ("2026-03-06 12:00", 26)])
def test_a_level_that_was_due_earlier_keeps_what_it_earned_then(time, expected):
    course = replace(COURSE, deadlines={"C": at("2026-02-20 23:59:59")})
    attempts = attempt("2026-02-20 12:00", C=80, B=None), attempt(time, C=100, B=90)
    # C is worth 9 of 10 one day late, and nothing two weeks late, when its first 8 stand.
    assert final_of(course, *attempts)["score"] == expected


def test_the_page_shows_the_sum_a_cap_and_a_level_marked_by_hand(kit):
    adjustments = {name: [{"points": n, "reason": ""}] for name, n in (("C", 8), ("B", 90))}
    facts = Facts([attempt("2026-03-08 12:00", C=100, B=None)], adjustments=adjustments)
    page = feedback_page(mark(facts, COURSE).report(), kit)
    assert "would make 108, so it was capped at 100" in page
    assert "90 of 100 points: passed, marked by hand." in page
    assert "hand it in again" not in page
    for words in (
        "B: 90 of 100",
        "18 of 20",
        "C and B, 2 days late: 20% of 28",
        "-5.6",
        "22.4 of 30",
    ):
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
    course = with_due_date(replace(COURSE, due=due), tmp_path / "m.json")
    score = mark(read_facts(tmp_path / "m.json", scored(C=100, B=85)), course).report()
    result = graded(score, [], Plan(["C", "B"], 0, "full", "visible", None), 60)
    assert result["score"] == points
    assert sum(test.get("max_score", 0) for test in result["tests"]) == 60


STYLE = ReviewItem("Style", 10, {})
FULL_STYLE = {"name": "Style", "score": 10, "max_score": 10, "deductions": []}


@pytest.mark.parametrize(("first", "expected"), [("03-06", 40), ("03-07", 39)])
def test_points_by_hand_are_not_made_late_by_a_level_that_is_due_later(first, expected):
    course = replace(COURSE, deadlines={"B": at("2026-03-20 23:59:59")}, items=(STYLE,))
    earlier = attempt(f"2026-{first} 12:00", C=100, B=None)
    latest = attempt("2026-03-20 12:00", [FULL_STYLE], C=100, B=100)
    # A day late, C loses 1. Style is as late as the level that was least late, which is B.
    assert final_of(course, earlier, latest)["score"] == expected


@pytest.mark.parametrize("deadline", ["03-20", "02-20"])
def test_the_stubs_of_a_level_with_its_own_deadline_change_no_lateness(deadline):
    course = replace(COURSE, deadlines={"B": at(f"2026-{deadline} 23:59:59")}, items=(STYLE,))
    final = final_of(course, attempt("2026-03-08 12:00", [FULL_STYLE], C=100, B=0))
    assert (final["score"], final["days_late"]) == (16, 2)


@pytest.mark.parametrize(
    ("share", "total", "points"), [(None, None, 27), (None, 80, 54), (60, 999, 54)]
)
def test_gradescope_leaves_room_for_the_points_by_hand(share, total, points):
    score = mark(Facts([attempt(None, C=100, B=85)]), replace(COURSE, items=(STYLE,))).report()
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


def codes(result):
    return [notice.code for notice in result.notices]


STUBS = level("C", check("a", "not_started", 100))


@pytest.mark.parametrize("left_out", [level("C"), STUBS], ids=["no files", "stubs"])
@pytest.mark.parametrize("deadlines", [{}, {"C": at("2026-02-20 23:59:59")}])
def test_a_level_that_a_later_hand_in_leaves_out_keeps_its_mark(kit, left_out, deadlines):
    later = score_of({"C": left_out, "B": scored(B=100)["levels"]["B"]})
    first = attempt("2026-02-20 12:00", C=90, B=None)
    facts = Facts([first, Attempt(later, at("2026-03-07 12:00"))])
    result = mark(facts, replace(COURSE, deadlines=deadlines))
    assert [(line["label"], line["points"]) for line in result.final["lines"]] == [
        ("C: 90 of 100, as handed in on Friday 20 February 2026 at 12:00 CST", 9),
        ("B: 100 of 100", 20),
        ("B, 1 day late: 10% of 20", -2),
    ]
    assert result.final["parts"] == {
        "C": {"points": 9, "out_of": 10},
        "B": {"points": 18, "out_of": 20},
    }
    assert (result.score["letter"], codes(result)) == ("B", ["level-kept"])
    assert "no work for level C, which keeps the mark" in feedback_page(result.report(), kit)


@pytest.mark.parametrize(("rule", "kept"), [("latest", 50), ("best", 90)])
def test_the_level_that_is_kept_follows_the_rule_on_attempts(rule, kept):
    scores = [{"C": 90, "B": None}, {"C": 50, "B": None}, {"C": None, "B": 100}]
    facts = Facts([attempt(None, **each) for each in scores])
    assert mark(facts, replace(COURSE, attempt=rule)).score["levels"]["C"]["score"] == kept


def test_a_level_that_is_partly_left_out_needs_a_look():
    partial = attempt(None, C=24)
    partial.score["levels"]["C"]["missing_files"] = ["deck.py"]
    [notice] = mark(Facts([attempt(None, C=100), partial]), COURSE).notices
    assert notice.review and "earned 100" in notice.message and "deck.py" in notice.message


def test_an_extension_for_one_level_extends_no_other_and_makes_no_earlier_work_late():
    extensions, late = {"B": at("2026-03-09 23:59:59")}, attempt("2026-03-08 12:00", C=100, B=100)
    assert final_of(COURSE, late, extensions=extensions)["score"] == 28
    on_time = attempt("2026-03-06 12:00", C=100, B=None)
    assert final_of(COURSE, on_time, late, extensions=extensions)["score"] == 30


@pytest.mark.parametrize(
    ("own", "score", "flags"), [({}, 10, ["group-extension"]), ({"": COURSE.due}, 8, [])]
)
def test_a_group_shares_an_extension_unless_a_member_has_their_own(own, score, flags):
    partners = [{}, {"": at("2026-03-09 23:59:59")}]
    facts = Facts([attempt("2026-03-08 12:00", C=100)], own, partners_extensions=partners)
    result = mark(facts, COURSE)
    assert (result.final["score"], codes(result)) == (score, flags)


def test_the_facts_are_left_as_they_were():
    adjustments = {
        name: [{"points": 1, "reason": "Why"}] for name in ("C", SET_FINAL, ADD_TO_FINAL)
    }
    attempts = [attempt("2026-03-01", C=90, B=None), attempt("2026-03-08", C=None, B=70)]
    facts, course = Facts(attempts, adjustments=adjustments), replace(COURSE, letters=False)
    before = copy.deepcopy(facts)
    assert mark(facts, course) == mark(facts, course)
    assert facts == before


def waivers(*tests):
    return {"C": [{"points": 0, "reason": "Unclear", "waives": test} for test in tests]}


@pytest.mark.parametrize(("waived", "score"), [("c", 90), ("a", 96), ("b", 92), ("ab", 100)])
def test_a_waiver_gives_back_what_the_tests_mend_cost(waived, score):
    tests = check("a", points=8), check("b", points=4), check("c", points=88)
    mends = [{"about": "A typo", "cost": 10, "changes": [], "tests": ["a", "b"]}]
    assert (
        score_of({"C": level("C", *tests) | {"mends": mends}}, waivers(*waived))["score"] == score
    )


@pytest.mark.parametrize(
    ("outcome", "missing", "points", "passed"),
    [
        ("failed", ["deck.py"], 60, True),
        ("failed", ["deck.py"], 50, False),
        ("not_started", [], 60, True),
        ("failed", [], 60, False),
    ],
)
def test_a_check_that_never_saw_the_work_does_not_bar_full_marks(outcome, missing, points, passed):
    tests = check("a", points=40), check("b", outcome, 60, required=True)
    levels = {"C": level("C", *tests) | {"missing_files": missing}}
    score = score_of(levels, {"C": [{"points": points, "reason": "The file was misnamed"}]})
    assert score["levels"]["C"]["passed"] == passed


@pytest.mark.parametrize(
    ("quiz", "time", "score", "waiting"),
    [
        (QuizResult(4, 5), "2026-03-06 12:00", 24 + 8, []),
        (QuizResult(0, 5), "2026-03-06 12:00", 24, []),
        (QuizResult(4, 5), "2026-03-07 12:00", 28.8, []),
        (QuizResult(0, 0), "2026-03-06 12:00", 32, []),  # 80% of 40, as 24 is 80% of 30
        (QuizResult(0, 0), "2026-03-07 12:00", 28.8, []),  # Lateness is charged once.
        (None, "2026-03-06 12:00", 24, ["Quiz"]),
    ],
)
def test_the_quiz_joins_the_mark_and_not_sitting_it_is_no_zero(quiz, time, score, waiting):
    final = final_of(replace(COURSE, quiz_points=10), attempt(time, C=100, B=70), quiz=quiz)
    assert (final["score"], final["max_score"], final["waiting"]) == (score, 40, waiting)
