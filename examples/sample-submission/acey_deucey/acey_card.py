PICTURES = {"Jack": 11, "Queen": 12, "King": 13, "Ace": 14}


class Card:
    def __init__(self, name="Ace", suit="Spades"):
        self.name = name
        self.suit = suit

    def get_name(self):
        return self.name

    def set_name(self, name):
        self.name = name

    def get_suit(self):
        return self.suit

    def set_suit(self, suit):
        self.suit = suit

    def get_value(self):
        if self.name in PICTURES:
            return PICTURES[self.name]
        return int(self.name)

    def __str__(self):
        return self.name + " of " + self.suit
