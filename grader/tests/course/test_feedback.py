"""What a student's page says about the mark that counts."""

import re
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

import pytest
from sample_scores import check, level, mixed_score, score_of

from cardlab.course.facts import SET_FINAL, Attempt, Facts
from cardlab.course.final import mark
from cardlab.course.lateness import LatePolicy
from cardlab.course.model import Course, ReviewItem
from cardlab.errors import UnusableInput
from cardlab.intake.model import Upload
from cardlab.report.save import feedback_page
from cardlab.stage.pick import stage

at = datetime.fromisoformat
COURSE = Course(
    timezone="UTC",
    due=at("2026-03-06 23:59:59"),
    deadlines={"C": at("2026-03-04 23:59:59")},
    points=dict.fromkeys(["C", "B", "A", "acey"], Decimal(10)),
    late=LatePolicy(Decimal(10)),
)


def text_of(page):
    return " ".join(re.sub(r"(?s)<style.*?</style>|<[^>]+>", " ", page).split())


def test_the_page_opens_with_the_mark_and_its_dates_on_a_phone(kit, page):
    facts = Facts([Attempt(mixed_score(), at("2026-03-08 12:00"))], {"B": at("2026-03-07 23:59")})
    page.set_viewport_size({"width": 360, "height": 640})
    page.set_content(feedback_page(mark(facts, COURSE).report(), kit))
    assert page.locator("#mark").inner_text().split("\n") == ["Your final mark", "11.63 of 40"]
    assert page.locator("#dates li").all_inner_texts() == [
        "Deadline for C: Wednesday 4 March 2026 at 23:59 UTC",
        "Deadline for B: Friday 6 March 2026 at 23:59 UTC",
        "Extension for B: until Saturday 7 March 2026 at 23:59 UTC",
        "Deadline for A and acey: Friday 6 March 2026 at 23:59 UTC",
        "Handed in: Sunday 8 March 2026 at 12:00 UTC",
    ]
    box = page.locator("#dates").bounding_box()
    assert box["y"] + box["height"] < 640
    lines = page.locator("#final th").all_inner_texts()
    assert lines[-3:-1] == ["B, 1 day late: 10% of 6.25", "C, 4 days late: 40% of 10"]


def test_a_mark_that_waits_for_a_marker_is_not_called_final(kit):
    course = replace(COURSE, items=(ReviewItem("Style", 5, {}),))
    text = text_of(feedback_page(mark(Facts([Attempt(mixed_score())]), course).report(), kit))
    assert (
        "Your mark so far 16.25 of 45 Still to be marked by hand, and not counted yet: Style."
        in text
    )
    assert "final mark" not in text.lower()


def test_full_marks_after_an_adjustment_leave_nothing_to_win_back(kit):
    levels = {"C": level("Cards", check("a", points=90), check("b", "failed", 10))}
    levels["B"] = level("Solitaire", check("c", points=100))
    pages = [
        text_of(feedback_page(score_of(levels, {"C": [adjustment]}), kit))
        for adjustment in (
            {"points": 5, "reason": "Effort"},
            {"points": 10, "reason": "Effort"},
            {"points": 0, "reason": "Unclear", "waives": "b"},
        )
    ]
    assert ["win back" in text for text in pages] == [True, False, False]
    facts = Facts([Attempt(score_of(levels))], {}, {SET_FINAL: [{"points": 20, "reason": "Ill"}]})
    assert "win back" not in feedback_page(mark(facts, COURSE).report(), kit)


@pytest.mark.parametrize(
    ("feedback", "lines", "about"),
    [("hints", True, True), ("titles", False, True), ("score", False, False)],
)
def test_mended_lines_are_shown_only_with_the_students_other_lines(kit, feedback, lines, about):
    change = {"file": "deck.py", "line": 3, "before": "def draw(self)", "after": "def draw(self):"}
    mends = [{"about": "A colon is missing.", "cost": 10, "changes": [change]}]
    score = score_of({"C": level("Cards", check("a", points=100)) | {"mends": mends}})
    page = feedback_page(score, kit, feedback)
    assert ("def draw" in page, "A colon is missing." in page) == (lines, about)


def test_letters_can_be_turned_off(kit):
    report = mark(Facts([Attempt(mixed_score())]), replace(COURSE, letters=False)).report()
    assert report["letter"] is None
    assert "letter" not in text_of(feedback_page(report, kit))


def test_a_level_that_is_not_set_is_in_no_feedback_and_no_refusal(kit, solution_files):
    score = score_of({name: level(name, check("a", points=100)) for name in "CB"})
    assert "order C, B. The levels that were marked give no higher" in feedback_page(score, kit)
    with pytest.raises(UnusableInput, match="any of card.py, deck.py, solitaire.py.$"):
        stage(Upload("hw", {"notes.txt": b"None"}), kit, ["C", "B"])
    files = {"card.py": solution_files["solitaire/card.py"], "sorted_card_deck.docx": b"PK"}
    for levels, is_named in (["C", "B"], False), ([], True):
        notices = stage(Upload("hw", files), kit, levels).notices
        assert any("sorted_card_deck" in each.message for each in notices) == is_named
