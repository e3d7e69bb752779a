"""Marking by hand, appeals and copies, from the command line to the gradebook."""

import csv
import json
import zipfile
from pathlib import Path

import jsonschema
import pytest
import sample_class
from disguises import copy_of, disguised, examples
from sample_class import Sample, layout, solution, write, zipped
from sample_scores import check, level, score_of

from cardlab.classroom import copies, results
from cardlab.commands.main import main
from cardlab.report.save import feedback_page
from cardlab.score import model

COURSE = """levels = ["C"]
[points]
C = 30
[review]
Style.points = 10
Style.deductions."Unclear names" = 2
Style.deductions."Repeated code" = 3
"""
COMMENT = "=1+1 <img src=x> is not a name"
HEADER = "student,level,points,reason\n"


def hand_in(programs, out="class.zip"):
    """Student n hands in the nth program, and None stands for a damaged zip."""
    students = [
        Sample(number, "", {"hw.zip": zipped(files) if files else b"PK"})
        for number, files in enumerate(programs, 1)
    ]
    Path("export.csv").write_text(sample_class.export(students, "canvas"))
    return write(Path(out), layout(students, "canvas"))


def edited(files, old, new):
    assert old in files["solitaire/deck.py"]
    return files | {"solitaire/deck.py": files["solitaire/deck.py"].replace(old, new)}


def feedback(number):
    return Path(f"results/students/student{number}sample-100{number}/feedback.html").absolute()


def gradebook(term):
    return term.column("Cards (77)", "results/gradebook-filled.csv")[1:]


def everything_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def review(term, capsys):
    def review(*words, status=0):
        assert main(["review", "results", *words]) == status
        return "".join(capsys.readouterr())

    Path("course.toml").write_text(COURSE)
    return review


@pytest.fixture
def mark(page):
    page.clock.install()

    def mark(marker, *keys):
        """Press these keys on a marker's page, and drop the saved file into the results."""
        page.goto(Path(f"results/review/{marker}.html").absolute().as_uri())
        for key in keys:
            page.clock.fast_forward(1100)  # The page takes no Done from someone who has not read.
            page.keyboard.insert_text(key) if key == COMMENT else page.keyboard.press(key)
        with page.expect_download() as started:
            page.keyboard.press("s")
        name = f"{len(everything_in('results/review'))} {started.value.suggested_filename}"
        started.value.save_as(Path("results/review", name))

    return mark


def test_two_markers_mark_a_class(term, review, mark, page, kit):
    work = solution(kit)
    term.run(hand_in([work] * 4 + [None]), "--course=course.toml", "--gradebook=export.csv")
    assert "one.html: 0 of 3 marked" in review("--markers", "one", "two", "--overlap", "1")

    # One has students 1, 2 and 3, and two has students 1, 2 and 4.
    mark("one", "1", "d", "1", "d", "2", "c", COMMENT, "Escape", "d")
    mark("two", "1", "d", "2", "d")
    said = term.run("class.zip")
    assert "0 graded, 4 unchanged" in said
    assert "student2sample-1002: markers-disagree" in said
    assert "Not marked by hand yet (1): student4sample-1004." in said
    assert term.column("final") == ["38", "", "37", "", ""]
    assert gradebook(term) == ["19", "", "18.5", "", ""]
    assert len(zipfile.ZipFile("results/feedback.zip").namelist()) == 2
    assert "Final mark" not in feedback(4).read_text("utf-8")

    page.goto(feedback(3).as_uri())
    assert page.locator("#by-hand .comment").all_inner_texts() == [COMMENT]
    score = json.loads(feedback(3).with_name("score.json").read_bytes())
    [comment] = score["by_hand"]["comments"]
    line = work[comment["file"]].decode().split("\n")[comment["line"] - 1]
    assert page.locator("#by-hand .marked").all_text_contents() == [line]
    assert "Repeated code" in page.locator("#by-hand").inner_text()
    assert page.locator("img").count() == 0
    schema = json.loads(Path(model.__file__).with_name("score.schema.json").read_bytes())
    jsonschema.validate(score, schema)

    mark("two", "d", "2", "1")
    Path("course.toml").write_text(COURSE.replace('names" = 2', 'names" = 4'))
    assert "final 38 to 36 (marks by hand changed)" in review()
    assert gradebook(term) == ["18", "18", "18.5", "20", ""]

    resubmitted = edited(work, b"import random", b"import random  # again")
    said = term.run(hand_in([work, work, resubmitted, work, None]))
    assert "student3sample-1003: marked-earlier" in said
    assert "one.html: 2 of 3 marked" in said
    assert gradebook(term)[2] == "18.5"


