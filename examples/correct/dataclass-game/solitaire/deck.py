"""A deck of cards."""

from __future__ import annotations

import random
from collections.abc import Iterable

from card import Card
from rank import Rank
from suit import Suit


class Deck:
    def __init__(self, cards: Iterable[Card] | None = None, *, seed: int | None = None) -> None:
        self._rng = random.Random(seed)
        self.deck: list[Card] = []
        for card in self.standard_cards() if cards is None else cards:
            self.add(card)

    @staticmethod
    def standard_cards() -> list[Card]:
        return [Card(suit, rank) for suit in reversed(Suit) for rank in Rank]

    def __len__(self) -> int:
        return len(self.deck)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self.deck == other.deck

    def look(self, n: int = 0) -> Card:
        return self.deck[n]

    def draw(self) -> Card:
        return self.deck.pop(0)

    def add(self, card: Card) -> None:
        self.deck.append(card)

    def add_at(self, n: int, card: Card) -> None:
        if not 0 <= n <= len(self):
            raise IndexError(n)
        self.deck[n:n] = [card]

    def shuffle(self) -> None:
        self._rng.shuffle(self.deck)

    def __str__(self) -> str:
        return ", ".join(f"{card}" for card in self.deck)

    def display(self) -> None:
        print(self)
