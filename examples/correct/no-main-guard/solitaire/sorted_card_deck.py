from deck import Deck


class SortedCardDeck(Deck):
    def __init__(self, cards=None):
        Deck.__init__(self, cards)
        # bubble sort from lecture
        for i in range(len(self.deck)):
            for j in range(len(self.deck) - 1 - i):
                if self.deck[j] > self.deck[j + 1]:
                    temp = self.deck[j]
                    self.deck[j] = self.deck[j + 1]
                    self.deck[j + 1] = temp

    def add(self, card):
        i = 0
        while i < len(self.deck) and self.deck[i] < card:
            i = i + 1
        self.deck.insert(i, card)

    def add_at(self, n, card):
        print("you cant do that")

    def shuffle(self):
        print("you cant do that either")


print(SortedCardDeck())
