"""Which of a student's names the advice takes for a misspelling."""

import pytest

from cardlab.runtime.explain import explain
from cardlab.runtime.mending.spelling import near
from cardlab.runtime.program import Program
from cardlab.runtime.trouble import Trouble


def advice(asked, written):
    program = Program({"a.py": f"def {written}(): pass"}, starter={"a.py": f"def {asked}(): pass"})
    return explain(Trouble("exception", type="AttributeError", name=asked), program).message


@pytest.mark.parametrize(
    ("asked", "written"),
    [
        ("__str__", "_str_"),
        ("__init__", "__int__"),
        ("__init__", "__inti__"),
        ("draw", "darw"),
        ("shuffle", "shuffel"),
        ("play_turn", "playTurn"),
        ("play_turn", "play_one_turn"),
        ("SortedCardDeck", "SortedDeck"),
    ],
)
def test_a_misspelling_is_named(asked, written):
    assert f"You have {written}, the handout asks for {asked}." in advice(asked, written)


@pytest.mark.parametrize(
    ("asked", "written"),
    [("__eq__", "__ne__"), ("__len__", "key"), ("look", "loop"), ("add_at", "add_all")],
)
def test_another_word_is_neither_mended_nor_advised(asked, written):
    assert near(asked, [written]) == []
    assert "You have" not in advice(asked, written)