def test_a_group_is_marked_once_and_is_no_pair_and_late_work_loses_hand_points_too(
    term, review, mark, kit
):
    metadata = (
        "submission_1:\n  :created_at: 2026-03-07 10:00:00 Z\n  :submitters:\n"
        "  - :name: Sample One\n    :sid: s1\n  - :name: Sample Two\n    :sid: s2\n"
    )
    files = {f"submission_1/{path}": data for path, data in solution(kit).items()}
    download = write(Path("class"), {**files, "submission_metadata.yml": metadata.encode()}.items())
    policy = 'timezone = "UTC"\ndue = 2026-03-06\n' + COURSE + "[late]\npercent_per_day = 10\n"
    Path("course.toml").write_text(policy)
    term.run(download, "--course=course.toml", "--similar")
    assert (term.column("days_late"), term.column("final")) == (["1", "1"], ["", ""])
    assert all(key.startswith("kit/") for key in term.column("second", "results/similar.csv"))
    assert "0 of 1 marked" in review("--markers", "one")
    mark("one", "1", "d")
    review()
    assert term.column("final") == ["34.2", "34.2"]


def test_a_damaged_review_file_stops_the_run_and_changes_nothing(term, review, kit):
    assert "First run `grade class`" in review("--markers", "one", status=2)
    term.run(hand_in([solution(kit)]), "--course=course.toml")
    assert "Say who marks" in review(status=2)
    review("--markers", "one")
    Path("results/review/one.json").write_text('{"version": 1, "rev')
    before = everything_in("results")
    for said in review("--markers", "two", status=2), term.run("class.zip", status=2):
        assert "one.json is damaged" in said
    assert everything_in("results") == before


@pytest.fixture
def adjust(term, kit):
    faulty = edited(solution(kit), b"random.shuffle(self.deck)", b"pass")
    Path("course.toml").write_text('levels = ["C"]\n[points]\nC = 50\n')
    term.run(
        hand_in([solution(kit), faulty, None]), "--course=course.toml", "--gradebook=export.csv"
    )

    def adjust(rows, status=0):
        Path("results/adjustments.csv").write_text(HEADER + rows, "utf-8")
        return term.run(status=status)

    return adjust


def test_appeals_reach_the_gradebook_and_both_pages(term, adjust, kit):
    score = json.loads(feedback(2).with_name("score.json").read_bytes())
    lost = next(test for test in score["levels"]["C"]["tests"] if test["outcome"] == "failed")
    adjust(
        "1001,Final,add 3,Extra work\n"
        f"1002,C,Waive {lost['id'].upper()},Unclear handout\n1002,final,-1.5,No readme\n"
        "1003,final,set to 40,Shown in the lab\n"
    )
    second = (score["score"] + lost["max_score"]) / 2 - 1.5
    assert list(map(float, term.column("final"))) == [50, second, 40]
    assert list(map(float, gradebook(term))) == pytest.approx([20, second * 0.4, 16])
    assert "Capped at 50" in feedback(1).read_text("utf-8")
    reasons = {1: ["Extra work"], 2: ["is waived: Unclear handout", "No readme"], 3: ["in the lab"]}
    for number, told in reasons.items():
        staff = Path("results/staff", f"{feedback(number).parent.name}.html")
        for path in feedback(number), staff, Path("results/index.html"):
            assert all(reason in path.read_text("utf-8") for reason in told)
    assert len(zipfile.ZipFile("results/feedback.zip").namelist()) == 3

    # A mark that was set for a damaged zip must not silently outlive it.
    assert "student3sample-1003: adjustment-old" in term.run(hand_in([solution(kit)] * 3))
    assert term.column("total")[1] == "100"
    adjust("")
    assert term.column("final") == ["50"] * 3


def test_points_that_are_added_to_a_set_mark_are_pointed_out(term, adjust):
    said = adjust("1001,final,add 2,Extra work\n1001,final,set 0,Copied\n1002,final,set 9,Ill\n")
    assert term.column("final")[:2] == ["2", "9"]
    assert "both set and added to for student1sample-1001." in said


def test_an_unclear_appeal_is_refused_with_its_line(adjust):
    for rows, said in (
        ("1001,final,45,Why", "line 2: '45' does not say what to do"),
        ("1001,final,set 51,Why", "final mark out of 50"),
        ("1001,final,set 4,5", "may be one number"),
        ("1001,final,set 45,", "line 2 has no reason"),
        ("1001,C,waive card_name,", "line 2 has no reason"),
        (
            "1001,C,waive card_nam,Why",
            "has no check 'card_nam'; write waive and then one of card_n",
        ),
        ("1001,C,waive card_name,A\n1001,C,waive card_name,B", "line 3: an earlier line"),
        ("1001,final,set 1,A\n1001,final,set 2,B", "line 3: an earlier line"),
        ('1001,C,1,"Late\n1002,final,set 0,Copied"', "line 2"),
    ):
        assert said in adjust(rows, status=2)


