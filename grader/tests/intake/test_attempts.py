"""Copies, attempts, and several students in one upload."""

import pytest
from intake.packing import (
    CARD,
    CLEAN,
    DECK,
    FLAT,
    STARTER,
    TWIN,
    codes,
    marked,
    message,
    reviewed,
    staged,
    under,
    without,
)

from cardlab.errors import UnusableInput

OTHER = marked(CLEAN, "other attempt")
UNSIGNED, OTHER_UNSIGNED = without(CLEAN, "readme.txt"), without(OTHER, "readme.txt")
LEVEL_C = {path: CLEAN[path] for path in (CARD, DECK, "readme.txt")}


@pytest.mark.parametrize(
    "files",
    [
        CLEAN | under("starter", STARTER),
        STARTER | under("my copy", CLEAN),
        under("a", STARTER) | under("old", CLEAN),
        CLEAN | under("backup", CLEAN),
        CLEAN | under("solitaire/hw.zip", FLAT),
        CLEAN | {"solitaire/card (1).py": CLEAN[CARD].replace(b"\n", b"\r\n")},
        CLEAN | {"solitaire/card-1.py": STARTER[CARD]},
        CLEAN | {CARD: STARTER[CARD], "solitaire/card (1).py": CLEAN[CARD]},
        CLEAN | {CARD: b"", "solitaire/Card.py": CLEAN[CARD]},
        under("Level C", LEVEL_C) | under("Level A", CLEAN),
    ],
)
def test_an_untouched_or_identical_copy_is_ignored_without_review(files):
    submission = staged(files)
    assert (submission.work, reviewed(submission)) == (TWIN.work, [])
    assert "copy-ignored" in codes(submission)
    assert submission.student_id == "sample001"


def test_a_starter_copy_does_not_fill_in_what_was_not_handed_in():
    assert staged(under("mine", LEVEL_C) | under("given", STARTER)).work == staged(LEVEL_C).work


def test_stubs_among_the_work_are_handed_in_as_they_are():
    work = staged(STARTER | LEVEL_C).work
    assert work["solitaire"].sources["solitaire.py"] == STARTER["solitaire/solitaire.py"].decode()
    assert work["acey_deucey"] == staged(STARTER).work["acey_deucey"]


@pytest.mark.parametrize(
    ("likelier", "other"),
    [
        ("hw", "hw/backup"),
        ("hw", "hw/solitaire/old"),
        ("hw", "hw - Copy"),
        ("hw", "hw_OLD"),
        ("hw", "hw/sent.zip"),
        ("hw_final", "hw"),
        ("attempt2", "attempt1"),
        ("v10", "v9"),
        ("hw (1).zip", "hw.zip"),
        ("2024-12-05", "2024-11-30"),
        ("sample_hw_v2", "sample_hw"),
    ],
)
@pytest.mark.parametrize("signed", [True, False])
def test_the_likelier_of_two_attempts_is_taken_and_flagged(likelier, other, signed):
    mine, theirs = (CLEAN, OTHER) if signed else (UNSIGNED, OTHER_UNSIGNED)
    submission = staged(under(likelier, mine) | under(other, theirs))
    assert (submission.work, reviewed(submission)) == (TWIN.work, ["several-attempts"])
    assert (
        f"the one in {likelier}/solitaire/ was graded, and nothing from {other}/solitaire/."
        in message(submission, "several-attempts")
    )


def test_the_more_complete_attempt_is_likelier():
    files = under("v1", CLEAN) | under("v2", STARTER | marked(LEVEL_C, "unfinished"))
    assert staged(files).work == TWIN.work


def test_an_attempt_is_not_completed_from_another():
    older = {path.replace("/test_", "/tests/test_"): data for path, data in OTHER.items()}
    older = {path: data for path, data in older.items() if "acey" not in path}
    mine = LEVEL_C | {DECK: b"import util\n"}
    submission = staged(mine | under("old", older | {"solitaire/util.py": b"a = 1"}))
    assert submission.work == staged(mine).work


def test_both_assignments_come_from_the_same_attempt():
    newer = without(CLEAN, "acey_deck.py")
    submission = staged(under("v2", newer) | under("v1", OTHER))
    assert submission.work in (staged(newer).work, staged(OTHER).work)


