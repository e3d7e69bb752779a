"""index.html, in a real browser."""

import re
from dataclasses import replace

import pytest
from sample_scores import check, level, score_of

from cardlab.classroom import overview, results
from cardlab.course.model import Course
from cardlab.notice import Notice
from cardlab.people.model import Person, Submitter
from cardlab.settings import Settings

MARKUP = '<img src=x onerror="document.title=1">' + "long" * 40


def write_page(folder, kit, students):
    """`students` maps a name to the points of level C's one failing test, or to a reason."""
    tallies, rows, scores = {"C": results.LevelTally()}, [], {}
    for number, (name, lost) in enumerate(students.items()):
        late = (Notice("late-replaced", "It came late.", review=True),) if lost == 5 else ()
        student = Submitter(f"é{number}", Person("folder", name, name), (), bool(late), late)
        if isinstance(lost, str):
            rows.append(results.ungraded(student, lost, adjusted=False))
            continue
        hard = check("Hard", "failed" if lost else "passed", lost, message=MARKUP, hint="Count.")
        score = score_of({"C": level("Cards", check("Easy", points=100 - lost), hard)})
        results.count(tallies, student, score)
        rows.append(results.graded(student, score))
        scores[student.key] = score
    moved = results.moves(rows, {"é0": {"C": 1, "total": 1, "letter": None}})
    facts = overview.Overview(
        "hw.zip", "folder", Settings(), kit.choose(["C"]), rows, tallies, moved, [], None
    )
    (folder / "staff").mkdir()
    for row in rows:
        code = {"solitaire/deck.py": f"# {MARKUP}\n"} if row.levels else {}
        html = overview.student_page(replace(row, code=code), scores.get(row.student.key), [], {})
        (folder / "staff" / f"{row.student.key}.html").write_text(html, "utf-8")
    (folder / "index.html").write_text(overview.page(facts), "utf-8")
    return (folder / "index.html").as_uri()


@pytest.fixture
def shown(page, tmp_path, kit):
    students = {"Sample 1": 0, "Sämple 2": 5, MARKUP: 91, "Sample 4": "hw.zip is damaged."}
    page.goto(write_page(tmp_path, kit, students))
    return page


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def test_the_page_begins_with_who_needs_a_look_and_adds_up(shown):
    assert texts(shown, "h2")[0] == "Who needs a look"
    assert texts(shown, ".look li") == ["hw.zip is damaged.", "It came late."]
    assert texts(shown, ".figures dd") == ["3 of 4", "2", "95 of 100", "C 2 none 1"]
    assert texts(shown, "#moved li") == ["Sample 1: C 1 to 100, total 1 to 100, letter none to C"]
    bars = [bar for bar in texts(shown, ".histogram li") if not bar.endswith(": 0")]
    assert bars == ["0 to under 10: 1", "90 to under 100: 1", "100: 1"]
    assert texts(shown, "#students td.warn") == ["9", ""]
    assert texts(shown, "#tests tr") == ["Hard 33% 1/3", "Easy 100% 3/3"]
    assert re.match("2 students · level C Hard .* Count", texts(shown, "#mistakes article")[0])


def test_the_table_sorts_by_number_with_no_score_last(shown):
    for order in (["9", "95", "100", ""], ["100", "95", "9", ""]):
        shown.get_by_role("button", name="Total").click()
        assert texts(shown, "#students td b") == order


def test_search_finds_names_and_flags_and_leads_to_the_report(shown):
    for query in ("sample 2", "LATE"):
        shown.get_by_role("searchbox").fill(query)
        assert texts(shown, "#students tbody th:visible") == ["Sämple 2"]
    assert texts(shown, "#shown") == ["1 of 4"]
    shown.locator("#students a:visible").click()
    assert texts(shown, "h1") == ["Sämple 2"]
    assert texts(shown, ".alert") == ["late work replaced work on time It came late."]
    assert texts(shown, "#code li") == [f"# {MARKUP}"]
    shown.go_back()
    shown.get_by_text("1 of 4").wait_for()
    assert texts(shown, "#students tbody th:visible") == ["Sämple 2"]


def test_search_takes_whole_words_first_in_any_order(page, tmp_path, kit):
    page.goto(write_page(tmp_path, kit, {f"Sample Student {n}": 0 for n in (1, 12, 22)}))
    for query, found in (
        ("Student 22, Sample", [22]),
        ("Sample Student 1", [1]),
        ("stu 22", [22]),
        ("stu", [1, 12, 22]),
    ):
        page.get_by_role("searchbox").fill(query)
        assert texts(page, "#students tbody th:visible") == [f"Sample Student {n}" for n in found]


def test_search_takes_plain_spellings_and_flag_codes_and_a_digit_is_no_flood(page, tmp_path, kit):
    names = {"Søren Sample s1001": 0, "Łucja O'Sample s1012": 5, "Sample Jürgen s001": "Damaged."}
    page.goto(write_page(tmp_path, kit, names))
    first, second, third = names
    for found, queries in {
        first: ["soren", "SØREN", "soeren", "s1001"],
        second: ["lucja", "osample", "late-replaced", "1012", "101"],
        third: ["1", "jurgen", "juergen", "not-graded"],
    }.items():
        for query in queries:
            page.get_by_role("searchbox").fill(query)
            assert texts(page, "#students tbody th:visible") == [found], query


