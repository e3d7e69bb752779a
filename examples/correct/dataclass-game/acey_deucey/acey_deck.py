"""A deck for Acey Deucey."""

from __future__ import annotations

import random
from dataclasses import dataclass, field

from acey_card import NAMES, SUITS, Card

_rng = random.Random()


def _new_pack() -> list[Card]:
    return [Card(name, suit) for suit in SUITS for name in NAMES]


@dataclass
class Deck:
    deck: list[Card] = field(default_factory=_new_pack)
    top: int = 0

    @property
    def undealt(self) -> int:
        return len(self.deck) - self.top

    def deal(self) -> Card:
        card = self.deck[self.top]
        self.top += 1
        return card

    def reset(self) -> None:
        self.top = 0

    def swap(self, i: int, j: int) -> None:
        self.deck[i], self.deck[j] = self.deck[j], self.deck[i]

    def shuffle(self) -> None:
        for i in range(52):
            self.swap(i, _rng.choice(range(i, 52)))
