"""Acey Deucey."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass

from acey_card import Card
from acey_deck import Deck


class PlayerQuitError(Exception):
    """The player typed q."""


def settle(first: Card, second: Card, third: Card, bet: int, guess: str | None = None) -> int:
    low, high = sorted((first.value, second.value))
    if third.value in (low, high):
        return bet * (-3 if low == high else -2)
    winners = range(low + 1, high)
    if low == high:
        winners = range(high + 1, 15) if guess == "higher" else range(2, low)
    return bet if third.value in winners else -bet


@dataclass
class Table:
    """One sitting.

    run() keeps starting rounds while both the player and the pot have chips.
    A round shows two cards, collects the answers, shows one more and pays out.
    Quitting raises an exception, which run() catches to finish early.
    """

    deck: Deck
    chips: int
    pot: int

    def run(self) -> int:
        with contextlib.suppress(PlayerQuitError):
            while self.chips and self.pot:
                self.round()
        return self.chips

    def round(self) -> None:
        if self.deck.undealt < 3:
            self.deck.shuffle()
            self.deck.reset()
        first, second = self.deck.deal(), self.deck.deal()
        bet = self.read_bet(f"You see the {first} and the {second}.")
        guess = self.read_guess() if first.value == second.value else None
        third = self.deck.deal()
        amount = max(-self.chips, settle(first, second, third, bet, guess=guess))
        self.chips += amount
        self.pot -= amount
        print(f"It is the {third}. You hold {self.chips} and the pot holds {self.pot}.")

    def read_bet(self, situation: str) -> int:
        limit = min(self.chips, self.pot)
        while True:
            answer = input(f"{situation} What will you risk, up to {limit}? ").strip()
            if answer.lower() == "q":
                raise PlayerQuitError
            if answer.isdecimal() and int(answer) <= limit:
                return int(answer)

    @staticmethod
    def read_guess() -> str:
        while True:
            answer = input("A pair. Your call? ").strip().lower()
            for word in ("higher", "lower"):
                if answer in (word, word[0]):
                    return word


def play(deck: Deck, chips: int = 100, pot: int = 100) -> int:
    return Table(deck, chips, pot).run()


def main() -> None:
    deck = Deck()
    deck.shuffle()
    play(deck=deck)


if __name__ == "__main__":
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        main()
