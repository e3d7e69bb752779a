"""Odds and ends for Acey Deucey."""

import random


def swap_two(items):
    """Swap two items, chosen at random."""
    i, j = random.sample(range(len(items)), 2)
    items[i], items[j] = items[j], items[i]


def keep_asking(prompt, convert):
    """Ask until convert stops raising ValueError."""
    while True:
        try:
            return convert(input(prompt).strip().lower())
        except ValueError as problem:
            print("Sorry:", problem)
