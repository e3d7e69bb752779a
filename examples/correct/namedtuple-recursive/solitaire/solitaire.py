"""A game of Solitaire that plays itself."""

from functools import reduce
from itertools import islice

from deck import Deck
from sorted_card_deck import SortedCardDeck

RED = (2, 3)  # the values of diamonds and hearts


def kept(hand):
    suits, ranks = zip(*hand)  # noqa: B905
    if suits.count(suits[0]) == 4 or ranks.count(ranks[0]) == 4:
        return ()
    if ranks[0] == ranks[3]:
        return hand[1:3]
    if suits[0] == suits[3]:
        return hand[::3]
    return hand[1:] if (suits[0].value in RED) == (suits[3].value in RED) else hand


def play_turn(deck):
    if len(deck) < 4:
        return deck
    hand = tuple(deck.draw() for _ in range(4))
    return reduce(lambda pile, card: pile.add(card), kept(hand), deck)


def positions(deck):
    # Not recursive, because 1000 turns goes past the recursion limit.
    yield str(deck)
    while len(deck) > 4:
        play_turn(deck)
        yield str(deck)


def play(deck):
    lines = list(islice(positions(deck), 1001))  # the start and 1000 turns
    won = len(deck) <= 4
    lines += [f"End of the game, {len(deck)} cards left.", ("You lose.", "You win.")[won]]
    print("\n".join(lines))
    return won


def main():
    return play(Deck().shuffle()), play(SortedCardDeck())


if __name__ == "__main__":
    main()