def test_the_printed_table_keeps_every_column(page, tmp_path, kit):
    long_flag = Notice("late-replaced", "")
    student = Submitter("a", Person("folder", "a", "Sample " * 4, "s" * 40), (), True, (long_flag,))
    levels = {each.name: level("Cards", check("Easy", points=87.25)) for each in kit.levels}
    tallies = {name: results.LevelTally() for name in levels}
    rows = [results.graded(student, score_of(levels))]
    facts = overview.Overview("", "", Settings(), kit.levels, rows, tallies, [], [], None)
    page.set_content(overview.page(facts))
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 900})  # A4 within its margins
    cells = [cell.bounding_box() for cell in page.locator("#students tbody tr > *").all()]
    assert len(cells) == 5 + len(kit.levels)
    assert all(box["x"] + box["width"] <= 680 for box in cells)


def test_the_page_is_true_after_adjustments_and_has_no_letters_if_they_are_off(page, kit):
    student = Submitter("a", Person("folder", "a", "Sample"), ())
    waiver = {"C": [{"points": 0, "reason": "Unclear", "waives": "Hard"}]}
    score = score_of({"C": level("Cards", check("Hard", "failed", 100))}, waiver)
    tallies = {"C": results.LevelTally()}
    results.count(tallies, student, score)
    rows = [results.graded(student, score), results.Result(student, (), reason="Damaged.")]
    facts = overview.Overview("", "", Settings(), kit.choose(["C"]), rows, tallies, [], [], None)
    page.set_content(overview.page(replace(facts, course=Course(letters=False))))
    assert texts(page, "#looks p") == [
        "Nobody. Not graded, but given a mark by an adjustment: Sample."
    ]
    assert texts(page, "#mistakes article") == []
    assert "letter" not in page.locator("body").inner_text().lower()
    page.set_content(overview.student_page(rows[0], score, [], {}))
    assert texts(page, ".level summary") == ["Hard waived"]


def test_links_lead_to_the_failed_check_and_to_a_student_with_no_score(shown):
    shown.locator("#mistakes a").first.click()
    assert texts(shown, ":target summary") == ["Hard −5"]
    shown.go_back()
    shown.locator("#looks a").first.click()
    assert texts(shown, ".alert") == ["not graded hw.zip is damaged."]


def test_to_reteach_counts_every_failure_and_each_student_once_for_a_cause(page, tmp_path, kit):
    def failed(name, cause=""):
        return check(name, "failed", cause=cause)

    tallies = {"C": results.LevelTally()}
    for key, *tests in (
        (
            "a",
            check("First", "not_started"),
            failed("Draw", "No return"),
            failed("Look", "No return"),
        ),
        ("b", failed("First"), failed("Second"), failed("Look", "No return")),
    ):
        student = Submitter(key, Person("folder", key), ())
        results.count(tallies, student, score_of({"C": level("Cards", *tests)}))
    facts = overview.Overview("", "", Settings(), kit.choose(["C"]), [], tallies, [], [], None)
    page.set_content(overview.page(facts))
    assert texts(page, "#mistakes h3") == ["No return", "First", "Second"]
    assert texts(page, "#mistakes b") == ["2 students", "1 student", "1 student"]
    assert "most-failed check is “Look”" in texts(page, "#mistakes")[0]


def test_to_reteach_joins_only_checks_of_one_function_and_hides_nothing_shared(page, kit):
    [cards] = kit.choose(["C"])
    of_init = [test.id for test in cards.criteria if test.judges == ("Deck.__init__",)][:2]
    others = list(
        {t.judges: t.id for t in cards.criteria if "Deck.__init__" not in t.judges}.values()
    )
    failed = [check(name, "failed") for name in (*of_init, *others[:6])]
    failed += [check(others[6], "failed", cause="No return")]
    tallies = {"C": results.LevelTally()}
    for key in "abcde":
        student = Submitter(key, Person("folder", key), ())
        results.count(tallies, student, score_of({"C": level("Cards", *failed)}))
    facts = overview.Overview("", "", Settings(), [cards], [], tallies, [], [], None)
    page.set_content(overview.page(facts))
    assert texts(page, "#mistakes h3") == ["No return", of_init[0], *others[:6]]
    assert texts(page, "#mistakes li") == [of_init[1]]


def test_a_students_text_stays_text_and_fits_a_phone(shown):
    shown.set_viewport_size({"width": 360, "height": 700})
    assert MARKUP in texts(shown, "#students tbody th")
    assert texts(shown, ".said") == [MARKUP]
    assert shown.locator("img, link, [src]").count() == 0
    assert shown.evaluate("document.documentElement.scrollWidth") <= 360
    totals = [cell.bounding_box() for cell in shown.locator("#students td b").all()[:3]]
    assert all(box["x"] + box["width"] <= 360 for box in totals)
    shown.locator("#students a", has_text="onerror").click()
    assert (texts(shown, "h1"), shown.locator("img").count()) == ([MARKUP], 0)
    assert shown.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_class_with_no_score_at_all_has_a_page(page, tmp_path, kit):
    page.goto(write_page(tmp_path, kit, {f"Sample {n}": "It is damaged." for n in range(12)}))
    assert page.locator(".look:visible").count() == 10
    page.get_by_text("2 more").click()
    assert page.locator(".look:visible").count() == 12
