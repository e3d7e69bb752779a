"""A game of Solitaire that plays itself."""

from cardlib import first_match
from deck import Deck
from helpers import trace

MAX_TURNS = 1000


def play_turn(deck):
    hand = deck[:4]
    if len(hand) < 4:
        return
    name, stay = first_match(hand)
    trace("rule", name)
    for _ in hand:
        deck.draw()
    for position in stay:
        deck.add(hand[position])


def play(deck):
    deck.display()
    turns_left = MAX_TURNS
    while turns_left and deck[4:]:
        play_turn(deck)
        turns_left -= 1
        deck.display()
        trace("turns left", turns_left)
    won = not deck[4:]
    print("End of the game, " + str(len(deck)) + " cards left.")
    trace("won", won)
    print("You win." if won else "You lose.")
    return won


def main():
    from sorted_card_deck import SortedCardDeck

    print("=== Game 1: shuffled ===")
    deck = Deck()
    deck.shuffle()
    play(deck)
    print("=== Game 2: sorted ===")
    play(SortedCardDeck())


if __name__ == "__main__":
    main()
else:
    # a quick game whenever I import this, to see that nothing broke
    play(Deck())
