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
        if self.name == "Jack":
            return 11
        if self.name == "Queen":
            return 12
        if self.name == "King":
            return 13
        if self.name == "Ace":
            return 14
        return int(self.name)

    def __str__(self):
        return self.name + " of " + self.suit


test = Card("Queen", "Hearts")
print(test, test.get_value())
