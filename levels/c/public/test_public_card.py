"""Level C: checks of Card. Each test sets something up, then asserts what must be true."""

from card import Card
from rank import Rank
from suit import Suit

ALWAYS_RETURN = "== gave None. Every path through __eq__ has to return True or False."


def test_str_of_a_picture_card():
    """str(card) returns the rank, " of " and the suit."""
    card = Card(Suit.CLUBS, Rank.QUEEN)
    assert str(card) == "Queen of Clubs"


def test_str_of_a_number_card():
    """A number card is written with its number."""
    card = Card(Suit.HEARTS, Rank.TEN)
    assert str(card) == "10 of Hearts"


def test_equal_cards():
    """Two cards of the same suit and rank are equal."""
    card = Card(Suit.CLUBS, Rank.QUEEN)
    twin = Card(Suit.CLUBS, Rank.QUEEN)
    assert (card == twin) is not None, ALWAYS_RETURN
    assert card == twin


def test_equal_needs_the_same_suit():
    """Cards of different suits are not equal. != gives the opposite of your __eq__."""
    assert Card(Suit.CLUBS, Rank.QUEEN) != Card(Suit.SPADES, Rank.QUEEN)


def test_equal_needs_the_same_rank():
    """Cards of different ranks are not equal. != gives the opposite of your __eq__."""
    assert Card(Suit.CLUBS, Rank.QUEEN) != Card(Suit.CLUBS, Rank.KING)


def test_equal_only_to_cards():
    """A card is unequal to anything that is not a card. != gives the opposite of your __eq__."""
    card = Card(Suit.CLUBS, Rank.QUEEN)
    assert card != 12
    assert card != []
    assert card != "Queen of Clubs"


def test_equal_gives_true_or_false():
    """== returns False, and not None, for what is unequal."""
    card = Card(Suit.CLUBS, Rank.QUEEN)
    assert (card == Card(Suit.CLUBS, Rank.KING)) is not None, ALWAYS_RETURN
    assert (card == Card(Suit.SPADES, Rank.QUEEN)) is not None, ALWAYS_RETURN
    assert (card == 12) is not None, ALWAYS_RETURN


def test_hash_of_equal_cards():
    """Equal cards have the same hash."""
    card = Card(Suit.CLUBS, Rank.QUEEN)
    twin = Card(Suit.CLUBS, Rank.QUEEN)
    assert hash(card) == hash(twin), "Two Queens of Clubs have different hashes."


def test_hash_lets_cards_go_in_a_set():
    """A set keeps one of each card."""
    cards = {Card(Suit.CLUBS, Rank.TWO), Card(Suit.CLUBS, Rank.TWO), Card(Suit.CLUBS, Rank.ACE)}
    assert len(cards) == 2
