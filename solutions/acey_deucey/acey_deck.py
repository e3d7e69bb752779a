"""A deck for Acey Deucey."""

import random

from acey_card import NAMES, SUITS, Card


class Deck:
    """`deck` is a list that always holds 52 cards. `top` is the index of the next one to deal."""

    def __init__(self):
        """Make the 52 different cards, with `top` at 0."""
        # > TODO acey8
        self.deck = []
        for suit in SUITS:
            for name in NAMES:
                self.deck.append(Card(name, suit))
        self.top = 0

    def deal(self):
        """Return the card at `top` and advance `top`. Raise IndexError when all are dealt."""
        # > TODO acey9
        card = self.deck[self.top]
        self.top += 1
        return card

    def reset(self):
        """Set `top` to 0. The order of the cards stays."""
        # > TODO acey10
        self.top = 0

    def shuffle(self):
        """Mix all 52 cards with a loop of your own that swaps random cards.

        Handing the whole deck to random.shuffle, random.sample or a sort loses marks.
        """
        # > TODO acey11
        # Each position gets a card picked from those not yet placed, so every order is as likely.
        last = len(self.deck) - 1
        for position in range(last):
            other = random.randint(position, last)
            self.deck[position], self.deck[other] = self.deck[other], self.deck[position]