def test_only_a_waiver_lifts_a_required_check(kit):
    levels = {
        "C": level("Cards", check("Easy", points=95), check("Own", "failed", 5, required=True))
    }
    raised = score_of(levels, {"C": [{"points": 5, "reason": "Effort"}]})
    waived = score_of(levels, {"C": [{"points": 0, "reason": "Effort", "waives": "Own"}]})
    assert [(each["score"], each["letter"]) for each in (raised, waived)] == [
        (100, None),
        (100, "C"),
    ]
    assert results.adjustments_in_words({}, raised) == [
        "C +5: Effort",
        "C is still not passed, because it requires “Own” (Own).",
    ]
    assert "needed to pass" in feedback_page(raised, kit)
    assert "needed to pass" not in feedback_page(waived, kit)


def test_copies_are_shown_to_the_staff_and_change_nothing_for_students(
    term, page, kit, monkeypatch
):
    monkeypatch.setattr(copies, "kit_programs", lambda _: [])  # The examples are the students here.
    one, two, three, four, *_ = examples(kit).values()
    term.run(hand_in([one, two, copy_of(one, lambda text: text + "# Mine.\n"), three]), "--level=C")
    theirs = everything_in("results/students"), Path("results/grades.csv").read_bytes()
    past = write(
        Path("2025"), [("old.zip", zipped(copy_of(two, disguised))), ("x.zip", zipped(four))]
    )
    assert "Unusually similar (2):" in term.run("--past", past)
    again = term.run()
    assert "Unusually similar" not in again and "listed before: 2" in again
    with Path("results/similar.csv").open(encoding="utf-8-sig") as lines:
        header, *rows = csv.reader(lines)
    assert header == ["first", "second", "score"]
    assert [row[:2] for row in rows[:2]] == [
        ["student1sample-1001", "student3sample-1003"],
        ["student2sample-1002", "past1/old"],
    ]
    assert rows == sorted(rows, key=lambda row: -float(row[2]))
    assert (everything_in("results/students"), Path("results/grades.csv").read_bytes()) == theirs

    page.goto(Path("results/index.html").absolute().as_uri())
    page.locator(".pair").first.click()
    sides = page.locator(".sides").first.locator(".file")
    first, second = (side.locator(".marked").all_text_contents() for side in sides.all())
    assert first == second != []

    Path("results").rename("last-term")
    term.run(hand_in([three]), "--level=C", "--past=last-term")
    assert term.column("second", "results/similar.csv")[0] == "past1/student4sample-1004"
    assert "not a past class" in term.run("--past=nowhere", status=2)
    term.run("--forget=past")
    assert not list(Path("results").glob("similar*/*")) and not Path("results/similar.csv").exists()


def test_similar_without_its_extra_says_what_to_install(term, kit, monkeypatch):
    monkeypatch.setattr(copies, "find_spec", lambda _: None)
    assert "[similarity]" in term.run(hand_in([solution(kit)]), "--similar", status=2)
    assert not Path("results").exists()


def test_a_mended_slip_is_told_in_words_and_is_a_thing_to_reteach(term, page, kit):
    slipped = edited(solution(kit), b"def shuffle(self):", b"def shuffle(self)")
    term.run(hand_in([slipped, slipped]), "--level=C")
    page.goto(Path("results/index.html").absolute().as_uri())
    assert page.locator(".flag").all_inner_texts().count("a slip was mended") == 2
    assert page.locator("#mistakes b").all_inner_texts() == ["2 students"]
    page.locator("#mistakes a").first.click()
    page.locator(":target").wait_for()
    assert page.locator(":target code").all_inner_texts() == [
        "def shuffle(self)",
        "def shuffle(self):",
    ]


def test_a_waiver_undoes_a_real_mend_and_full_marks_pass_a_level_with_a_misnamed_file(term, kit):
    work = solution(kit)
    slipped = edited(work, b"print(", b"prnit(")
    misnamed = {"solitaire/card.py": work["solitaire/card.py"], "solitaire/pile.docx": b"PK"}
    term.run(hand_in([slipped, misnamed]), "--level=C")
    assert "mended" in term.column("flags")[0] and "100" not in term.column("C")
    rows = "1001,C,waive display,Unclear\n1002,C,100,Marked from pile.docx\n"
    Path("results/adjustments.csv").write_text(HEADER + rows)
    term.run()
    assert (term.column("C"), term.column("letter")) == (["100", "100"], ["C", "C"])


def test_the_staff_are_shown_only_the_levels_that_are_set(term, review, page, kit):
    term.run(hand_in([solution(kit)]), "--course=course.toml")
    review("--markers", "one")
    for name in "review/one.html", "staff/student1sample-1001.html":
        page.goto(Path("results", name).absolute().as_uri())
        shown = page.locator(".file[open] > summary").all_inner_texts()
        assert shown == ["solitaire/card.py", "solitaire/deck.py"]
