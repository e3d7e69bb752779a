import random

from card import Card
from rank import Rank
from suit import Suit


class Deck:
    def __init__(self, cards=None):
        self.deck = []
        if cards is None:
            for s in Suit:
                for r in Rank:
                    self.deck.append(Card(s, r))
        else:
            for c in cards:
                self.deck.append(c)

    def __len__(self):
        return len(self.deck)

    def look(self, n=0):
        return self.deck[n]

    def draw(self):
        c = self.deck[0]
        del self.deck[0]
        return c

    def add(self, card):
        self.deck.append(card)

    def add_at(self, n, card):
        if n < 0:
            raise IndexError
        if n > len(self.deck):
            raise IndexError
        self.deck.insert(n, card)

    def shuffle(self):
        # swap every card with some other card
        for i in range(len(self.deck)):
            j = random.randint(0, len(self.deck) - 1)
            temp = self.deck[i]
            self.deck[i] = self.deck[j]
            self.deck[j] = temp

    def __str__(self):
        s = ""
        for c in self.deck:
            s = s + str(c) + ", "
        return s[:-2]

    def display(self):
        print(str(self))


d = Deck()
d.shuffle()
d.display()
print("drew", d.draw(), "and now there are", len(d))
