"""Programs that keep the contract in a way that no sample submission does."""

import pytest
from edits import FULL, appended, marks, replaced, results

GAME, ACEY = "solitaire.py", "acey_deucey.py"
SLOW_SORT = """
        for _ in self.deck:
            for n in range(len(self.deck) - 1):
                if self.deck[n] > self.deck[n + 1]:
                    self.deck[n : n + 2] = self.deck[n + 1], self.deck[n]"""
SEED_FROM_THE_SECOND = "import random, datetime; random.seed(datetime.datetime.now().second)"
EDITS = {
    "play uses what play_turn returns": [
        (GAME, "        deck.add(card)\n", "        deck.add(card)\n    return deck\n"),
        (GAME, "        play_turn(deck)\n", "        deck = play_turn(deck)\n"),
    ],
    "play_turn says whether the game is won": [
        (GAME, "        deck.add(card)\n", "        deck.add(card)\n    return len(deck) < 5\n"),
        (GAME, "while len(deck) >= 5 and", "won = len(deck) < 5\n    while not won and"),
        (GAME, "        play_turn(deck)\n", "        won = play_turn(deck)\n"),
    ],
    "play_turn counts the turns": [
        (GAME, "    first = deck.draw()", "    global turns; turns += 1\n    first = deck.draw()"),
        (GAME, "    turns = 0\n", "    global turns; turns = 0\n"),
        (GAME, "        turns += 1\n", ""),
        (GAME, "MAX_TURNS = 1000", "MAX_TURNS, turns = 1000, 0"),
    ],
    "the deck is made at the top of the file": [
        (GAME, "    deck = Deck()\n", ""),
        (GAME, "MAX_TURNS = 1000", "MAX_TURNS, deck = 1000, Deck()"),
    ],
    "main divides by what play counted": [
        (GAME, "MAX_TURNS = 1000", "MAX_TURNS, wins = 1000, []"),
        (GAME, "    return won", "    wins.append(won)\n    return won"),
        (GAME, "    print()\n", "    print(sum(wins) / len(wins))\n"),
    ],
    "main seeds from the second": [
        (file, "deck = Deck()", f"{SEED_FROM_THE_SECOND}; deck = Deck()") for file in (GAME, ACEY)
    ],
    "help for a pair names a card": [
        (ACEY, "guess = ask_guess()", "print('10 of Spades is higher'); guess = ask_guess()"),
    ],
    "play names its argument": [(GAME, "        play_turn(deck)", "        play_turn(deck=deck)")],
    "main reads a global that play sets": [
        (GAME, "    won = len", "    global won\n    won = len"),
        (GAME, "    print()\n", "    print(won)\n"),
    ],
    "main ends with exit": [
        (GAME, "play(SortedCardDeck())", "play(SortedCardDeck())\n    raise SystemExit"),
        (ACEY, "    play(deck)\n", "    play(deck)\n    raise SystemExit\n"),
    ],
    "main seeds from the clock": [
        (file, "deck = Deck()", "import random, time; random.seed(int(time.time())); deck = Deck()")
        for file in (GAME, ACEY)
    ],
    "add takes several cards": [
        ("deck.py", "def add(self, card)", "def add(self, *cards)"),
        ("deck.py", "self.deck.append(card)", "self.deck.extend(cards)"),
    ],
    "add sorts slowly": [
        ("sorted_card_deck.py", "super().add_at(position, card)", f"super().add(card){SLOW_SORT}"),
    ],
    "a banner names cards": [
        (
            ACEY,
            "    while chips > 0",
            "    print('8 of Diamonds, King of Diamonds')\n    while chips > 0",
        ),
    ],
}


@pytest.mark.parametrize("edits", EDITS.values(), ids=EDITS)
def test_full_marks(grade_files, solution_files, edits):
    files = solution_files
    for edit in edits:
        files = replaced(files, *edit)
    assert marks(grade_files(files)) == FULL


def test_printing_through_logging(grade_files, solution_files):
    set_up = """
        import logging, sys
        logging.basicConfig(stream=sys.stdout, format="%(message)s", level=logging.INFO)
        print = lambda text="": logging.info(text)
    """
    assert marks(grade_files(appended(solution_files, GAME, set_up), "B")) == {"B": 100}


def test_a_broken_guard_earns_a_note(grade_files, solution_files):
    score = grade_files(replaced(solution_files, GAME, '"__main__"', '"main"'), "B")
    assert marks(score) == {"B": 100}
    assert "does not run main()" in results(score, "B")["main_plays"]["note"]
