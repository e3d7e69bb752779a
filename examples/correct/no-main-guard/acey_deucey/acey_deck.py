import random

from acey_card import Card


class Deck:
    def __init__(self):
        self.deck = []
        self.top = 0
        for s in ["Spades", "Hearts", "Clubs", "Diamonds"]:
            self.deck.append(Card("Ace", s))
            for n in range(2, 11):
                self.deck.append(Card(str(n), s))
            self.deck.append(Card("Jack", s))
            self.deck.append(Card("Queen", s))
            self.deck.append(Card("King", s))

    def deal(self):
        c = self.deck[self.top]
        self.top = self.top + 1
        return c

    def reset(self):
        self.top = 0

    def shuffle(self):
        # 52 swaps like the handout says
        for _ in range(52):
            a = random.randint(0, 51)
            b = random.randint(0, 51)
            temp = self.deck[a]
            self.deck[a] = self.deck[b]
            self.deck[b] = temp
