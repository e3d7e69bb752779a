"""The calls that `grade quiz` and students' practice ask about. docs/quiz.md explains the format.

Each function is given a source of chance, and returns lines of Python. The last line is the call.
"""

SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
NAMES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]
SOLITAIRE = "from card import Card\nfrom rank import Rank\nfrom suit import Suit\n"


def some_cards(random, count, suits=4):
    """Different cards, each as a suit's value and a rank's."""
    chosen = random.sample(range(1, 5), suits)
    return random.sample([(suit, rank) for suit in chosen for rank in range(2, 15)], count)


def written(*cards):
    return ", ".join(f"Card(Suit({suit}), Rank({rank}))" for suit, rank in cards)


def play_turn(random):
    cards = some_cards(random, 5)
    # Left to chance, the first and fourth cards would seldom match.
    suit, rank = cards[0]
    fourth = random.choice([(cards[3][0], rank), (suit, cards[3][1]), cards[3], cards[3]])
    if fourth not in cards:
        cards[3] = fourth
    return (
        f"{SOLITAIRE}from deck import Deck\nfrom solitaire import play_turn\n"
        f"deck = Deck([{written(*cards)}])\nplay_turn(deck)"
    )


def sorted_add(random):
    new, *cards = some_cards(random, random.randint(4, 5), suits=2)
    return (
        f"{SOLITAIRE}from sorted_card_deck import SortedCardDeck\n"
        f"deck = SortedCardDeck([{written(*cards)}])\ncard = {written(new)}\ndeck.add(card)"
    )


def settle(random):
    low, middle, high = sorted(random.sample(range(len(NAMES)), 3))
    values = random.choice(
        [
            (low, high, middle),
            (high, low, middle),
            (middle, low, high),
            (high, middle, low),
            (high, low, high),
            (middle, middle, random.choice([low, high])),
            (middle, middle, middle),
        ]
    )
    suits = random.sample(SUITS, 3)
    cards = ", ".join(
        f"Card({NAMES[value]!r}, {suit!r})" for value, suit in zip(values, suits, strict=True)
    )
    guess = random.choice(["higher", "lower"]) if values[0] == values[1] else None
    return (
        f"from acey_card import Card\nfrom acey_deucey import settle\ncards = [{cards}]\n"
        f"settle(*cards, {random.randint(15, 40)}, {guess!r})"
    )


# Level C's methods are too short for a sheet of their own. They are asked about within these calls.
CALLS = {"B": [play_turn], "A": [sorted_add], "acey": [settle]}
NOTES = {
    "solitaire": "The suits `CLUBS`, `DIAMONDS`, `HEARTS` and `SPADES` have the values 1 to 4, and "
    "print as `Clubs` and so on. The ranks have the values 2 to 10, J 11, Q 12, K 13 and A 14.",
}
