"""Each student notebook, run from top to bottom on the solutions and on the starter."""

import re

import pytest

RESULTS = {
    "level_c.ipynb": [
        "This card calls itself: Queen of Clubs",
        "mine is yours: False\nmine == yours: True\nmine == other: False\nmine == 12: False",
        "cards in the set: 2",
        "hand and borrowed ↓\nQueen of Clubs, 4 of Clubs\ncopied",
        "deck\nQueen of Clubs, 4 of Clubs, 10 of Hearts",
        "Deck([]) has 0 cards",
        "-1 is refused\nposition 0 is accepted\nposition 3 is accepted\nposition 4 is refused",
        "a fair shuffle 1.0, your shuffle 1.0",
        "display gave: None",
    ],
    "level_b.ipynb": [
        "Queen of Clubs (removed), 4 of Clubs (to back), Queen of Hearts (to back), "
        "Queen of Diamonds (removed), 8 of Diamonds",
        *(
            f"✓ It leaves 8D{rest},"
            for rest in ["", " 4C QH", " 4C QC", " 8C QS QH", " 4S 8C QS QH"]
        ),
        "You win.\nplay returned True",
        "Stuck with 6 cards left: after turn 3 the deck is as it was at the start.",
        "Stuck with 8 cards left: after turn 2 the deck is as it was at the start.",
        "Won in 12 turns",
    ],
    "level_a.ipynb": [
        "Ace of Clubs < … | False | False | True | True",
        "add | runs | overridden",
        "draw | – | runs",
        "Deck: 4 cards after 18 turns. SortedCardDeck: 40 cards after 25 turns.",
        "Won in 18 turns, leaving 2S AC 3D 4D.",
        "Stuck with 40 cards left: after turn 4 the deck is as it was after turn 3.",
        "Faults caught: 0 of 3.",
        "Faults caught: 1 of 3.",
    ],
    "level_acey.ipynb": [
        "Ace of Hearts has the value 14",
        "top is 3, the list has 52",
        "+1 −1 −2 +1 +1 +1 −3 +1 −1 −1 −1 −1 −1 +1 −1 −1 −1",
        "0: −1.12; 1: −0.96; 2: −0.80; 3: −0.64; 4: −0.48; 5: −0.32; 6: −0.16; 7: 0; 8: +0.16",
        "2: +0.84; 3: +0.68; 4: +0.52; 5: +0.36; 6: +0.20; 7: +0.04; 8: −0.12; 9: +0.04",
        "play returned 105.\n",
    ],
}
FIRST_TO_WRITE = {
    "level_c.ipynb": "`__str__` in solitaire/card.py\nFind `TODO C1`",
    "level_b.ipynb": "`__init__` in solitaire/deck.py\nFind `TODO C4`",
    "level_a.ipynb": "`__lt__` in solitaire/card.py\nFind `TODO A1`",
    "level_acey.ipynb": "`__init__` in acey_deucey/acey_card.py\nFind `TODO acey1`",
}


def tones(html):
    return re.findall(r'class="note (\w+)"', html)


def words_of(cells):
    return "".join(words for _, words, _ in cells)


@pytest.fixture(scope="module")
def solved(open_kernel):
    runs = {}
    for name in RESULTS:
        with open_kernel(solved=True) as kernel:
            runs[name] = kernel.run_notebook(name)
    return runs


@pytest.mark.parametrize("name", RESULTS)
def test_with_the_solutions_each_lesson_shows_its_results(solved, name):
    words = words_of(solved[name])
    assert [result for result in RESULTS[name] if result not in words] == []


@pytest.mark.parametrize("name", RESULTS)
def test_with_the_solutions_no_cell_stops_and_every_check_passes(solved, name):
    for source, words, html in solved[name]:
        assert tones(html) == (["good"] if re.search(r"(check|begin)\(", source) else []), words


def test_about_47_games_in_100_are_won_and_most_losses_are_on_a_multiple_of_four(solved):
    words = words_of(solved["level_b.ipynb"])
    wins = int(re.search(r"You won (\d+) of 2000 games", words)[1])
    lost, on_fours = map(int, re.search(r"Of (\d+) lost games, (\d+) ended", words).groups())
    assert 44 < wins / 20 < 50
    assert wins + lost == 2000
    assert on_fours > lost / 2


def test_only_the_patient_strategy_wins(solved):
    words = words_of(solved["level_acey.ipynb"])
    assert re.search(r"always −\d{4}, hopeful −\d{2,3}, patient \+\d+", words)


@pytest.mark.parametrize("name", RESULTS)
def test_with_the_starter_a_lesson_runs_to_its_end_and_says_what_to_write(open_kernel, name):
    with open_kernel(solved=False) as kernel:
        cells = kernel.run_notebook(name)
    assert words_of(cells).split("Next to write: ")[1].startswith(FIRST_TO_WRITE[name])
    for source, words, html in cells[1:]:
        assert "Traceback" not in words
        if source.startswith("check("):
            assert tones(html) == ["next"] and "not started" in words.lower(), words
        elif tones(html):
            assert tones(html) == ["next"] and "Next to write" in words, words
