from deck import Deck


class SortedCardDeck(Deck):
    def __init__(self, cards=None):
        super().__init__(cards)
        self.deck.sort()

    def add(self, card):
        for i in range(len(self.deck)):
            if card < self.deck[i]:
                self.deck.insert(i, card)
                return

    def add_at(self, n, card):
        print("Not allowed")

    def shuffle(self):
        print("Not allowed")
