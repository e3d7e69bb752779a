import random

from acey_card import PICTURES, Card


class Deck:
    def __init__(self):
        names = [str(n) for n in range(2, 11)] + list(PICTURES)
        suits = ["Hearts", "Spades", "Diamonds", "Clubs"]
        self.deck = [Card(name, suit) for name in names for suit in suits]
        self.top = 0

    def deal(self):
        self.top += 1
        return self.deck[self.top - 1]

    def reset(self):
        self.top = 0

    def shuffle(self):
        for i in range(52):
            j = random.randint(0, 51)
            self.deck[i], self.deck[j] = self.deck[j], self.deck[i]
