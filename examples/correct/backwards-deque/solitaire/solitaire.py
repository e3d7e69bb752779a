"""A game of Solitaire that plays itself."""

import itertools
import os
import subprocess
import sys

import deck as decks
import sorted_card_deck

# Bit i is set if card i + 1 stays.
NONE, MIDDLE, ENDS, LAST_THREE, ALL = 0b0000, 0b0110, 0b1001, 0b1110, 0b1111


def clear_screen():
    subprocess.run("cls" if os.name == "nt" else "clear", shell=True, check=False)


def play_turn(deck):
    if len(deck) <= 3:
        return None
    hand = [deck.draw() for _ in range(4)]
    suits = [card.suit.value for card in hand]
    ranks = [card.rank.value for card in hand]
    if min(suits) == max(suits) or min(ranks) == max(ranks):
        stay = NONE
    elif ranks[0] == ranks[-1]:
        stay = MIDDLE
    elif suits[0] == suits[-1]:
        stay = ENDS
    elif suits[0] + suits[-1] == 5:  # clubs 1 + spades 4, or diamonds 2 + hearts 3
        stay = LAST_THREE
    else:
        stay = ALL
    for i, card in enumerate(hand):
        if stay >> i & 1:
            deck.add(card)
    deck.display()
    return stay != ALL


def play(deck):
    clear_screen()
    deck.display()
    for turn in itertools.count():
        if len(deck) < 5 or turn > 1000:
            break
        play_turn(deck)  # this shows the deck
    won = len(deck) < 5
    sys.stdout.write(f"end of the game , {len(deck)} cards left .\n")
    sys.stdout.write("you win .\n" if won else "you lose .\n")
    return won


def main():
    sys.stdout.reconfigure(line_buffering=True)
    first = decks.Deck()
    first.shuffle()
    play(first)
    play(sorted_card_deck.SortedCardDeck())


if __name__ == "__main__":
    main()
