"""Acey Deucey: checks of Card."""

import pytest
from acey_card import Card


def test_card_stores_the_name_and_suit():
    """Card(name, suit) keeps them in `name` and `suit`."""
    card = Card("Queen", "Hearts")
    assert card.name == "Queen"
    assert card.suit == "Hearts"


def test_card_has_a_default():
    """Card() makes a card too."""
    assert isinstance(Card(), Card)


def test_get_name():
    """get_name() returns the name."""
    assert Card("Queen", "Hearts").get_name() == "Queen"


def test_set_name():
    """set_name(name) changes the name."""
    card = Card("Queen", "Hearts")
    card.set_name("7")
    assert card.get_name() == "7"
    card.set_name("King")
    assert card.get_name() == "King"
    assert card.suit == "Hearts"


def test_get_suit():
    """get_suit() returns the suit."""
    assert Card("Queen", "Hearts").get_suit() == "Hearts"


def test_set_suit():
    """set_suit(suit) changes the suit."""
    card = Card("Queen", "Hearts")
    card.set_suit("Clubs")
    assert card.get_suit() == "Clubs"
    assert card.name == "Queen"


@pytest.mark.parametrize(
    "name, value", [("2", 2), ("10", 10), ("Jack", 11), ("Queen", 12), ("King", 13), ("Ace", 14)]
)
def test_get_value(name, value):
    """get_value() returns a number from 2 to 14, with the Ace high."""
    assert Card(name, "Clubs").get_value() == value


def test_get_value_follows_set_name():
    """The value changes with the name."""
    card = Card("Queen", "Hearts")
    assert card.get_value() == 12
    card.set_name("7")
    assert card.get_value() == 7


def test_str():
    """str(card) returns the name, " of " and the suit."""
    assert str(Card("Queen", "Hearts")) == "Queen of Hearts"
