from deck import Deck
from sorted_card_deck import SortedCardDeck
from suit import Suit


def color(card):
    if card.suit == Suit.HEARTS or card.suit == Suit.DIAMONDS:  # noqa
        return "red"
    return "black"


def play_turn(deck):
    if len(deck) < 4:
        return
    c1 = deck.draw()
    c2 = deck.draw()
    c3 = deck.draw()
    c4 = deck.draw()
    print("DEBUG", c1, c2, c3, c4)
    if c1.suit == c2.suit and c2.suit == c3.suit and c3.suit == c4.suit:
        print("rule 1")
    elif c1.rank == c2.rank and c2.rank == c3.rank and c3.rank == c4.rank:
        print("rule 2")
    elif c1.rank == c4.rank:
        print("rule 3")
        deck.add(c2)
        deck.add(c3)
    elif c1.suit == c4.suit:
        print("rule 4")
        deck.add(c1)
        deck.add(c4)
    elif color(c1) == color(c4):
        print("rule 5")
        deck.add(c2)
        deck.add(c3)
        deck.add(c4)
    else:
        deck.add(c1)
        deck.add(c2)
        deck.add(c3)
        deck.add(c4)


def play(deck):
    turns = 0
    deck.display()
    while len(deck) >= 5 and turns <= 1000:
        play_turn(deck)
        deck.display()
        turns = turns + 1
    print("End of the game,", len(deck), "cards left")
    if len(deck) < 5:
        print("you win")
        return True
    print("you lose")
    return False


def main():
    d = Deck()
    d.shuffle()
    play(d)
    d2 = SortedCardDeck()
    play(d2)


main()
# so the window doesnt close when I double click it
input("Press enter to close")
