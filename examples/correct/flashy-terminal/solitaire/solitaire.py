import time

import ui
from deck import Deck
from sorted_card_deck import SortedCardDeck

MAX_TURNS = 1000


def play_turn(deck):
    if len(deck) < 4:
        print("Not enough cards for a turn 😢")
        return
    hand = [deck.draw(), deck.draw(), deck.draw(), deck.draw()]
    print("  ".join(ui.mini(c) for c in hand))
    if all(c.suit == hand[0].suit for c in hand):
        print("💥 FLUSH!")
        hand.clear()
    elif all(c.rank == hand[0].rank for c in hand):
        print("💥 FOUR OF A KIND!")
        hand.clear()
    elif hand[0].rank == hand[3].rank:
        print(f"✨ Goodbye {hand[0]} and {hand[3]}")
        del hand[3], hand[0]
    elif hand[0].suit == hand[3].suit:
        print(f"✨ Goodbye {hand[1]} and {hand[2]}")
        del hand[1:3]
    elif hand[0].is_red() == hand[3].is_red():
        print(f"✨ Goodbye {hand[0]}")
        del hand[0]
    while hand:
        deck.add(hand.pop(0))
    time.sleep(0.02)


def play(deck):
    ui.clear()
    ui.banner("SOLITAIRE")
    print("Get under five cards and you win. Take too long and you lose.")
    ui.show_deck(deck)
    turn = 1
    while len(deck) > 4 and turn <= MAX_TURNS:
        if turn % 10 == 0:
            ui.clear()
        print(f"──── turn {turn}: {len(deck)} cards left ────")
        play_turn(deck)
        ui.show_deck(deck)
        turn += 1
    word = "CARD" if len(deck) == 1 else "CARDS"
    print(ui.paint(f"END OF THE GAME, {len(deck)} {word} LEFT".center(42), ui.CYAN))
    print("🥁 ...")
    time.sleep(2)
    if len(deck) > 4:
        print(ui.paint("YOU LOSE".center(42), ui.RED))
        return False
    print(ui.paint("YOU WIN".center(42), ui.GREEN))
    print("🎉" * 20)
    return True


def main():
    deck = Deck()
    deck.shuffle()
    play(deck)
    print("Next up: the sorted deck!")
    time.sleep(3)
    play(SortedCardDeck())
    ui.banner("THANKS FOR WATCHING")


if __name__ == "__main__":
    main()
