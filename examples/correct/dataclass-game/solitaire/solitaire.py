"""A game of Solitaire that plays itself."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from card import Card
from deck import Deck
from sorted_card_deck import SortedCardDeck


class Verdict(Enum):
    WON = "You win."
    LOST = "You lose."


@dataclass
class Hand:
    cards: list[Card]

    def all_share(self, attribute: str) -> bool:
        return len({getattr(card, attribute) for card in self.cards}) == 1

    def ends_share(self, attribute: str) -> bool:
        return getattr(self.cards[0], attribute) == getattr(self.cards[3], attribute)

    def removed(self) -> set[int]:
        if self.all_share("suit") or self.all_share("rank"):
            return {1, 2, 3, 4}
        for attribute, numbers in (("rank", {1, 4}), ("suit", {2, 3}), ("colour", {1})):
            if self.ends_share(attribute):
                return numbers
        return set()


@dataclass
class Game:
    deck: Deck
    turn_limit: int = 1000
    turns: int = 0

    @property
    def verdict(self) -> Verdict | None:
        if len(self.deck) < 5:
            return Verdict.WON
        return Verdict.LOST if self.turns >= self.turn_limit else None

    def run(self) -> Verdict:
        self.deck.display()
        while self.verdict is None:
            play_turn(self.deck)
            self.turns += 1
            self.deck.display()
        print(f"End of the game, {len(self.deck)} cards left.")
        print(self.verdict.value)
        print(f"({self.turns} turns)")
        return self.verdict


def play_turn(deck: Deck) -> None:
    if len(deck) < 4:
        return
    removed = Hand([deck.look(n) for n in range(4)]).removed()
    # Draw all four before adding any: a sorted deck would put them back in front.
    drawn = {number: deck.draw() for number in (1, 2, 3, 4)}
    for number, card in drawn.items():
        if number not in removed:
            deck.add(card)


def play(deck: Deck) -> bool:
    return Game(deck).run() is Verdict.WON


def main() -> None:
    deck = Deck()
    deck.shuffle()
    Game(deck).run()
    Game(SortedCardDeck()).run()


if __name__ == "__main__":
    main()
