"""A playing card for Acey Deucey."""

NAMES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]


class Card:
    # the default card
    name = "2"
    suit = "Clubs"

    def __init__(self, name=None, suit=None):
        if name is not None:
            self.set_name(name)
        if suit is not None:
            self.set_suit(suit)

    def get_name(self):
        return self.name

    def set_name(self, name):
        assert name in NAMES
        self.name = name

    def get_suit(self):
        return self.suit

    def set_suit(self, suit):
        assert suit in SUITS
        self.suit = suit

    def get_value(self):
        return range(2, 15)[NAMES.index(self.name)]

    def __str__(self):
        return self.get_name() + " of " + self.get_suit()
