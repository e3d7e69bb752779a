"""The 100 cases that every grader is given, and submissions whose scores on them are known."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from measure import expect
from workspace import readme, solutions

WRITTEN = ["card.py", "deck.py", "solitaire.py", "sorted_card_deck.py"]
PROVIDED = ["suit.py", "rank.py"]

_IMPORTS = ("from card import Card", "from rank import Rank", "from suit import Suit")
_SUITS = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
_RANK_WORDS = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace"
_RANKS = dict(zip("23456789TJQKA", _RANK_WORDS.split(), strict=True))
_PACK = [rank + suit for suit in _SUITS for rank in _RANKS]
_TURNS = {  # for each rule, the four front cards and those that go to the back
    1: ("2C 9C KC 5C", ""),
    2: ("7C 7D 7H 7S", ""),
    3: ("QC 4C QH QD", "4C QH"),
    4: ("4C 8C QS QC", "4C QC"),
    5: ("4D 8C QS QH", "8C QS QH"),
    6: ("4S 8C QS QH", "4S 8C QS QH"),
}
_FAULTS = {  # each fails all the cases of its topic, and no other
    "add_at": ("deck.py", "self.deck.insert(n, card)", "self.deck.append(card)"),
    "rule_3": ("solitaire.py", "return [second, third]", "return [third, second]"),
}


@dataclass(frozen=True)
class Case:
    topic: str
    file: str
    steps: tuple[str, ...]
    expression: str
    expected: object


@dataclass(frozen=True)
class KnownSubmission:
    id: str
    files: dict[str, str]
    score: int  # at one point a case


def _code(card: str) -> str:
    return f"Card(Suit.{_SUITS[card[1]].upper()}, Rank.{_RANKS[card[0]].upper()})"


def _words(*cards: str) -> str:
    ranks = {rank: rank if rank.isdigit() else word for rank, word in _RANKS.items()} | {"T": "10"}
    return ", ".join(f"{ranks[card[0]]} of {_SUITS[card[1]]}" for card in cards)


def _deck(cards: list[str]) -> tuple[str, ...]:
    return (*_IMPORTS, "from deck import Deck", f"deck = Deck([{', '.join(map(_code, cards))}])")


def _cases() -> Iterator[Case]:
    for card in _PACK[::2]:
        yield Case("name", "card.py", _IMPORTS, f"str({_code(card)})", _words(card))
    for first, second in zip(_PACK[:10], _PACK[:5] + _PACK[18:23], strict=True):
        comparison = f"({_code(first)} == {_code(second)})"
        yield Case("equal", "card.py", _IMPORTS, comparison, first == second)
    for start in range(10):
        cards, n = _PACK[start::9], start % 5
        deck = _deck(cards)
        yield Case("len", "deck.py", _deck(cards[:n]), "len(deck)", n)
        yield Case("look", "deck.py", deck, f"str(deck.look({n}))", _words(cards[n]))
        yield Case("draw", "deck.py", deck, "str(deck.draw())", _words(cards[0]))
        added = (*deck, f"deck.add_at({n}, {_code('AS')})")
        yield Case("add_at", "deck.py", added, "str(deck)", _words(*cards[:n], "AS", *cards[n:]))
    for rule, (front, kept) in _TURNS.items():
        for rest in (["8D", "3H", "JS", "6D"][:size] for size in range(1, 5)):
            played = (*_deck(front.split() + rest), "from solitaire import play_turn")
            steps, after = (*played, "play_turn(deck)"), _words(*rest, *kept.split())
            yield Case(f"rule_{rule}", "solitaire.py", steps, "str(deck)", after)


CASES = {f"{case.topic}_{number}": case for number, case in enumerate(_cases())}


def reference() -> dict[str, str]:
    files = solutions()
    return {f"solitaire/{name}": files[f"solitaire/{name}"] for name in WRITTEN + PROVIDED}


def submissions(size: int) -> Iterator[KnownSubmission]:
    """Correct and faulty by turns. No two have a written file in common."""
    for number in range(size):
        files, score = reference(), len(CASES)
        if number % 2:
            topic, (name, right, wrong) = list(_FAULTS.items())[number // 2 % len(_FAULTS)]
            path = f"solitaire/{name}"
            expect(f"Places for the fault {wrong!r} in {path}", files[path].count(right), 1)
            files[path] = files[path].replace(right, wrong)
            score -= sum(case.topic == topic for case in CASES.values())
        for path in files:
            if PurePath(path).name in WRITTEN:
                files[path] += f"\n_SAMPLE = {number}\n"
        yield KnownSubmission(f"sample{number:03}", files | readme(number), score)
