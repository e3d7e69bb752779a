"""Rare combinations in which a mark or a private remark could reach the wrong student."""

import json
from pathlib import Path

from sample_class import Sample, export, layout, level_c, write

from cardlab.review.merging import digest_of

STYLE = 'levels = ["C"]\n[review]\nStyle.points = 10\n'
ADJUSTMENTS = "student,level,points,reason\n"


def blackboard_attempt(user, day, upload=None):
    stem = f"Cards_{user}_attempt_2026-03-0{day}-12-00-00"
    yield f"{stem}.txt", f"Name: Sample {user} ({user})\n".encode()
    if upload:
        yield f"{stem}_hw.zip", upload


def test_a_groups_page_never_shows_the_appeal_of_its_only_marked_member(term, kit):
    Path("course.toml").write_text(STYLE)
    Path("export.csv").write_text(
        "Identifier,Full name,Group,Grade,Maximum Grade\n"
        "Participant 1,Sample One,Red,,20\nParticipant 2,Sample Two,Red,,20\n"
    )
    Path("appeals.csv").write_text(ADJUSTMENTS + "Sample One,final,set 50,Was ill\n")
    write(Path("class.zip"), [("Red_13_assignsubmission_file/hw.zip", level_c(kit, 1))])
    said = term.run(
        "class.zip", "--course=course.toml", "--gradebook=export.csv", "--adjustments=appeals.csv"
    )
    assert term.column("final") == ["50", ""]
    assert not Path("results/feedback.zip").exists()
    assert "students/ to sample-one-1." in said


def test_students_whose_latest_attempts_are_empty_are_not_a_group(term, kit):
    Path("course.toml").write_text('attempt = "best"\n' + STYLE)
    entries = [
        entry
        for number, user in enumerate(("one", "two"), 1)
        for day, upload in ((1, level_c(kit, number)), (2, None))
        for entry in blackboard_attempt(user, day, upload)
    ]
    term.run(write(Path("class.zip"), entries), "--course=course.toml")
    shares = {"version": 1, "review": "r", "markers": {}, "overlap": 0, "hide_names": False}
    mark = {"digest": digest_of({}), "time": 1, "done": True, "comments": [], "summary": ""}
    mark["items"] = {"Style": {"deductions": [], "other": 4}}
    Path("results/review").mkdir()
    Path("results/review/shares.json").write_text(json.dumps(shares))
    saved = shares | {"marker": "marker", "marks": {"one": mark}}
    Path("results/review/marker.json").write_text(json.dumps(saved))
    term.run()
    assert term.column("final") == ["106", ""]


def test_an_adjustment_follows_the_gradebooks_id_and_not_a_copied_readme(term, kit):
    students = [
        Sample(1, "", {"hw.zip": level_c(kit, 2)}),
        Sample(2, "", {"hw.zip": level_c(kit, 22)}),
    ]
    Path("export.csv").write_text(export(students, "canvas"))
    Path("appeals.csv").write_text(ADJUSTMENTS + "sample002,C,-5,No comments\n")
    write(Path("class.zip"), layout(students, "canvas"))
    term.run("class.zip", "--level=C", "--gradebook=export.csv", "--adjustments=appeals.csv")
    assert dict(zip(term.column("id"), term.column("C"), strict=True)) == {
        "1001": "100",
        "1002": "95",
    }


def test_setting_the_final_mark_leaves_the_best_attempt_as_the_one_that_counts(term, kit):
    Path("course.toml").write_text('attempt = "best"\nlevels = ["C"]\n')
    Path("appeals.csv").write_text(ADJUSTMENTS + "one,final,set 80,Agreed\n")
    entries = [
        *blackboard_attempt("one", 1, level_c(kit, 1)),
        *blackboard_attempt("one", 2, level_c(kit, 1, flawed=True)),
    ]
    term.run(write(Path("class.zip"), entries), "--course=course.toml", "--adjustments=appeals.csv")
    assert (term.column("C"), term.column("final")) == (["100"], ["80"])


def test_an_unmarked_students_cell_is_emptied_unless_they_are_excused(term, kit):
    Path("course.toml").write_text(STYLE)
    Path("export.csv").write_text(
        "Identifier,Full name,Grade,Maximum Grade,Feedback comments\n"
        "Participant 1001,Sample Student 1,20,20,Hello Autograder: C 100; final mark 9 of 9.\n"
        "Participant 1002,Sample Student 2,EX,20,\n"
    )
    students = [Sample(number, "", {"hw.zip": level_c(kit, number)}) for number in (1, 2)]
    write(Path("class.zip"), layout(students, "moodle"))
    said = term.run("class.zip", "--course=course.toml", "--gradebook=export.csv")
    assert term.column("Grade", "results/gradebook-filled.csv") == ["", "EX"]
    assert term.column("Feedback comments", "results/gradebook-filled.csv") == ["Hello", ""]
    assert "Sample Student 1 (Participant 1001): 20 to an empty cell" in said
