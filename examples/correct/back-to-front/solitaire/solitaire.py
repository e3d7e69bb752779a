"""A game of Solitaire that plays itself."""

from deck import Deck, DeckError
from sorted_card_deck import SortedCardDeck

MAX_TURNS = 1000


def play_turn(deck):
    try:
        deck.look(3)
    except DeckError:
        return
    a, b, c, d = deck._take(4)
    if a.suit == b.suit == c.suit == d.suit or a.rank == b.rank == c.rank == d.rank:
        return
    if a.rank == d.rank:
        deck._add_all(b, c)
    elif a.suit == d.suit:
        deck._add_all(a, d)
    elif a._is_red() == d._is_red():
        deck._add_all(b, c, d)
    else:
        deck._add_all(a, b, c, d)


def _finish(deck, won):
    print(f"\nEnd of the game,  {len(deck):>2}  cards left.\n")
    print("    You", "win." if won else "lose.")
    return won


def play(deck):
    turn = 0
    while True:
        print(f"Turn {turn}")
        deck.display()
        if len(deck) < 5:
            return _finish(deck, True)
        if turn == MAX_TURNS:
            return _finish(deck, False)
        play_turn(deck)
        turn += 1


def main():
    ordinary, in_order = Deck(), SortedCardDeck()
    ordinary.shuffle()
    results = [play(ordinary), play(in_order)]
    print(f"Games won: {sum(results)} of 2")


if __name__ == "__main__":
    main()
