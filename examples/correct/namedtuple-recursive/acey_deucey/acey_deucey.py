"""Acey Deucey."""

from collections import namedtuple

from acey_deck import Deck

# A round takes a Purse and gives back the next Purse, or None for quitting.
# Each question calls itself again until it likes the answer.
# play feeds each Purse into the next round, and stops at None or at a zero.

Purse = namedtuple("Purse", "chips pot")


def settle(first, second, third, bet, guess=None):
    a, b, c = (card.get_value() for card in (first, second, third))
    if a > b:
        return settle(second, first, third, bet, guess)
    if a == b == c:
        return -3 * bet
    if c in {a, b}:
        return -2 * bet
    won = {None: a < c < b, "higher": c > b, "lower": c < a}[guess]
    return bet if won else -bet


def get_bet(most, prompt="> "):
    text = input(prompt)
    if text == "q":
        return None
    try:
        bet = int(text)
    except ValueError:
        return get_bet(most, "a whole number > ")
    return bet if 0 <= bet <= most else get_bet(most, f"0 to {most} > ")


def get_guess():
    text = input("> ").upper()
    if text in ("H", "HIGHER"):
        return "higher"
    return "lower" if text in ("L", "LOWER") else get_guess()


def one_round(deck, purse):
    if len(deck.deck[deck.top :]) < 3:
        deck.shuffle().reset()
    two = deck.deal(), deck.deal()
    print(purse)
    print(*sorted(two, key=lambda card: card.get_value()), sep=" ... ")
    print("bet, or q")
    bet = get_bet(min(purse))
    if bet is None:
        return None
    guess = None
    if two[0].name == two[1].name:
        print("higher or lower")
        guess = get_guess()
    third = deck.deal()
    print(third)
    gain = max(settle(*two, third, bet, guess), -purse.chips)
    return Purse(purse.chips + gain, purse.pot - gain)


def play(deck, chips=100, pot=100):
    purse = Purse(chips, pot)
    while all(purse):
        after = one_round(deck, purse)
        if after is None:
            break
        purse = after
    return purse.chips


def main():
    return play(Deck().shuffle())


if __name__ == "__main__":
    main()
