"""A game of Solitaire that plays itself."""

import sys

from deck import Deck
from sorted_card_deck import SortedCardDeck
from suit import Suit

MAX_TURNS = 1000
RED = frozenset({Suit.HEARTS, Suit.DIAMONDS})


def survivors(hand):
    """Return the cards of the hand that stay in the game."""
    first, *middle, last = hand
    if len({card.suit for card in hand}) == 1 or len({card.rank for card in hand}) == 1:
        return []
    if first.rank is last.rank:
        return middle
    if first.suit is last.suit:
        return [first, last]
    if (first.suit in RED) == (last.suit in RED):
        return hand[1:]
    return hand


def play_turn(deck):
    if len(deck) >= 4:
        for card in survivors([deck.draw() for _ in range(4)]):
            deck.add(card)
    return deck


def play(deck):
    print(deck)
    for _ in range(MAX_TURNS):
        if len(deck) < 5:
            break
        play_turn(deck)
        print(deck)
    left = len(deck)
    print(f"End of the game, {left} card{'' if left == 1 else 's'} left.")
    print("You win." if left < 5 else "You lose.")
    return left < 5


def main():
    for kind in (Deck, SortedCardDeck):
        deck = kind()
        deck.shuffle()  # does nothing to the sorted one
        play(deck)
    return 0


if __name__ == "__main__":
    sys.exit(main())
