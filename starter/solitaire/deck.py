"""A deck of cards."""

import random

from card import Card
from rank import Rank
from suit import Suit


class Deck:
    """A pile of cards, kept in the list self.deck. Position 0 is the front (the top)."""

    def __init__(self, cards=None):
        """Deck() holds all 52 cards. Deck(cards) holds its own copy of that list, in its order."""
        # TODO C4: Fill self.deck.
        #   1. Check whether `cards` is None. Careful: an empty list is not None.
        #   2. If it is None, start with an empty list. Loop over Suit, and inside that loop
        #      over Rank, and append a Card for each pair.
        #   3. If it is not, store a copy of `cards`, so that the two lists can change apart.
        raise NotImplementedError

    def __len__(self):
        """Return how many cards there are. Python calls this for len(deck)."""
        # TODO C5: Count the cards.
        #   1. A list knows its own length. Return the length of yours.
        raise NotImplementedError

    def look(self, n=0):
        """Return the card at position n and change nothing. Raise IndexError past the end."""
        # TODO C6: Peek at a card.
        #   1. Index your list, and return what you find.
        #   2. Try an index that is too big on any list. Is there anything left for you to do?
        raise NotImplementedError

    def draw(self):
        """Remove the front card and return it. Raise IndexError if the deck is empty."""
        # TODO C7: Take the front card.
        #   1. Find the list method that removes the item at a position and gives it back.
        #   2. Use it on the front position, and return the card.
        raise NotImplementedError

    def add(self, card):
        """Put the card at the back."""
        # TODO C8: Put a card at the back.
        #   1. The back of the deck is the end of your list. There is nothing to return.
        raise NotImplementedError

    def add_at(self, n, card):
        """Put the card at position n, from 0 to len(deck). Raise IndexError for any other n."""
        # TODO C9: Put a card anywhere.
        #   1. A list's insert() never complains about a position, so check n yourself first.
        #   2. If n is below 0 or above the number of cards, raise IndexError.
        #   3. Otherwise insert the card.
        raise NotImplementedError

    def shuffle(self):
        """Put the cards in a random order, however many there are."""
        # TODO C10: Mix the cards.
        #   1. The random module can shuffle a list. See help(random.shuffle).
        #   2. It changes the list that you give it, and returns None. Do not store its result.
        raise NotImplementedError

    def __str__(self):
        """Return the cards in words, front first: "Queen of Clubs, 4 of Clubs"."""
        # TODO C11: Describe the deck.
        #   1. Make a list that holds str() of each card.
        #   2. Join those strings with a comma and a space between them, and return the result.
        raise NotImplementedError

    def display(self):
        """Print the deck on one line, in the words of str(deck)."""
        # TODO C12: Show the deck.
        #   1. This one prints and returns nothing. Let the method above do the work.
        raise NotImplementedError
