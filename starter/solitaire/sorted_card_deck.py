"""A deck that stays sorted."""

from deck import Deck


class SortedCardDeck(Deck):
    """A Deck whose cards are always in ascending order, the lowest in front."""

    def __init__(self, cards=None):
        """SortedCardDeck() holds all 52 cards. SortedCardDeck(cards) sorts its own copy."""
        # TODO A5
        raise NotImplementedError

    def add(self, card):
        """Put the card where it keeps the order. One that is already there goes beside its twin."""
        # TODO A6
        raise NotImplementedError

    def add_at(self, n, card):
        """Change nothing and raise nothing. You may print a notice."""
        # TODO A7
        raise NotImplementedError

    def shuffle(self):
        """Change nothing and raise nothing. You may print a notice."""
        # TODO A8
        raise NotImplementedError
