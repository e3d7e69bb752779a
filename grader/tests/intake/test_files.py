"""Names, encodings, imports, helpers and data."""

import codecs

import pytest
from intake.packing import (
    CARD,
    CLEAN,
    DECK,
    FLAT,
    KIT,
    STARTER,
    TWIN,
    codes,
    message,
    reviewed,
    staged,
    under,
    without,
)

from cardlab.intake.model import Upload
from cardlab.stage.pick import stage

SOURCES = TWIN.work["solitaire"].sources


def solitaire(extra):
    return staged(CLEAN | under("solitaire", extra)).work["solitaire"]


def helpers(work):
    kit_files = {file for each in KIT.assignments.values() for file in each.solution}
    return {file: text for file, text in work.sources.items() if file not in kit_files}


@pytest.mark.parametrize(
    "files",
    [
        FLAT,
        under("Zoë's work/hw 1 (final copy)/a/b/c", CLEAN),
        {path.replace("solitaire/", "Part 1/src/"): data for path, data in CLEAN.items()},
        {path.replace("/test_", "/tests/test_"): data for path, data in CLEAN.items()},
        {("tests/" if "test_" in path else "src/") + path: data for path, data in FLAT.items()},
        {f"{number}/{path}": data for number, (path, data) in enumerate(FLAT.items())},
    ],
    ids=["flat", "wrapped", "renamed folder", "tests inside", "tests beside", "scattered"],
)
def test_layouts(files):
    submission = staged(files)
    assert (submission.work, submission.notices) == (TWIN.work, ())


@pytest.mark.parametrize(
    ("file", "name"),
    [("sorted_card_deck.py", name) for name in ("SortedCardDeck.py", "sorted-card deck.py")]
    + [("test_sorted_card_deck.py", "TestSortedCardDeck.py")]
    + [
        ("card.py", name)
        for name in (
            *("Card.py", "CARD.PY", "card (1).py", "card(2).py", "card-1.py", "card 2.py"),
            *("card.py.txt", "card.py.py", "card.py-1.txt", "card - Copy.py", "Copy of card.py"),
            *("Card (1)-2.py", "card .py", "samplestudent_LATE_1234_56789_card-1.py"),
        )
    ],
)
def test_a_file_under_another_name(file, name):
    files = without(CLEAN, f"/{file}") | {f"solitaire/{name}": CLEAN[f"solitaire/{file}"]}
    submission = staged(files)
    assert submission.work == TWIN.work
    assert [(n.code, n.message, n.review) for n in submission.notices] == [
        ("file-renamed", f"solitaire/{name} was taken as {file}.", False)
    ]


def test_an_assignment_with_no_file_is_absent():
    assert list(staged({"card.py": CLEAN[CARD]}).work) == ["solitaire"]


@pytest.mark.parametrize("name", ["cards.py", "card2.py", "_card.py", "my_deck.py", "test_card.py"])
def test_a_helper_that_resembles_a_kit_file_stays_a_helper(name):
    submission = staged(CLEAN | {f"solitaire/{name}": b"a = 1\n"})
    assert submission.work["solitaire"].sources == SOURCES | {name: "a = 1\n"}
    assert submission.notices == ()


@pytest.mark.parametrize("name", ["cards.py", "card_final.py", "card.txt", "card"])
@pytest.mark.parametrize("stub", [{}, {CARD: STARTER[CARD]}], ids=["absent", "untouched"])
def test_work_that_may_be_under_a_wrong_name_is_flagged(name, stub):
    submission = staged(without(CLEAN, CARD) | stub | {f"solitaire/{name}": CLEAN[CARD]})
    assert reviewed(submission) == ["similar-name"]
    assert f"solitaire/{name} was not graded" in message(submission, "similar-name")


TEXT = SOURCES["card.py"] + "# Zoë’s “card”, 5 €\n"