def test_an_assignment_that_only_one_attempt_holds_is_graded():
    first = {path: data for path, data in CLEAN.items() if "acey" in path} | marked(LEVEL_C, "v1")
    second = {path: data for path, data in CLEAN.items() if "acey" not in path}
    submission = staged(under("v1", first) | under("v2", second))
    assert (submission.work, reviewed(submission)) == (TWIN.work, ["several-attempts"])


def test_attempts_that_differ_only_in_a_helper_are_flagged():
    mine = FLAT | {"deck.py": b"import util\n", "util.py": b"a = 2"}
    submission = staged(under("v2", mine) | under("v1", mine | {"util.py": b"a = 1"}))
    assert (submission.work, reviewed(submission)) == (staged(mine).work, ["several-attempts"])


def test_a_stray_file_does_not_outrank_the_folder_with_the_work():
    submission = staged(CLEAN | {"card.py": OTHER[CARD], "acey_deucey/deck.py": OTHER[DECK]})
    assert (submission.work, reviewed(submission)) == (TWIN.work, ["several-attempts"])


@pytest.mark.parametrize(
    ("likelier", "other"),
    [
        ("card.py", "card (1).py"),
        ("card.py", "Card.py"),
        ("card.py", "card.py.txt"),
        ("card-10.py", "card-9.py"),
        ("card-1.py", "card copy.py"),
    ],
)
def test_two_versions_of_a_file_in_one_folder(likelier, other):
    submission = staged(
        without(FLAT, "card.py")
        | {"acey_card.py": FLAT["acey_card.py"]}
        | {likelier: CLEAN[CARD], other: OTHER[CARD]}
    )
    assert (submission.work, reviewed(submission)) == (TWIN.work, ["several-copies"])
    assert f"{likelier} was graded, and not {other}." in message(submission, "several-copies")


def test_files_uploaded_again_together_stay_together():
    again = {path.replace(".py", "-1.py"): data for path, data in CLEAN.items()}
    assert staged(again | marked(LEVEL_C, "first upload")).work == TWIN.work


def signed(files, number):
    return files | {"readme.txt": f"Name: Sample Student {number}\nID: s00{number}\n".encode()}


@pytest.mark.parametrize(
    "files",
    [
        under("1", signed(CLEAN, 1)) | under("2", signed(OTHER, 2)),
        under("hw", signed(CLEAN, 1)) | under("hw (1)", signed(CLEAN, 2)),
        under("north.zip", UNSIGNED) | under("south.zip", OTHER_UNSIGNED),
        under("north", UNSIGNED) | under("south", UNSIGNED),
        under("class/north", CLEAN) | under("class/south/hw", OTHER_UNSIGNED),
        under("student1", UNSIGNED) | under("student2", OTHER_UNSIGNED),
        under("5512345", UNSIGNED) | under("5598765", OTHER_UNSIGNED),
        {f"{number}/card.py": CLEAN[CARD] for number in range(40)},
    ],
)
def test_several_students_are_refused(files):
    with pytest.raises(UnusableInput, match="several students .*`grade class`"):
        staged(files)


@pytest.mark.parametrize(
    "prefix",
    [
        "sample{0}_LATE_10{0}_5000{1}_hw.zip/",
        "sample{0}_10{0}_5000{1}_",
        "10{0}_5000{1}_",
        "Sample Student_10{0}_assignsubmission_file_/{1}/",
        "HW 1_sample{0}_attempt_2024-12-0{1}-11-49-00_hw.zip/",
        "HW 1_sample{0}_attempt_2024-12-0{1}-11-49-00_",
        "12{1}-345 - Sample Student {0} - Dec {1}, 2024 1149 AM - ",
        "12{1}-345 - Sample Student {0} - Dec {1}, 2024 1149 AM/",
        "assignment_1_export/submission_100{0}/{1}/",
    ],
)
def test_a_platforms_download_is_told_from_one_students_attempts(prefix):
    def sent(student, attempt, files):
        return {prefix.format(student, attempt) + path: data for path, data in files.items()}

    earlier = marked(FLAT, "earlier")
    with pytest.raises(UnusableInput, match="`grade class`"):
        staged(sent(1, 1, earlier) | sent(2, 2, FLAT))
    submission = staged(sent(1, 1, earlier) | sent(1, 2, FLAT))
    assert submission.work == TWIN.work
    assert reviewed(submission)
