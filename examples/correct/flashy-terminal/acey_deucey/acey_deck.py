import random
import time

from acey_card import VALUES, Card
from ui import SYMBOLS


class Deck:
    def __init__(self):
        self.top = 0
        self.deck = [Card(name, suit) for suit in SYMBOLS for name in VALUES]

    def deal(self):
        if self.top == 52:
            raise IndexError("🚫 out of cards")
        self.top += 1
        return self.deck[self.top - 1]

    def reset(self):
        self.top = 0

    def shuffle(self):
        print("🔀 Shuffling...")
        time.sleep(1)
        for _ in range(1000):
            a, b = random.choices(range(52), k=2)
            self.deck[a], self.deck[b] = self.deck[b], self.deck[a]
