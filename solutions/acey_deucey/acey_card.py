"""A playing card for Acey Deucey."""

NAMES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]


class Card:
    """A card whose `name` is one of NAMES and whose `suit` is one of SUITS."""

    def __init__(self, name="2", suit="Clubs"):
        """Make a card, such as Card("Queen", "Hearts"). Card() may be any card you like."""
        # > TODO acey1
        self.name = name
        self.suit = suit

    def get_name(self):
        """Return the name."""
        # > TODO acey2
        return self.name

    def set_name(self, name):
        """Change the name."""
        # > TODO acey3
        self.name = name

    def get_suit(self):
        """Return the suit."""
        # > TODO acey4
        return self.suit

    def set_suit(self, suit):
        """Change the suit."""
        # > TODO acey5
        self.suit = suit

    def get_value(self):
        """Return the value of the card's present name: 2 to 14, Ace high."""
        # > TODO acey6
        return NAMES.index(self.name) + 2

    def __str__(self):
        """Return the card in words, such as "Queen of Hearts"."""
        # > TODO acey7
        return f"{self.name} of {self.suit}"
