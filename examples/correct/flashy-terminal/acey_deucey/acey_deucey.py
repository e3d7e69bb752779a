import time

import ui
from acey_deck import Deck

# ★ Wipe the screen and show the title
# ★ Draw two cards, take the bet (plus higher/lower on a pair)
# ★ Drum roll, draw the third card, pay up
# ★ Again and again until q, bust, or the pot is cleaned out


def settle(first, second, third, bet, guess=None):
    low = min(first.get_value(), second.get_value())
    high = max(first.get_value(), second.get_value())
    value = third.get_value()
    if low == high == value:
        print("💀 THREE OF A KIND")
        times = -3
    elif low == high:
        times = 1 if guess == ("higher" if value > high else "lower") else -1
    elif value in (low, high):
        print("🥅 HIT THE POST")
        times = -2
    else:
        times = 1 if low < value < high else -1
    return times * bet


def play(deck, chips=100, pot=100):
    ui.start()
    while True:
        if chips == 0:
            ui.typewriter("💸 BUST!")
            break
        if pot == 0:
            ui.typewriter("🏆 YOU CLEANED OUT THE POT!")
            break
        if 52 - deck.top < 3:
            deck.shuffle()
            deck.reset()
        print(f"🪙 {chips}   🍯 {pot}")
        left, right = deck.deal(), deck.deal()
        ui.draw_card(left)
        ui.draw_card(right)

        bet = -1
        while bet < 0 or bet > min(chips, pot):
            typed = input("\033[1m💰 Feeling lucky? How many (q runs away) ➜ \033[0m")
            if typed in ("q", "Q"):
                ui.typewriter("👋 See you!")
                return chips
            try:
                bet = int(typed)
            except Exception:
                ui.typewriter("🤨 Numbers please")

        guess = None
        if left.get_value() == right.get_value():
            typed = ""
            while typed not in ("h", "l", "higher", "lower"):
                typed = input("⬆ (H) or ⬇ (L) ➜ ").lower()
            guess = "lower" if typed.startswith("l") else "higher"

        ui.typewriter("🥁 . . .")
        time.sleep(1.5)
        middle = deck.deal()
        ui.draw_card(middle)
        won = max(settle(left, right, middle, bet, guess), -chips)
        chips += won
        pot -= won
        ui.typewriter(f"{'🎉' if won > 0 else '😬'} {won:+}")
    return chips


def main():
    deck = Deck()
    deck.shuffle()
    print(f"You walk away with {play(deck, 100, 100)} 🪙")


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        print()
