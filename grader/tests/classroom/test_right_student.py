"""Rare combinations in which a mark or a private remark could reach the wrong student."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from sample_class import Sample, export, layout, level_c, write

from cardlab.commands.main import main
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


@pytest.fixture
def groups(term, kit):
    class Groups:
        def hand_in(self, **programs):
            """Each keyword has a letter for each member of a group. Program 1 earns 97, not 100."""
            shutil.rmtree("class", ignore_errors=True)
            entries, metadata = [], ""
            for number, (group, program) in enumerate(programs.items()):
                entries.append((f"submission_{number}/hw.zip", level_c(kit, 1, program == 1)))
                metadata += f"submission_{number}:\n  :submitters:\n"
                metadata += "".join(f"  - :name: Sample\n    :sid: {each}\n" for each in group)
            write(Path("class"), [*entries, ("submission_metadata.yml", metadata.encode())])
            term.run("class", "--course=course.toml")
            return self.finals()

        def finals(self):
            return dict(zip(term.column("id"), term.column("final"), strict=True))

        def page(self):
            assert main(["review", "results", "--markers", "one"]) == 0
            text = Path("results/review/one.html").read_text("utf-8")
            return json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', text, re.S)[1])

        def mark(self, member, off, key=None, done=True):
            """Save a file as the marker's page does, with points off the work of this member."""
            page, time = self.page(), len(list(Path("results/review").iterdir()))
            folder = dict(zip(term.column("id"), term.column("folder"), strict=True))[member]
            [work] = (each for each in page["students"] if folder in each["key"].split("+"))
            mark = {"digest": work["digest"], "time": time, "done": done, "summary": ""}
            mark |= {"comments": [], "items": {"Style": {"deductions": [], "other": off}}}
            saved = page | {"marks": {key or work["key"]: mark}}
            Path(f"results/review/{time}.json").write_text(json.dumps(saved))

    Path("course.toml").write_text(STYLE)
    return Groups()


@pytest.mark.parametrize("key", [None, "sample-a"], ids=["all members", "first member"])
def test_a_groups_mark_outlasts_its_first_member(groups, key):
    groups.hand_in(abc=0, d=0)
    groups.mark("a", 4, key)
    for _ in range(2):
        assert groups.hand_in(bc=0, d=0) == {"b": "106", "c": "106", "d": ""}
    assert [mark["done"] for mark in groups.page()["marks"].values()] == [True]


@pytest.mark.parametrize(("program", "kept", "new"), [(0, "106", "109"), (1, "103", "106")])
def test_marking_a_student_who_left_a_group_changes_nobody_else(groups, program, kept, new):
    groups.hand_in(ab=0)
    groups.mark("a", 4)
    assert groups.hand_in(a=program, b=0) == {"a": kept, "b": "106"}
    groups.mark("a", 1)
    assert groups.hand_in(a=program, b=0) == {"a": new, "b": "106"}


def test_a_student_who_changes_groups_takes_no_mark_along(groups):
    groups.hand_in(ab=0, c=1, d=1)
    groups.mark("c", 2)
    groups.mark("a", 4)
    assert groups.hand_in(b=0, c=1, ad=1) == {"a": "", "b": "106", "c": "105", "d": ""}
    assert groups.hand_in(b=0, ac=1, d=1) == {"a": "105", "b": "106", "c": "105", "d": ""}


def test_a_student_who_joins_a_marked_group_keeps_its_mark(groups):
    groups.hand_in(b=0)
    groups.mark("b", 4)
    assert groups.hand_in(ab=0) == {"a": "106", "b": "106"}
    assert groups.hand_in(a=0) == {"a": "106"}


def test_a_group_whose_members_each_have_a_folder_is_marked_once(groups, term, kit):
    Path("export.csv").write_text(
        "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,Sample One,Red-1,,20\n"
        "Participant 2,Sample Two-Part,Red-1,,20\nParticipant 3,Sample Three,Blue,,20\n"
    )
    folders = ["Red-1-Sample One_1", "Red-1-Sample Two-Part_2", "Blue-Sample Three_3"]
    files = [(f"{each}_assignsubmission_file/hw.zip", level_c(kit, 1)) for each in folders]
    term.run(write(Path("class.zip"), files), "--course=course.toml", "--gradebook=export.csv")
    groups.mark("2", 4)
    term.run()
    assert groups.finals() == {"1": "106", "2": "106", "3": ""}
    assert sorted(term.column("name")) == ["Sample One", "Sample Three", "Sample Two-Part"]
    assert sorted(zipfile.ZipFile("results/feedback.zip").namelist()) == [
        f"{each}_assignsubmission_file/feedback.html" for each in folders[:2]
    ]


@pytest.mark.parametrize(("faulty", "final"), [(False, "106"), (True, "103")])
def test_a_group_keeps_its_mark_once_the_gradebook_names_its_members(
    groups, term, kit, faulty, final
):
    def download(faulty):
        files = {
            "Red_13_assignsubmission_file/hw.zip": level_c(kit, 1, faulty),
            "Blue_14_assignsubmission_file/hw.zip": level_c(kit, 1),
        }
        return write(Path("class.zip"), files.items())

    term.run(download(faulty=False), "--course=course.toml")
    groups.mark("13", 4)
    Path("export.csv").write_text(
        "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,Sample One,Red,,20\n"
        "Participant 2,Sample Two,Red,,20\nParticipant 3,Sample Three,Blue,,20\n"
    )
    for words in [download(faulty), "--gradebook=export.csv"], []:
        assert "Marked by hand, but" not in term.run(*words)
        assert groups.finals() == {"1": final, "2": final, "3": ""}
    groups.mark("2", 0)
    term.run()
    assert groups.finals() == {"1": str(int(final) + 4), "2": str(int(final) + 4), "3": ""}


@pytest.mark.parametrize(("attempt", "final"), [("best", "106"), ("latest", "105")])
def test_each_attempt_keeps_the_mark_by_hand_that_it_was_given(groups, attempt, final):
    Path("course.toml").write_text(f'attempt = "{attempt}"\n{STYLE}')
    groups.hand_in(a=1)
    groups.mark("a", 1)
    assert groups.hand_in(a=0) == {"a": "109"}
    groups.mark("a", 5)
    assert groups.hand_in(a=0) == {"a": final}


def test_an_attempt_that_could_be_the_best_waits_for_its_mark_by_hand(groups):
    Path("course.toml").write_text(f'attempt = "best"\n{STYLE}')
    groups.hand_in(a=1)
    groups.mark("a", 1)
    groups.hand_in(a=0)
    groups.mark("a", 0, done=False)
    assert groups.hand_in(a=0) == {"a": ""}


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
    assert "skips an empty cell (1):\n  Sample Student 1 (Participant 1001): 20\n" in said
    assert "replaced" not in said
