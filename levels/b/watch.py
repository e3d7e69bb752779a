"""The games of the workbench's Stepper tab: the student's own play_turn, one turn at a time."""

from pathlib import Path

from lesson import drawing, turns

ABOUT = "See what your own play_turn does to a deck, one turn at a time."
QUESTION = "How will it end?"
WIN, LOSS = PREDICTIONS = ["It wins", "It loses"]
STYLE = drawing.STYLE + ".lesson .row {font-size: 17px}"

SHUFFLED, SORTED = "a shuffled deck", "a SortedCardDeck"


def choices(files):
    decks = [Path(file).stem for file in files if file.startswith("decks/")]
    return [SHUFFLED, *([SORTED] if "sorted_card_deck.py" in files else []), *sorted(decks)]


def deck_for(choice):
    from deck import Deck
    from fixed_deck import read_cards

    if choice == SORTED:
        from sorted_card_deck import SortedCardDeck

        return SortedCardDeck()
    if choice != SHUFFLED:
        return Deck(read_cards(choice))
    deck = Deck()
    deck.shuffle()
    return deck


def play(choice, show):
    """Show a picture of each turn. Return the prediction that came true, and the ending."""
    from solitaire import play_turn

    deck = deck_for(choice)
    orders = []
    for order in turns.orders_of(deck, play_turn):
        if orders:
            title = drawing.heading(f"Turn {len(orders)}")
            picture = drawing.together(title, turns.turn_picture(orders[-1], order))
        else:
            picture = drawing.row(order, f"Before the first turn: {len(order)} cards")
        show(picture.framed())
        orders.append(order)
    return (WIN if turns.is_won(orders[-1]) else LOSS), turns.ending(orders)
