"""How `grade verify` tells that a function has changed, and finds what describes it."""

import pytest

from cardlab.commands.main import main
from cardlab.kit.load import load_kit
from cardlab.publish.kit_copy import copy_kit
from cardlab.publish.starter import machinery_files, starter_files
from cardlab.verify.as_a_student import stale_examples, students_folder
from cardlab.verify.changes import changed_functions, edited_files
from cardlab.verify.checks import solution
from cardlab.verify.descriptions import descriptions_of
from cardlab.verify.pages import Page
from cardlab.verify.worked_examples import stale_matches, stale_sessions


@pytest.fixture
def edited(kit, tmp_path):
    def copy_with(file, old, new):
        copy_kit(kit.root, tmp_path / "kit")
        path = tmp_path / "kit" / file
        assert old is None or old in path.read_text()
        path.write_text(path.read_text().replace(old, new) if old else new)
        return tmp_path / "kit"

    return copy_with


def changes(kit):
    return [(level, each) for level in kit.levels for each in changed_functions(kit, level)]


def test_the_standard_samples_are_excused_from_no_test(kit):
    assert [file for level in kit.levels for file in edited_files(kit, level)] == []


@pytest.mark.parametrize(
    ("file", "old", "new", "changed"),
    [
        ("solitaire.py", "Suit.HEARTS, Suit.DIAMONDS", "Suit.HEARTS,", ["play_turn"]),
        ("solitaire.py", "MAX_TURNS = 1000", "MAX_TURNS = 500", ["play"]),
        ("solitaire.py", "len(deck) >= 5", "len(deck) > 5", ["play"]),
        ("solitaire.py", "Remove none.", "Remove nothing.", []),
        ("solitaire.py", "    turns = 0\n", "\n    turns = (0)  # so far\n", []),
        ("card.py", " of {", " OF {", ["Card.__str__"]),
    ],
)
def test_only_a_change_to_its_code_changes_a_function(edited, file, old, new, changed):
    kit = load_kit(edited(f"solutions/solitaire/{file}", old, new))
    assert [function.name for _, function in changes(kit)] == changed


def test_a_method_is_found_under_the_name_that_the_handout_gives_it(edited):
    kit = load_kit(edited("solutions/solitaire/card.py", " of {", " OF {"))
    ((level, function),) = changes(kit)
    places = "\n".join(descriptions_of(kit, level, function))
    assert "`str(card)`** returns the rank" in places and "draw()" not in places


@pytest.mark.parametrize(
    ("file", "old", "new", "described", "examples"),
    [
        (
            "solitaire/solitaire.py",
            "len(deck) < 5",
            "len(deck) < 4",
            ["levels/common/games.py", "levels/b/hidden/test_b.py", "notebooks/lesson/turns.py"],
            ["handout.md, line 4 says `five`, but the solution gives `four`", "says `5`"],
        ),
        (
            "acey_deucey/acey_deucey.py",
            "return -2 * bet",
            "return -5 * bet",
            ["levels/common/betting.py", "levels/acey/hidden/test_acey_settle.py"],
            ["says `50`, but the solution gives `125`", "gives `five or three`", "gives `−26`"],
        ),
    ],
    ids=["fewer cards win", "a larger loss"],
)
def test_other_rules_are_traced_to_their_places(edited, file, old, new, described, examples):
    kit = load_kit(edited(f"solutions/{file}", old, new))
    ((level, function),) = changes(kit)
    places = "\n".join(descriptions_of(kit, level, function))
    assert [each for each in described if each not in places] == []
    with students_folder(starter_files(kit) | machinery_files(), solution(kit)) as folder:
        stale = "\n".join(stale_examples(kit, level, folder)).replace("-", "−")
    assert [each for each in examples if each not in stale] == []


def test_a_session_may_raise_or_depend_on_chance():
    text = """\
```
>>> import random
>>> random.random()
0.5
>>> [].pop()
Traceback (most recent call last):
IndexError: pop from empty list
>>> 1 + 1
3
>>> missing
```
"""
    assert list(stale_sessions([Page("page", text)], {})) == [
        "page, line 8 says `3`, but the solution gives `2`.",
        "page, line 10 says `nothing`, but the solution gives "
        "`NameError: name 'missing' is not defined`.",
    ]


def test_a_pattern_that_finds_no_example_is_reported():
    pattern, twice = r"Twice (?P<n>\d) is (?P<result>\d+)", lambda n: 2 * int(n)
    page = Page("page", "Twice 2 is 4. Twice 3\nis 7.")
    (stale,) = stale_matches([page], pattern, twice, "examples.py")
    assert stale == "page, line 2 says `7`, but the solution gives `6`."
    (unused,) = stale_matches([Page("page", "Two times 3 is 7.")], pattern, twice, "examples.py")
    assert unused.startswith("examples.py: no page has an example like")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("levels/b/decks/win.txt", None, "\n", "win.txt is empty"),
        ("levels/b/decks/win.txt", "9 of Clubs", "9 of Clbus", "win.txt is '9 of Clbus'"),
        ("levels/b/decks/rule-6.txt", "8 of Clubs", "8 Clubs", "rule-6.txt is '8 Clubs'"),
        ("levels/b/rubric.toml", '"solitaire"', '"Solitaire"', "b/rubric.toml: 'assignment' is"),
        ("levels/b/rubric.toml", '"solitaire"', '"acey_deucey"', "b/rubric.toml names solitaire"),
    ],
)
def test_a_damaged_kit_gives_no_score_and_names_the_file(edited, capsys, file, old, new, message):
    root = edited(file, old, new)
    assert main([str(root / "solutions"), "--kit", str(root), "--level", "B", "--json"]) != 0
    said = capsys.readouterr()
    assert not said.out and message in said.err and "test_b.py" not in said.err
