"""The students' pages say what the course file and the rubrics say."""

import re
import zipfile
from dataclasses import replace
from decimal import Decimal

import pytest

from cardlab.commands.main import main
from cardlab.errors import UnusableInput
from cardlab.publish.page import handout_page
from cardlab.publish.starter import starter_files


def marks_on(kit, level):
    page = handout_page((level.folder / "handout.md").read_text("utf-8"), kit, level, False)
    assert "{{" not in page
    return [int(mark) for mark in re.findall(r'"Marks">(\d+)<', page)], page


def test_every_handouts_parts_add_up(kit):
    assert [sum(marks_on(kit, level)[0]) for level in kit.levels] == [100] * 4


def test_a_handout_follows_its_rubric(kit):
    level = kit.levels[0]
    first, *others, last = level.criteria
    criteria = (
        replace(first, points=first.points + 2),
        *others,
        replace(last, points=last.points - 2),
    )
    before, _ = marks_on(kit, level)
    after, page = marks_on(kit, replace(level, criteria=criteria, pass_mark=Decimal("72.5")))
    assert after == [before[0] + 2, *before[1:-1], before[-1] - 2]
    assert "You pass level C with 72.5." in page
    with pytest.raises(UnusableInput, match="marks from card_name.*no such test"):
        marks_on(kit, replace(level, criteria=(*others, last)))


def test_the_students_zip_gives_the_courses_name_dates_and_points(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "course.toml").write_text(
        'name = "<CS 101>"\ntimezone = "America/Chicago"\ndue = 2026-03-09\nlevels = ["C", "B"]\n'
        "strict = true\n"
        "[points]\nB = 12.5\n[deadlines]\nC = 2026-02-20T17:00:00\n[late]\npercent_per_day = 10\n"
    )
    assert main(["handout", "--course", "course.toml", "--out", "cards.zip"]) == 0
    with zipfile.ZipFile("cards.zip") as cards:
        start, b = (cards.read(n).decode() for n in ("START-HERE.html", "solitaire/handout_b.html"))
        marking = cards.read("MARKING.html").decode()
        assert "solitaire/handout_a.html" not in cards.namelist()
    for words in ("&lt;CS 101&gt;", "12.5 points", "Monday 9 March 2026 at 23:59 CDT"):
        assert words in start and words in b
    assert "Friday 20 February 2026 at 17:00 CST" in start
    assert "loses 10%" in marking
    assert "is not mended for you" in marking and "may mend the slip" not in marking


def test_a_handout_that_stands_alone_holds_the_page_on_marking(kit):
    linked, alone = (starter_files(kit, standalone=flag) for flag in (False, True))
    for words in (b"What costs nothing", b"One mistake is charged once"):
        assert words in linked["MARKING.html"] and words in alone["solitaire/handout_b.html"]
        assert words not in linked["solitaire/handout_b.html"]
