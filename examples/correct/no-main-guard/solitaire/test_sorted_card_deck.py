from card import Card
from rank import Rank
from sorted_card_deck import SortedCardDeck
from suit import Suit


def test_1():
    d = SortedCardDeck([Card(Suit.CLUBS, Rank.TWO), Card(Suit.CLUBS, Rank.NINE)])
    d.add(Card(Suit.CLUBS, Rank.FIVE))
    print(d)
    assert str(d) == "2 of Clubs, 5 of Clubs, 9 of Clubs"


def test_2():
    # suit goes first
    d = SortedCardDeck([Card(Suit.CLUBS, Rank.KING), Card(Suit.SPADES, Rank.FOUR)])
    d.add(Card(Suit.HEARTS, Rank.TWO))
    assert str(d) == "King of Clubs, 2 of Hearts, 4 of Spades"


def test_3():
    # ace is high
    d = SortedCardDeck([Card(Suit.HEARTS, Rank.TWO), Card(Suit.HEARTS, Rank.KING)])
    d.add(Card(Suit.HEARTS, Rank.ACE))
    assert str(d) == "2 of Hearts, King of Hearts, Ace of Hearts"


def test_4():
    # same card twice
    d = SortedCardDeck([Card(Suit.HEARTS, Rank.TEN)])
    d.add(Card(Suit.HEARTS, Rank.TEN))
    assert str(d) == "10 of Hearts, 10 of Hearts"


def test_5():
    # lowest card
    d = SortedCardDeck([Card(Suit.HEARTS, Rank.TEN), Card(Suit.SPADES, Rank.TEN)])
    d.add(Card(Suit.CLUBS, Rank.THREE))
    assert str(d) == "3 of Clubs, 10 of Hearts, 10 of Spades"


def test_6():
    d = SortedCardDeck([])
    d.add(Card(Suit.CLUBS, Rank.THREE))
    assert str(d) == "3 of Clubs"


print("running my tests")
