SUIT_ORDER = ["Clubs", "Diamonds", "Hearts", "Spades"]


class Card:
    def __init__(self, suit, rank):
        self.suit = suit
        self.rank = rank

    def is_red(self):
        return str(self.suit) in ("Hearts", "Diamonds")

    def __str__(self):
        return f"{self.rank} of {self.suit}"

    def __eq__(self, other):
        try:
            return self.suit == other.suit and self.rank == other.rank
        except AttributeError:
            return False

    def __hash__(self):
        return hash((self.rank.name, self.suit.name))

    def __gt__(self, other):
        mine = SUIT_ORDER.index(str(self.suit))
        theirs = SUIT_ORDER.index(str(other.suit))
        if mine != theirs:
            return mine > theirs
        return self.rank.value > other.rank.value

    def __ge__(self, other):
        return self > other or self == other

    def __lt__(self, other):
        return not self >= other

    def __le__(self, other):
        return not self > other
