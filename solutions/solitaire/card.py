"""One playing card."""


class Card:
    """A card with a suit and a rank, such as Card(Suit.CLUBS, Rank.QUEEN)."""

    # > given
    def __init__(self, suit, rank):
        """Remember the suit and the rank, so that card.suit and card.rank give them back."""
        # `self` is the card being made. What is stored on it stays for the other methods to use.
        self.suit = suit
        self.rank = rank

    def __str__(self):
        """Return the card in words, such as "Queen of Clubs" or "4 of Clubs"."""
        # > TODO C1: Give the card its name.
        # >   1. The rank is in self.rank and the suit in self.suit. str() turns each into words.
        # >   2. Build one string: the rank, then " of ", then the suit.
        # >   3. Return that string (do not print it), and delete the `raise` line below.
        return f"{self.rank} of {self.suit}"

    def __eq__(self, other):
        """Return True if `other` is a card of the same suit and rank. Python calls this for ==."""
        # > TODO C2: Say when two cards are equal.
        # >   1. `other` can be anything, even 5 or None. Ask isinstance() whether it is a Card.
        # >   2. If it is not, the answer is False.
        # >   3. If it is, the suits must match and so must the ranks.
        if not isinstance(other, Card):
            return False
        return self.suit == other.suit and self.rank == other.rank

    def __hash__(self):
        """Return a whole number that is the same for equal cards. A set needs this."""
        # > TODO C3: Let cards go in a set.
        # >   1. Put the two things that make cards equal into a tuple.
        # >   2. The built-in hash() turns a tuple into a number. Return that number.
        return hash((self.suit, self.rank))

    def __lt__(self, other):
        """Return True if this card is lower than `other`. Python calls this for <.

        The suit decides: Clubs < Diamonds < Hearts < Spades. Within a suit, 2 is low and Ace high.
        """
        # > TODO A1: Order the cards, here and in the next three methods.
        # >   These four belong to level A. Levels C and B do not need them.
        if self.suit != other.suit:
            return self.suit.value < other.suit.value
        return self.rank.value < other.rank.value

    def __le__(self, other):
        """Return True if this card is lower than `other`, or equal to it: <=."""
        # > TODO A2
        return self < other or self == other

    def __gt__(self, other):
        """Return True if this card is higher than `other`: >."""
        # > TODO A3
        return other < self

    def __ge__(self, other):
        """Return True if this card is higher than `other`, or equal to it: >=."""
        # > TODO A4
        return other <= self
