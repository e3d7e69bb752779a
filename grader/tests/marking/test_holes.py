"""Programs that do less than the job lose marks, and unusual ways of doing it lose none."""

import pytest
from edits import failed, marks, replaced, results

GAME, ACEY_DECK = "solitaire.py", "acey_deck.py"


@pytest.mark.parametrize(
    "edits",
    [
        [("while len(deck) >= 5", "if len(deck) >= 5")],
        [("    return won\n", "")],
        [("    return won\n", ""), ("    if len(deck) < 4:", "    if True:")],
        [("    deck.display()\n    turns", "    return len(deck) != 6\n    turns")],
        [("turns = 0", "turns = 0 if len(deck) == 6 else 900")],
    ],
    ids=["if for while", "no result", "no result and no win", "canned", "gives up"],
)
def test_a_play_that_does_not_do_the_job_fails_the_required_test(
    grade_files, solution_files, edits
):
    for old, new in edits:
        solution_files = replaced(solution_files, GAME, old, new)
    score = grade_files(solution_files, "B", strict=True)
    assert "result" in failed(score, "B")
    assert not score["levels"]["B"]["passed"]


def test_a_correct_play_keeps_its_marks_when_play_turn_wins_no_game(grade_files, solution_files):
    files = replaced(solution_files, GAME, "    if len(deck) < 4:", "    if True:")
    assert results(grade_files(files, "B"), "B")["result"]["outcome"] == "passed"


def test_no_turn_with_four_cards_is_charged_once(grade_files, solution_files):
    files = replaced(solution_files, GAME, "if len(deck) < 4:", "if len(deck) < 5:")
    assert failed(grade_files(files, "B"), "B") == {"short_decks"}


@pytest.mark.parametrize(("turns", "mark"), [(0, 92), (2, 92), (1000, 100)])
def test_main_may_play_a_game_itself_but_not_only_print_it(
    grade_files, solution_files, turns, mark
):
    by_hand = f"""deck = SortedCardDeck()
    deck.display()
    for _ in range({turns}):
        play_turn(deck)
        deck.display()
    print("End of the game, 40 cards left.\\nYou lose.")"""
    files = replaced(solution_files, GAME, "play(SortedCardDeck())", by_hand)
    assert marks(grade_files(files, "B", "A")) == {"B": 100, "A": mark}


@pytest.mark.parametrize(
    "in_order",
    [
        "names = [str(card) for card in self.deck]; names.sort()",
        "copy = self.deck[:]; copy.sort(key=Card.get_value); names = [c.name for c in copy]",
        "names = sorted(card.get_value() for card in self.deck)",
    ],
)
def test_a_swap_shuffle_may_sort_to_check_itself(grade_files, solution_files, in_order):
    before = f"{in_order}; before = names\n        last = len"
    after = f"self.deck[position]\n        {in_order}; assert names == before\n"
    files = replaced(solution_files, ACEY_DECK, "last = len", before)
    files = replaced(files, ACEY_DECK, "self.deck[position]\n", after)
    assert marks(grade_files(files, "acey")) == {"acey": 100}


def test_a_wrong_rule_is_not_charged_by_the_tests_of_other_things(grade_files, solution_files):
    files = replaced(solution_files, GAME, "return [second, third]", "return [third, second]")
    assert failed(grade_files(files, "B"), "B") == {"rule[3]", "random_turns"}


def test_stopping_at_five_cards_is_not_charged_as_printing(grade_files, solution_files):
    files = replaced(solution_files, GAME, "while len(deck) >= 5", "while len(deck) > 5")
    assert failed(grade_files(files, "B"), "B") == {"result", "stops_below_five", "turn_limit"}
