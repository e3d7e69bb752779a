"""Programs that depart from the handout in a way that costs nothing."""

from edits import marks, replaced, results

GAME, ACEY = "solitaire.py", "acey_deucey.py"


def test_a_broken_guard_earns_a_note(grade_files, solution_files):
    score = grade_files(replaced(solution_files, GAME, '"__main__"', '"main"'), "B")
    assert marks(score) == {"B": 100}
    assert "does not run main()" in results(score, "B")["main_plays"]["note"]


def test_a_shuffle_may_sort_the_names_to_check_itself(grade_files, solution_files):
    before = "before = sorted(map(str, self.deck))\n        last = len"
    after = "\n        assert [str(card) for card in sorted(self.deck, key=str)] == before\n"
    files = replaced(solution_files, "acey_deck.py", "last = len", before)
    files = replaced(files, "acey_deck.py", "self.deck[position]\n", f"self.deck[position]{after}")
    assert marks(grade_files(files, "acey")) == {"acey": 100}


def test_a_list_of_the_unseen_cards_does_not_give_the_third_away(grade_files, solution_files):
    listing = "print(sorted(map(str, deck.deck[deck.top :])))\n        bet = ask_bet"
    files = replaced(solution_files, ACEY, "bet = ask_bet", listing)
    assert marks(grade_files(files, "acey")) == {"acey": 100}


def test_play_may_check_that_no_card_is_lost(grade_files, solution_files):
    check = "size = len(deck)\n        removed = play_turn(deck)\n"
    check += "        assert not removed or len(deck) == size - removed[0]\n        deck.display()"
    files = replaced(solution_files, GAME, "play_turn(deck)\n        deck.display()", check)
    count = "deck.add(card)\n    return [4 - len(cards_to_keep(first, second, third, fourth))]\n"
    assert marks(grade_files(replaced(files, GAME, "deck.add(card)\n", count), "B")) == {"B": 100}
