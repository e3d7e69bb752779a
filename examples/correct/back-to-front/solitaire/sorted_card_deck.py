"""A deck that stays sorted."""

from deck import Deck


class SortedCardDeck(Deck):
    def __init__(self, cards=None):
        super().__init__(cards)
        self.deck.sort(reverse=True)  # the lowest is in front, which is the end

    def add(self, card):
        # binary search for the position
        low, high = 0, len(self)
        while low < high:
            middle = (low + high) // 2
            if self.look(middle)._compare(card) < 0:
                low = middle + 1
            else:
                high = middle
        self._put(low, card)
        return low

    def add_at(self, n, card):
        print(f"Not putting the {card} at {n}: this deck is sorted.")
        return False

    def shuffle(self):
        return self.deck
