"""The search for mends, without running any test."""

import pytest
import slips
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.kit.load import load_kit
from cardlab.runtime.mending.mend import MOST_MENDS, Failure, applied, mistakes_in
from cardlab.runtime.mending.reading import read
from cardlab.runtime.mending.suspects import find_suspects
from cardlab.runtime.program import Program

SOLITAIRE = load_kit().assignments["solitaire"]
PIECES = [
    *"()[]{}:'\"#\\\t\n\0\f\r ,.=é“\xa0",
    '"""',
    "def ",
    "class ",
    "    ",
    "lambda ",
    "(" * 300,
]
damage = st.tuples(st.floats(0, 1), st.integers(0, 30), st.sampled_from(["", *PIECES]))


def suspects_in(changed):
    return find_suspects(
        Program(SOLITAIRE.solution | changed, SOLITAIRE.provided, SOLITAIRE.starter)
    )


def mended(source, stub=""):
    """The program after every mend that its text suggests, whether or not a failure shows it."""
    program = Program({"a.py": source}, starter={"a.py": stub})
    mends = [mend for each in find_suspects(program) for way in each.ways[:1] for mend in way]
    return applied(program.sources, (mend for mend in mends if mend.kind != "left-out"))["a.py"]


def test_no_correct_program_has_a_suspect(kit):
    programs = slips.correct_programs(kit)
    assert len(programs) > 8
    for submission in programs.values():
        for name, work in submission.work.items():
            assignment = kit.assignments[name]
            program = Program(work.sources, assignment.provided, assignment.starter, work.aliases)
            assert find_suspects(program) == []


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("if a || b\n        pass", "if a or b:\n        pass"),
        ("if a = 1 && b => 2\n        pass", None),  # more slips than a level has mended
        ("if a = b return a", "if a == b: return a"),
        ("while len(items < 4\n        pass", "while len(items) < 4:\n        pass"),
        ("print('It's over')", 'print("It\'s over")'),
        ('print("You have, a)', 'print("You have", a)'),
        ('return ["x, "y"]', 'return ["x", "y"]'),
        ("return max(a, len(items) - 1", "return max(a, len(items) - 1)"),
        ("return (a + b * 2", None),
        ("then total = 0", None),
        ("add the items up", None),
        ("if a:\n    b = 1\n    a = 2", None),  # the block may have one line or two
        ("if a:\n    return b\n    a = 2", "if a:\n        return b\n    a = 2"),
        ("if a:\n        b = 1\n      a = 2", None),
        ("if a:\n        b = 1\n       a = 2", "if a:\n        b = 1\n        a = 2"),
        ("return itmes[a]", "return items[a]"),
        ("return items[n]", None),
        ("return items[index]", None),
        ("return lst[0]", None),
        ("return islice(items, 2)", None),
        ("count==0\n    return count", "count=0\n    return count"),
        ("a + b", None),  # no stub asks for a result
    ],
)
def test_the_text_decides_or_nothing_is_mended(written, meant):
    start = "def f(a, b, items):\n    print(a, b, items)\n    "
    assert mended(f"{start}{written}\n") == f"{start}{meant or written}\n"


def test_a_name_like_both_a_local_and_a_class_is_left_alone():
    source = "class Item: pass\ndef f():\n    items = []\n    items.append(1)\n    return item\n"
    assert mended(source) == source


def test_an_unused_parameter_is_a_second_reading():
    source = "def f(date, items):\n    days = 0\n    return days + items.count(day)\n"
    assert mended(source) == source
    assert "count(days)" in mended(source.replace("days = 0", "days = date"))


@pytest.mark.parametrize("stray", ["<<<<<<< HEAD", ">>>>>>> main", "to do: ask about this"])
def test_a_stray_line_takes_no_method_with_it(stray):
    source = SOLITAIRE.solution["card.py"].replace("    def __lt__", f"{stray}\n    def __lt__")
    mends = [m for each in suspects_in({"card.py": source}) for way in each.ways for m in way]
    assert "def __lt__" in applied({"card.py": source}, mends)["card.py"]


def test_a_method_that_has_slipped_out_of_its_class():
    source = SOLITAIRE.solution["card.py"]
    assert mended(source.replace("    def __str__", "def __str__")) == source


def test_a_return_is_added_only_where_the_stub_asks_for_one():
    source = "def f(a):\n    total = a + 1\n\n"
    assert mended(source, 'def f(a):\n    """Return the sum."""').endswith("    return total\n")
    assert mended(source, 'def f(a):\n    """Work out the sum."""') == source


@pytest.mark.parametrize("top", ["", "\n", '"""About."""\n\n', "import os\n"])
def test_an_import_moves_no_line(top):
    source = f"{top}def f(a):\n    return math.sqrt(a)\n"
    lines = mended(source).split("\n")
    assert "import math" in mended(source)
    assert lines.index("def f(a):") == source.split("\n").index("def f(a):")


def test_only_an_error_on_that_very_name_shows_a_misspelling():
    (suspect,) = find_suspects(Program({"a.py": "def f(items):\n    return items or itmes"}))
    assert suspect.is_shown_by(Failure("a.py", ("f",), "NameError: name 'itmes' is not defined"))
    assert not suspect.is_shown_by(Failure("a.py", ("f",), "f([]) gave the wrong result."))


def test_a_name_that_the_starter_gave_is_never_the_misspelt_one():
    source = SOLITAIRE.solution["solitaire.py"] + "def play_turn(deck):\n    dekc.draw()\n"
    (suspect,) = suspects_in({"solitaire.py": source})
    assert [way[0].about for way in suspect.ways] == ["`dekc` should be spelt `deck`."]


@settings(derandomize=True, max_examples=30, deadline=None, database=None)
@given(st.sampled_from(sorted(SOLITAIRE.solution)), st.lists(damage, min_size=1, max_size=5))
def test_damaged_source_gives_only_mends_that_python_can_read(file, damages):
    source = SOLITAIRE.solution[file]
    for where, size, piece in damages:
        start = int(where * len(source))
        source = source[:start] + piece + source[start + size :]
    for way in (way for suspect in suspects_in({file: source}) for way in suspect.ways):
        mended = applied(SOLITAIRE.solution | {file: source}, way)
        assert all(read(c.file, mended[c.file]).tree for mend in way for c in mend.changes)
        assert len(mistakes_in(mend for mend in way if mend.kind != "left-out")) <= MOST_MENDS
        for name, text in (SOLITAIRE.solution | {file: source}).items():
            assert 0 <= mended[name].count("\n") - text.count("\n") <= 1  # a last line at most


@pytest.mark.parametrize("source", ["if x\n" * 100_000, "a b (c d [e f {g\n" * 2000], ids=len)
def test_a_huge_or_hopeless_file_is_given_up_and_the_limit_named(source):
    (suspect,) = suspects_in({"helper.py": source})
    assert not suspect.ways and "helper.py" in suspect.limit
