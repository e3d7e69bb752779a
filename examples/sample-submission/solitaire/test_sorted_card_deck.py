from card import Card
from rank import Rank
from sorted_card_deck import SortedCardDeck
from suit import Suit


def test_add_in_the_middle():
    deck = SortedCardDeck([Card(Suit.CLUBS, Rank.KING), Card(Suit.SPADES, Rank.TWO)])
    deck.add(Card(Suit.HEARTS, Rank.SIX))
    assert str(deck) == "King of Clubs, 6 of Hearts, 2 of Spades"


def test_add_in_front():
    deck = SortedCardDeck([Card(Suit.HEARTS, Rank.NINE)])
    deck.add(Card(Suit.CLUBS, Rank.THREE))
    assert deck.look() == Card(Suit.CLUBS, Rank.THREE)
