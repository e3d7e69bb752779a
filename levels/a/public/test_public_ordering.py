"""Level A: checks of <, <=, > and >= on cards."""

import pytest
from card import Card
from rank import Rank
from suit import Suit

# In each pair, the first card is the lower one.
each_pair = pytest.mark.parametrize(
    "low, high",
    [
        (Card(Suit.HEARTS, Rank.TWO), Card(Suit.HEARTS, Rank.TEN)),
        (Card(Suit.HEARTS, Rank.KING), Card(Suit.HEARTS, Rank.ACE)),
        (Card(Suit.CLUBS, Rank.ACE), Card(Suit.DIAMONDS, Rank.TWO)),
        (Card(Suit.DIAMONDS, Rank.NINE), Card(Suit.HEARTS, Rank.NINE)),
        (Card(Suit.HEARTS, Rank.QUEEN), Card(Suit.SPADES, Rank.JACK)),
    ],
)


GAVE_NONE = "gave None. Every path through the method has to return True or False."


def twin_of(card):
    return Card(card.suit, card.rank)


@each_pair
def test_lower_than(low, high):
    """< goes by suit, then by rank. A card is not lower than its twin."""
    assert low < high, f"{low} < {high} should be True, but it is not."
    assert not high < low, f"{high} < {low} should be False, but it is not."
    assert not low < twin_of(low), f"{low} < {low} should be False, but it is not."
    assert (high < low) is not None, f"{high} < {low} {GAVE_NONE}"
    assert (low < twin_of(low)) is not None, f"{low} < {low} {GAVE_NONE}"


@each_pair
def test_lower_or_equal(low, high):
    """<= is true for a lower card, and for an equal one."""
    assert low <= high, f"{low} <= {high} should be True, but it is not."
    assert low <= twin_of(low), f"{low} <= {low} should be True, but it is not."
    assert not high <= low, f"{high} <= {low} should be False, but it is not."
    assert (high <= low) is not None, f"{high} <= {low} {GAVE_NONE}"


@each_pair
def test_higher_than(low, high):
    """> is true only for a higher card."""
    assert high > low, f"{high} > {low} should be True, but it is not."
    assert not low > high, f"{low} > {high} should be False, but it is not."
    assert not high > twin_of(high), f"{high} > {high} should be False, but it is not."
    assert (low > high) is not None, f"{low} > {high} {GAVE_NONE}"
    assert (high > twin_of(high)) is not None, f"{high} > {high} {GAVE_NONE}"


@each_pair
def test_higher_or_equal(low, high):
    """>= is true for a higher card, and for an equal one."""
    assert high >= low, f"{high} >= {low} should be True, but it is not."
    assert high >= twin_of(high), f"{high} >= {high} should be True, but it is not."
    assert not low >= high, f"{low} >= {high} should be False, but it is not."
    assert (low >= high) is not None, f"{low} >= {high} {GAVE_NONE}"
