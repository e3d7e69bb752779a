"""Which words of a student's code give away who they are."""

import pytest

from cardlab.review.hiding import names_to_hide


@pytest.mark.parametrize(
    ("name", "text", "hidden"),
    [
        ("Bo Sample", "# Bo wrote both", {"Bo"}),
        (
            "Søren Müller",
            "# SOREN Mueller; sorenm; muller_deck",
            {"SOREN Mueller", "sorenm", "muller"},
        ),
        ("Zoe Sample", "# Zoë; Zoe\u0308", {"Zoë", "Zoe\u0308"}),
        ("Alexandra Sample", "# Alex; asample; Ample", {"Alex", "asample", "Ample"}),
        ("Al O'Sample", "# O'Sample's deck", {"O'Sample"}),
        ("sampleone", "# Sample One", {"Sample One"}),
        ("Max King", "KING = max('King', king)", set()),
        ("Max King", "# King, Max\n# Author: King", {"King, Max", "Author: King"}),
        ("王伟", "# 作者王伟", {"王伟"}),
        ("", "# S12345, or 12345; 52 cards", {"S12345", "12345"}),
    ],
)
def test_a_name_is_found_in_any_spelling_but_not_as_an_ordinary_word(name, text, hidden):
    [found] = names_to_hide([([name], ["s12345", "52", ""], text)], "rank = 'King'")
    assert set(found) == hidden


def test_a_word_that_classmates_use_is_ordinary_unless_it_is_their_name_too():
    def hidden(*names):
        return names_to_hide([([name], [], "# Will it end?") for name in names], "")[0]

    assert hidden("Will Sample", "One Sample", "Two Sample") == []
    assert hidden("Will Sample", "Will One", "Will Two") == ["Will"]
