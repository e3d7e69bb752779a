"""Where the files that a student opens in the workbench go, and which are refused."""

from base64 import b64decode, b64encode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.checker.course import CannotCheck, CourseFolder
from cardlab.publish.handout import handout_files
from cardlab.publish.starter import starter_files
from cardlab.publish.zips import zip_of
from cardlab.workbench.bridge.transfer import submission, unpack


@pytest.fixture(scope="module")
def opened(kit):
    course = CourseFolder(starter_files(kit))

    def open_files(files):
        uploads = [[name, b64encode(data).decode()] for name, data in files.items()]
        return unpack(course, print, uploads, "solitaire")

    return open_files


def test_a_submission_comes_back_as_it_was(kit, opened, solution_files):
    helpers = {"acey_deucey/rules/text.txt": b"Bet!", "banner.py": b"X = 1\n"}
    helpers |= {"solitaire/unfinished_idea.py": b"def (", "solitaire/older/card.py": b"# before"}
    helpers["solitaire/fixed_deck.py"] = b"# A given file, which students may change.\n"
    work = solution_files | helpers
    work["acey_deucey/acey_deucey.py"] += b"import banner\n"
    zipped = submission(CourseFolder(starter_files(kit) | work), print)["zip"]
    found = opened({"submission.zip": b64decode(zipped)})
    del work["solitaire/suit.py"], work["solitaire/rank.py"]
    assert found["files"] == {path: data.decode() for path, data in work.items()}
    assert found["skipped"] == found["behind"] == []


def test_a_file_with_less_work_in_it_is_known_to_be_behind(kit, solution_files):
    stubs = starter_files(kit)
    files = {
        "readme.txt": stubs["readme.txt"],
        "solitaire/test_sorted_card_deck.py": stubs["solitaire/test_sorted_card_deck.py"],
        "solitaire/card.py": b"# As an earlier release worded it.\n" + stubs["solitaire/card.py"],
        "solitaire/deck.py": solution_files["solitaire/deck.py"] + b"# Newer.\n",
    }
    uploads = [[name, b64encode(data).decode()] for name, data in files.items()]
    found = unpack(CourseFolder(stubs | solution_files), print, uploads, "solitaire")
    assert found["behind"] == list(files)[:3]


def test_of_a_whole_folder_only_the_students_files_are_taken(kit, opened):
    folder = {f"My cards/{path}": data for path, data in handout_files(kit, kit.levels).items()}
    found = opened({"all.ZIP": zip_of(folder | {"__MACOSX/._card.py": b"\0"})})
    stubs = {f"{level.assignment}/{file}" for level in kit.levels for file in level.files}
    assert (found["files"].keys(), found["skipped"]) == (stubs | {"readme.txt"}, [])


@pytest.mark.parametrize(
    ("names", "paths"),
    [
        (["Card (1).PY", "README.txt"], ["solitaire/card.py", "readme.txt"]),
        (["helpers.py"], ["solitaire/helpers.py"]),
        (["acey_deck.py", "helpers.py"], ["acey_deucey/acey_deck.py", "acey_deucey/helpers.py"]),
    ],
)
def test_loose_files_find_their_places(opened, names, paths):
    assert list(opened(dict.fromkeys(names, b"x = 1"))["files"]) == paths


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_encoding_and_the_line_ends_make_no_difference(opened, encoding):
    found = opened({"card.py": "# Zoë ♣\r\nx = 1\r\n".encode(encoding)})
    assert found["files"] == {"solitaire/card.py": "# Zoë ♣\nx = 1\n"}


def test_letters_that_could_not_be_read_are_reported(opened):
    assert "not saved as UTF-8" in opened({"card.py": "# Zoë".encode("cp1252")})["skipped"][0]


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("photo.png", b"\x89PNG\0", "neither Python nor plain text"),
        ("card.py", b"#" * 300_000, "larger than 256 KB"),
        ("work.zip", b"PK not really", "damaged"),
        ("work.zip", zip_of({"card.py": bytes(30_000_000)}, compress=True), "far more than"),
        ("work.zip", zip_of({"../card.py": "1", "/deck.py": "1"}), "None of your work"),
        ("work.zip", zip_of({"old/card.py": "1", "new/card.py": "2"}), "two versions"),
    ],
    ids=["picture", "huge", "damaged", "huge zip", "outside", "twice"],
)
def test_a_wrong_file_is_refused_with_its_cause(opened, name, data, said):
    with pytest.raises(CannotCheck, match=said):
        opened({name: data})


_ZIP = zip_of({"solitaire/card.py": "x = 1\n" * 20}, compress=True)


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.integers(0, len(_ZIP) - 1), st.binary(min_size=1, max_size=2))
def test_a_damaged_zip_never_gives_other_text(opened, position, damage):
    try:
        found = opened({"work.zip": _ZIP[:position] + damage + _ZIP[position + len(damage) :]})
    except CannotCheck:
        return
    assert list(found["files"].values()) == ["x = 1\n" * 20]
