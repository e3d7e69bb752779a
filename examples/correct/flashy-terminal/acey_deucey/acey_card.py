VALUES = {str(n): n for n in range(2, 11)}
VALUES.update(Jack=11, Queen=12, King=13, Ace=14)


class Card:
    def __init__(self, name=None, suit=None):
        self.name = name or "Ace"
        self.suit = suit or "Spades"

    def get_name(self):
        return self.name

    def set_name(self, new_name):
        self.name = new_name

    def get_suit(self):
        return self.suit

    def set_suit(self, new_suit):
        self.suit = new_suit

    def get_value(self):
        return VALUES[self.name]

    def __str__(self):
        return f"{self.get_name()} of {self.get_suit()}"
