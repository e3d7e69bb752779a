"""A game of Solitaire that plays itself. Run it with: python solitaire.py"""

import contextlib

from deck import Deck
from sorted_card_deck import SortedCardDeck  # > solution only
from suit import Suit

MAX_TURNS = 1000


def is_red(card):  # > solution only
    """Return True for a heart or a diamond."""
    return card.suit in (Suit.HEARTS, Suit.DIAMONDS)


def cards_to_keep(first, second, third, fourth):  # > solution only
    """Return the cards that survive the first rule that fits, in their order."""
    if first.suit == second.suit == third.suit == fourth.suit:
        return []
    if first.rank == second.rank == third.rank == fourth.rank:
        return []
    if first.rank == fourth.rank:
        return [second, third]
    if first.suit == fourth.suit:
        return [first, fourth]
    if is_red(first) == is_red(fourth):
        return [second, third, fourth]
    return [first, second, third, fourth]


def play_turn(deck):
    """Apply the first rule that fits to the four front cards, numbered 1 to 4.

    Rule 1: all four of one suit.   Remove all four.
    Rule 2: all four of one rank.   Remove all four.
    Rule 3: 1 and 4 of one rank.    Remove 1 and 4.
    Rule 4: 1 and 4 of one suit.    Remove 2 and 3.
    Rule 5: 1 and 4 of one colour.  Remove 1.
    Rule 6: otherwise.              Remove none.

    The others go to the back with deck.add, in their order. With fewer than four cards, do nothing.
    """
    # > TODO B1: Play one turn.
    # >   Deal with a short deck; take four cards; decide which ones stay; put those back.
    if len(deck) < 4:
        return
    first = deck.draw()
    second = deck.draw()
    third = deck.draw()
    fourth = deck.draw()
    for card in cards_to_keep(first, second, third, fourth):
        deck.add(card)


def play(deck):
    """Play the deck as it is given, one play_turn a turn. Return True for a win, False for a loss.

    The game is won as soon as fewer than five cards are left, and lost after MAX_TURNS turns.
    Print the deck before the first turn and after every turn. Then print the ending:

        End of the game, 3 cards left.
        You win.

    or "You lose." as the last line.
    """
    # > TODO B2: Play a whole game.
    # >   Show the deck; repeat turns until the game is over; print the ending; return the result.
    deck.display()
    turns = 0
    while len(deck) >= 5 and turns < MAX_TURNS:
        play_turn(deck)
        deck.display()
        turns += 1
    won = len(deck) < 5
    print(f"End of the game, {len(deck)} cards left.")
    if won:
        print("You win.")
    else:
        print("You lose.")
    return won


def main():
    """Make a Deck, shuffle it and play it."""
    # > TODO B3: Play one shuffled deck.
    # > TODO A10: At level A, after that game, play a second one with a new SortedCardDeck.
    deck = Deck()
    deck.shuffle()
    print("A game with a shuffled deck:")
    play(deck)
    print()
    print("A game with a sorted deck:")
    play(SortedCardDeck())


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):  # Ctrl-C ends the program quietly.
        main()
