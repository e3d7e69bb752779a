import ui
from deck import Deck


class SortedCardDeck(Deck):
    def __init__(self, cards=None):
        super().__init__(cards)
        self.deck.sort()

    def add(self, card):
        self.deck.append(card)
        self.deck.sort()

    def add_at(self, n, card):
        print(ui.paint("✋ Sorted decks choose their own spots!", ui.RED))

    def shuffle(self):
        print(ui.paint("✋ Sorted decks don't shuffle!", ui.RED))
