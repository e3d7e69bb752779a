from deck import Deck
from suit import Suit


def colour(card):
    if card.suit == Suit.HEARTS or card.suit == Suit.DIAMONDS:
        return "red"
    return "black"


def play_turn(deck):
    if len(deck) < 4:
        return
    a, b, c, d = deck.draw(), deck.draw(), deck.draw(), deck.draw()
    if a.suit == b.suit == c.suit == d.suit or a.rank == b.rank == c.rank == d.rank:
        keep = []
    elif a.rank == d.rank:
        keep = [b, c]
    elif a.suit == d.suit:
        keep = [a, d]
    elif colour(a) == colour(d):
        keep = [b, c, d]
    else:
        keep = [a, b, c, d]
    for card in keep:
        deck.add(card)


def play(deck):
    for _ in range(1000):
        if len(deck) < 5:
            break
        play_turn(deck)
        deck.display()
    print("End of the game,", len(deck), "cards left.")
    if len(deck) < 5:
        print("You win.")
        return True
    print("You lose.")
    return False


def main():
    deck = Deck()
    deck.shuffle()
    play(deck)


if __name__ == "__main__":
    main()
