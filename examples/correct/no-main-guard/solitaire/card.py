from rank import Rank
from suit import Suit


class Card:
    def __init__(self, suit, rank):
        self.suit = suit
        self.rank = rank

    def __str__(self):
        return str(self.rank) + " of " + str(self.suit)

    def __eq__(self, other):
        if not isinstance(other, Card):
            return False
        return self.suit == other.suit and self.rank == other.rank

    def __hash__(self):
        return self.number()

    # clubs are 102 to 114, diamonds are 202 to 214 and so on
    def number(self):
        return self.suit.value * 100 + self.rank.value

    def __lt__(self, other):
        return self.number() < other.number()

    def __le__(self, other):
        return self.number() <= other.number()

    def __gt__(self, other):
        return self.number() > other.number()

    def __ge__(self, other):
        return self.number() >= other.number()


# trying it out
c = Card(Suit.CLUBS, Rank.QUEEN)
print(c)
print(c == Card(Suit.CLUBS, Rank.FOUR))
