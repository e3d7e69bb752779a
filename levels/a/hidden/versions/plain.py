"""A correct sorted deck on the reference Deck. Each faulty one is this with one line changed."""

from deck import Deck


class SortedCardDeck(Deck):
    def __init__(self, cards=None):
        super().__init__(cards)
        self.deck.sort(key=_key)

    def add(self, card):
        position = _position(self.deck, card, _key)
        self.deck.insert(position, card)

    def add_at(self, n, card):
        print("This deck stays sorted.")

    def shuffle(self):
        print("This deck stays sorted.")


def _key(card):
    return card.suit.value, card.rank.value


def _position(cards, card, key):
    """Before the first card that is not lower."""
    return next((n for n, other in enumerate(cards) if key(other) >= key(card)), len(cards))
