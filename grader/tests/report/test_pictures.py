import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_scores import check

from cardlab.errors import UnusableInput
from cardlab.kit.pictures import read_pictures

PAIR = "Queen of Clubs, 4 of Clubs"


@pytest.fixture(scope="module")
def pictures(kit):
    return read_pictures(kit.root / "levels" / "common")


def faces(pieces):
    return [piece.face.rstrip("\ufe0e") for piece in pieces if piece.face]


def marked(pieces):
    return "".join(piece.text for piece in pieces if piece.marked)


def test_only_real_cards_are_drawn(pictures):
    text = "10 of Hearts, 12 of Clubs, 1 of Clubs, Ace of Spadess\nAce of Spades."
    assert faces(pictures.draw(text)) == ["10♥", "A♠"]


def test_the_first_card_that_differs_is_marked(pictures):
    actual = "Queen of Clubs, 5 of Clubs, 6 of Clubs"
    failure = pictures.failure(check("t", expected=PAIR, actual=actual))
    assert faces(failure.actual) == ["Q♣", "5♣", "6♣"]
    assert (marked(failure.expected), marked(failure.actual)) == ("4 of Clubs", "5 of Clubs")


@pytest.mark.parametrize(
    "actual",
    [
        "Queen of Clubs,4 of Clubs",
        "Queen of Clubs,  4 of Clubs",
        "Queen of Clubs\n4 of Clubs",
        "Queen of Clubs, 4 of Clubs, ",
        "['Queen of Clubs', '4 of Clubs']",
        "QUEEN of Clubs, 4 of Clubs",
        "12 of Clubs, 4 of Clubs",
        "Queen of Clubs, Four of Clubs",
        "Q♣, 4♣",
    ],
)
def test_another_spelling_or_spacing_is_shown_as_text(pictures, actual):
    failure = pictures.failure(check("t", message=f"Not {PAIR}.", expected=PAIR, actual=actual))
    assert [faces(pieces) for pieces in failure] == [[], [], []]
    assert marked(failure.expected) != marked(failure.actual)


def test_a_difference_is_marked_in_whole_words(pictures):
    failure = pictures.compare("", "5 of Spades", "no cards")
    assert (marked(failure.expected), marked(failure.actual)) == ("5 of Spades", "no cards")


_TEXTS = st.lists(st.sampled_from([PAIR, "2 of Hearts", "of", ", ", " ", "\n", "{"])).map("".join)


@settings(derandomize=True, max_examples=100, database=None, deadline=None)
@given(_TEXTS, _TEXTS, _TEXTS)
def test_no_text_is_lost_or_added(pictures, message, expected, actual):
    failure = pictures.failure(check("t", message=message, expected=expected, actual=actual))
    texts = ["".join(piece.text for piece in pieces) for pieces in failure]
    assert texts == [message, expected, actual]


def test_a_kit_without_pictures_shows_text(tmp_path):
    assert [piece.text for piece in read_pictures(tmp_path).draw(PAIR)] == [PAIR]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_kit_can_draw_something_else(tmp_path, encoding):
    rule = "pattern = 'die (?P<pips>[1-6])'\r\nface = '{pips}'\r\n[symbols]\r\n1 = '⚀'\r\n"
    (tmp_path / "pictures.toml").write_bytes(rule.encode(encoding))
    assert faces(read_pictures(tmp_path).draw("die 1 and die 2")) == ["⚀", "2"]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("pattern = '('\nface = 'x'", "'pattern' is not valid"),
        ("pattern = 'x'\nface = '{rank}'", "group names"),
        ("pattern = 'x'\nface = '{'", "group names"),
        ("pattern = 'x'", "has no 'face'"),
    ],
)
def test_a_broken_rule_is_named(tmp_path, rule, cause):
    (tmp_path / "pictures.toml").write_text(rule)
    with pytest.raises(UnusableInput, match=f"pictures.toml.*{cause}"):
        read_pictures(tmp_path)
