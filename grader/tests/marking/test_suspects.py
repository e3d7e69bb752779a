"""The search for mends, without running any test."""

from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.kit.load import load_kit
from cardlab.runtime.mending.mend import MOST_MENDS, applied
from cardlab.runtime.mending.suspects import find_suspects
from cardlab.runtime.mending.syntax import read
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


def test_the_solution_has_no_suspect():
    assert suspects_in({}) == []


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
        assert sum(mend.kind != "left-out" for mend in way) <= MOST_MENDS


def test_a_huge_or_hopeless_file_is_given_up():
    assert suspects_in({"helper.py": "if x\n" * 100_000}) == []
    assert suspects_in({"helper.py": "a b (c d [e f {g\n" * 2000}) == []