@pytest.mark.parametrize(
    ("data", "noticed"),
    [
        (TEXT.encode("utf-8-sig"), False),
        (TEXT.replace("\n", "\r\n").encode(), False),
        (TEXT.replace("\n", "\r").encode(), False),
        (TEXT.replace("\n", "\r\n").encode("utf-16"), True),
        (codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"), True),
        (TEXT.encode("utf-16-le"), True),
        (TEXT.encode("cp1252"), True),
    ],
    ids=["BOM", "CRLF", "CR", "UTF-16", "big-endian", "no mark", "cp1252"],
)
def test_encodings(data, noticed):
    submission = staged(CLEAN | {CARD: data})
    assert submission.work["solitaire"].sources["card.py"] == TEXT
    assert codes(submission) == (["file-encoding"] if noticed else [])


@pytest.mark.parametrize(
    ("start", "word", "saved_as"),
    [
        ("# -*- coding: cp1251 -*-\n", "карта", "cp1251"),
        ("#!/usr/bin/python\n# coding=shift_jis\n", "カード", "shift_jis"),
        ("# coding: utf-8\n", "é", "cp1252"),
        ("# coding: utf-8\n", "é", "utf-16"),
        ("# coding: utf-16\n", "é", "utf-8"),
        ("# coding: rot13\n", "é", "utf-8"),
        ("# coding: nonsense\n", "é", "utf-8"),
        ("pass\n# coding: cp1251\n", "é", "utf-8"),
    ],
)
def test_a_coding_line_is_honoured_where_it_can_be_right(start, word, saved_as):
    source = solitaire({"card.py": f"{start}word = '{word}'\n".encode(saved_as)}).sources["card.py"]
    names = {}
    exec(compile(source, "card.py", "exec"), names)
    assert names["word"] == word


@pytest.mark.parametrize(
    ("code", "aliases"),
    [
        ("from Card import Card", {"Card": "card"}),
        (
            "import os, SortedCardDeck as s, Suit",
            {"SortedCardDeck": "sorted_card_deck", "Suit": "suit"},
        ),
        ("from solitaire.card import Card", {"solitaire.card": "card"}),
        ("from hw1.solitaire.Deck import Deck", {"hw1.solitaire.Deck": "deck"}),
        ("from solitaire import (\n  card,\n  play)", {"solitaire.card": "card"}),
        ("from .Card import Card", {"Card": "card"}),
        ("from . import Rank", {"Rank": "rank"}),
        ("def f(:\n    import \\\n Card", {"Card": "card"}),
        ("importlib.import_module('Card')", {"Card": "card"}),
        ("from solitaire.colors import RED", {"solitaire.colors": "colors"}),
        ("from matplotlib.colors import RED", {}),
        ("from card import Card\nfrom solitaire import Deck\nimport cards, os.path", {}),
    ],
)
def test_imports_in_the_students_spelling(code, aliases):
    submission = staged(CLEAN | {DECK: code.encode(), "solitaire/colors.py": b"RED = 1\n"})
    assert submission.work["solitaire"].aliases == aliases
    assert codes(submission) == (["import-renamed"] if aliases else [])


def test_a_project_folder_named_like_a_library_module():
    files = under("code", FLAT | {"deck.py": b"from code.card import Card\nimport code\n"})
    assert staged(files).work["solitaire"].aliases == {"code.card": "card"}


def test_helpers_packages_and_conftest_are_kept():
    own = {"conftest.py": "a = 1\n", "helpers/__init__.py": "", "helpers/colors.py": "b = 2\n"}
    work = solitaire({file: text.encode() for file, text in own.items()} | {"__init__.py": b""})
    assert helpers(work) == own


@pytest.mark.parametrize("path", ["conftest.py", "solitaire/conftest.py"])
def test_a_conftest_goes_only_where_students_write_tests(path):
    work = staged(CLEAN | {path: b"from card import Card\n"}).work
    assert "conftest.py" in work["solitaire"].sources
    assert work["acey_deucey"] == TWIN.work["acey_deucey"]


def test_each_folder_has_its_own_helpers_and_a_flat_one_shares_them():
    apart = staged(CLEAN | {"solitaire/util.py": b"a = 1", "acey_deucey/util.py": b"a = 2"}).work
    assert [helpers(work) for work in apart.values()] == [
        {"util.py": "a = 1"},
        {"util.py": "a = 2"},
    ]
    flat = staged(FLAT | {"util.py": b"a = 3"}).work
    assert [helpers(work) for work in flat.values()] == [{"util.py": "a = 3"}] * 2


def test_a_module_from_further_away_comes_only_when_imported():
    files = CLEAN | {"shared.py": b"import lib.more", "lib/more.py": b"a = 1", "unused.py": b"b"}
    work = staged(files | {DECK: b"import shared"}).work
    assert list(helpers(work["solitaire"])) == ["lib/more.py", "shared.py"]
    assert helpers(work["acey_deucey"]) == {}


def test_one_assignment_may_import_a_file_of_the_other():
    work = staged(FLAT | {"acey_card.py": b"from suit import Suit"}).work["acey_deucey"]
    assert helpers(work) == {"suit.py": KIT.assignments["solitaire"].provided["suit.py"]}


@pytest.mark.parametrize("name", ["deck.ipynb", "Deck (1).docx"])
def test_a_document_in_place_of_a_file_is_named(name):
    submission = stage(Upload("hw", {"card.py": FLAT["card.py"]}, unread=(name,)), KIT)
    assert f"deck.py was not found, and {name}" in message(submission, "similar-name")


@pytest.mark.parametrize(
    ("name", "flags"),
    [("deck-LAPTOP-AB12.py", 1), ("deck (conflicted copy 2026-03-06).py", 1), ("deck-old.py", 0)],
)
def test_a_copy_that_syncing_renamed_is_flagged(name, flags):
    submission = staged(FLAT | {name: FLAT["deck.py"] + b"newer = 1"})
    assert reviewed(submission) == ["several-copies"] * flags


def test_a_helper_uploaded_again():
    assert helpers(solitaire({"util-1.py": b"a = 1"})) == {"util.py": "a = 1"}
    both = staged(FLAT | {"util-2.py": b"a = 2", "util-10.py": b"a = 10"})
    assert helpers(both.work["solitaire"]) == {"util.py": "a = 10"}
    assert reviewed(both) == ["several-copies"]


def test_a_helper_named_like_a_library_module_stays():
    submission = staged(CLEAN | {"solitaire/random.py": b"a = 1"})
    assert helpers(submission.work["solitaire"]) == {"random.py": "a = 1"}
    assert (codes(submission), reviewed(submission)) == (["library-name"], [])


def test_a_helper_whose_name_windows_reserves():
    work = solitaire({"aux.py": b"a = 1", "deck.py": b"import aux"})
    assert (helpers(work), work.aliases) == ({"aux_.py": "a = 1"}, {"aux": "aux_"})


SUIT = CLEAN["solitaire/suit.py"]


@pytest.mark.parametrize(
    ("copy", "notices"),
    [
        ({"suit.py": SUIT + b"RED = 1\n"}, ["provided-edited"]),
        ({"Suit.py": b"broken("}, ["provided-edited"]),
        ({}, ["provided-missing"]),
        ({"suit.py": SUIT.decode().replace("\n", "\r\n").encode("utf-16")}, []),
        ({"enums/suit.py": SUIT}, []),
    ],
)
def test_a_provided_file_is_never_the_students(copy, notices):
    submission = staged(without(CLEAN, "suit.py") | under("solitaire", copy))
    assert (submission.work, codes(submission), reviewed(submission)) == (TWIN.work, notices, [])


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_the_starters_support_files_are_left_out(line_end):
    files = {path: data.replace(b"\n", line_end) for path, data in (STARTER | CLEAN).items()}
    submission = staged(files)
    assert (submission.work, submission.notices) == (TWIN.work, ())


def test_public_tests_stay_out_when_edited_or_renamed():
    public = next(p for p in STARTER if "/test_" in p and p.startswith("solit") and p not in CLEAN)
    files = CLEAN | {public: STARTER[public] + b"# mine\n", "solitaire/mine.py": STARTER[public]}
    assert staged(files).work == TWIN.work


def test_a_students_own_file_may_share_a_name_with_a_support_file():
    assert any(path.endswith("check.py") for path in STARTER)
    assert helpers(solitaire({"check.py": b"a = 1"})) == {"check.py": "a = 1"}


def test_an_extra_module_is_kept_once_it_is_edited_or_renamed():
    file, text = next(iter(KIT.assignments["solitaire"].extras.items()))
    own = {file: text + "a = 1\n", "mine.py": text}
    assert helpers(solitaire({name: code.encode() for name, code in own.items()})) == own


def test_small_text_files_are_data():
    given_deck = next(iter(KIT.assignments["solitaire"].data.values()))
    kept = {"banner.txt": "é\r\n".encode("cp1252"), "decks/mine.txt": given_deck}
    left = {"a.png": b"\x89PNG\0\0\0\r" + b"x" * 99, "log.txt": b"a" * 300_000, "pytest.ini": b"a"}
    assert solitaire(kept | left).data == kept


@pytest.mark.parametrize(
    "name", ["NUL.txt", "a:b.txt", "a?.txt", "dot./a", "a\x1b.txt", "a" * 200, "decks", "CARD.PY/a"]
)
def test_a_path_that_some_system_cannot_write_is_left_out(name):
    assert solitaire({name: b"text"}) == TWIN.work["solitaire"]


def test_paths_that_differ_only_in_case_are_kept_once():
    assert solitaire({"A.txt": b"1", "a.txt": b"2", "a.TXT/b": b"3"}).data == {"A.txt": b"1"}


def test_the_digest_follows_paths_and_contents():
    variants = [CLEAN, FLAT, CLEAN | {CARD: b"a"}, CLEAN | {"notes.txt": b""}]
    assert len({staged(files).digest for files in variants}) == len(variants)
