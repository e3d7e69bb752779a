"""A mistake in one file is charged to that file alone."""

import random

import pytest
from edits import FULL, appended, failed, marks, prepended, replaced, results, without, written

from cardlab.verify.checks import solution
from cardlab.verify.faults import read_faults


def wrong_draw(files):
    return replaced(files, "deck.py", "pop(0)", "pop()")


def test_a_wrong_deck_under_solitaire(grade_files, solution_files):
    score = grade_files(wrong_draw(solution_files))
    assert marks(score) == FULL | {"C": 92}
    assert "your deck.py, but passes with a correct one" in results(score, "B")["rule[3]"]["note"]


def test_the_mark_does_not_depend_on_which_levels_are_asked_for(grade_files, solution_files):
    assert marks(grade_files(wrong_draw(solution_files), "B")) == {"B": 100}


def test_wrong_ordering_under_the_sorted_deck(grade_files, solution_files):
    files = replaced(
        solution_files, "card.py", "self.suit.value < other", "self.suit.value > other"
    )
    score = grade_files(files, "A")
    assert failed(score, "A") == {"lower_suit"}
    assert "exactly where your < does" in results(score, "A")["operator[le]"]["note"]
    assert "card.py" in results(score, "A")["sorts_a_list"]["note"]


def test_operators_on_a_crashing_less_than_are_retried(grade_files, solution_files):
    files = replaced(solution_files, "card.py", "if self.suit != other.suit:", "if 1 / 0:")
    score = grade_files(files, "A")
    assert "your Card.__lt__, but passes" in results(score, "A")["operator[le]"]["note"]


def test_a_broken_sorted_deck_made_before_the_first_game(grade_files, solution_files):
    files = replaced(solution_files, "sorted_card_deck.py", "self.deck.sort()", "self.cards.sort()")
    files = replaced(files, "solitaire.py", "deck = Deck()", "deck = Deck(); SortedCardDeck()")
    score = grade_files(files, "B", "A")
    assert marks(score)["B"] == 100
    assert "sorted_card_deck.py" in results(score, "B")["main_plays"]["note"]
    assert "second_game" not in failed(score, "A")


def test_the_letter_stays_cumulative(grade_files, solution_files):
    score = grade_files(without(solution_files, "deck.py"))
    assert (marks(score), score["letter"]) == (FULL | {"C": 24}, None)
    assert "deck.py is not among the files" in results(score, "C")["full_deck"]["message"]


def test_the_file_under_test_is_always_theirs(grade_files, solution_files):
    own_slip = replaced(solution_files, "solitaire.py", "[first, fourth]", "[second, third]")
    assert marks(grade_files(wrong_draw(own_slip), "B")) == marks(grade_files(own_slip, "B"))


def with_private_helper(files):
    files = replaced(
        files, "deck.py", "def add(", "def take(self): return self.draw()\n    def add("
    )
    return replaced(files, "solitaire.py", "first = deck.draw()", "first = deck.take()")


def test_the_retry_keeps_their_helper_methods(grade_files, solution_files):
    assert marks(grade_files(with_private_helper(wrong_draw(solution_files)), "B")) == {"B": 100}


def test_a_private_attribute_defeats_the_retry_and_the_report_says_so(grade_files, solution_files):
    files = wrong_draw(solution_files)
    files = replaced(
        files, "deck.py", "if cards is None:", "self.turns = 0\n        if cards is None:"
    )
    files = replaced(
        files, "solitaire.py", "first = deck.draw()", "first = deck.draw(); deck.turns += 1"
    )
    test = results(grade_files(files, "B"), "B")["rule[3]"]
    assert test["outcome"] == "failed"
    assert "your code relies on turns, which only yours has" in test["note"]


def test_a_wrong_draw_is_not_charged_again_where_our_deck_cannot_stand_in(
    grade_files, solution_files
):
    as_deque = "import collections; self.deck = collections.deque(sorted(self.deck))"
    files = replaced(solution_files, "deck.py", "self.deck.pop(0)", "self.deck.pop()")
    files = replaced(files, "sorted_card_deck.py", "self.deck.sort()", as_deque)
    assert results(grade_files(files, "A"), "A")["is_a_deck"]["outcome"] == "passed"


@pytest.mark.usefixtures("impatient")
def test_an_endless_line_of_theirs_is_not_skipped_in_the_reference(grade_files, solution_files):
    files = prepended(wrong_draw(solution_files), "deck.py", "\n" * 9 + "while True: pass\n")
    assert marks(grade_files(files, "B")) == {"B": 100}


def test_a_second_game_that_is_begun_is_not_called_not_started(grade_files, solution_files):
    files = replaced(solution_files, "solitaire.py", "play(SortedCardDeck())", "SortedCardDeck()")
    assert results(grade_files(files, "A"), "A")["second_game"]["outcome"] == "failed"


def test_a_slip_in_the_second_game_costs_only_level_a(grade_files, solution_files):
    files = replaced(solution_files, "solitaire.py", "play(SortedCardDeck())", "play(second)")
    assert marks(grade_files(files, "B", "A")) == {"B": 100, "A": 92}


def test_only_the_guilty_file_is_swapped(grade_files, solution_files):
    files = replaced(with_private_helper(solution_files), "deck.py", "n=0", "n=1")
    files = replaced(files, "card.py", "{self.rank} of {self.suit}", "{self.suit} {self.rank}")
    score = grade_files(files, "B")
    assert marks(score) == {"B": 100}
    assert "your card.py, but" in results(score, "B")["prints_every_turn"]["note"]


@pytest.mark.parametrize("seed", range(12))
def test_a_second_fault_in_another_file_never_raises_a_mark(kit, remembering_grader, seed):
    pick = random.Random(seed)
    assignment = "acey_deucey" if seed % 2 else "solitaire"
    faults = [fault for fault in read_faults(kit) if fault.assignment == assignment]
    first = pick.choice(faults)
    second = pick.choice([fault for fault in faults if fault.files.keys() != first.files.keys()])
    both = type(first)(**vars(first) | {"files": {**first.files, **second.files}})
    levels = [level for level in kit.levels if level.assignment == assignment]
    scores = (remembering_grader.grade(solution(kit, each), levels) for each in (first, both))
    better, worse = map(marks, scores)
    assert all(worse[name] <= better[name] for name in better)
    assert sum(worse.values()) < sum(better.values())


def test_a_failure_that_no_retry_rescues_names_only_earlier_work(grade_files, solution_files):
    own_slip = replaced(solution_files, "solitaire.py", "[first, fourth]", "[second, third]")
    own_slip = replaced(own_slip, "sorted_card_deck.py", "self.deck.sort()", "pass")
    assert results(grade_files(own_slip, "B"), "B")["rule[4]"]["note"] == ""
    note = results(grade_files(wrong_draw(own_slip), "B"), "B")["rule[4]"]["note"]
    assert note.startswith("Fix deck.py first.")


@pytest.mark.parametrize(
    ("level", "file", "old", "function"),
    [
        ("C", "deck.py", "        if cards is None:", "Deck.__init__"),
        ("B", "solitaire.py", "    if len(deck) < 4:", "play_turn"),
        ("A", "sorted_card_deck.py", "        self.deck.sort()", "SortedCardDeck.__init__"),
    ],
)
def test_a_function_that_crashes_costs_its_own_tests(
    kit, grade_files, solution_files, level, file, old, function
):
    margin = old[: len(old) - len(old.lstrip())]
    score = grade_files(replaced(solution_files, file, old, f"{margin}1 / 0\n{old}"), level)
    (rubric,) = kit.choose([level])
    assert failed(score, level) == {test.id for test in rubric.criteria if function in test.judges}


def test_ours_stands_in_for_a_file_that_no_mend_can_read(grade_files, solution_files):
    score = grade_files(written(solution_files, "deck.py", "not ) Python ( at all ]\n" * 9), "B")
    assert marks(score) == {"B": 100}
    assert "ours stood in" in results(score, "B")["rule[1]"]["note"]


@pytest.mark.parametrize(
    ("key", "lost"),
    [
        ("card.rank.value, card.suit.value", {"lower_suit"}),
        ("card.suit, card.rank", {"lower_rank", "lower_suit", "false_is_false"}),
    ],
)
def test_a_helper_that_all_four_operators_share(grade_files, solution_files, key, lost):
    operators = "".join(
        f"    def __{name}__(self, other): return key(self) {sign} key(other)\n"
        for name, sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items()
    )
    files = appended(solution_files, "card.py", f"{operators}def key(card): return {key}\n")
    assert failed(grade_files(files, "A"), "A") == lost


def test_a_play_that_shuffles_first_still_prints_every_turn(grade_files, solution_files):
    shuffled = "    deck.shuffle()\n    deck.display()\n    turns"
    files = replaced(solution_files, "solitaire.py", "    deck.display()\n    turns", shuffled)
    assert failed(grade_files(files, "B"), "B") == {"calls_play_turn"}


def test_a_deck_that_counts_its_cards_pays_once_for_if_not_cards(grade_files, solution_files):
    counting = """
Plain = Deck
class Deck(Plain):
    def __init__(self, cards=None):
        Plain.__init__(self, cards or None)
        self.size = len(self.deck)
    def __len__(self): return self.size
    def draw(self): card = Plain.draw(self); self.size -= 1; return card
    def add(self, card): Plain.add(self, card); self.size += 1
    def add_at(self, n, card): Plain.add_at(self, n, card); self.size += 1
"""
    score = grade_files(appended(solution_files, "deck.py", counting), "C")
    assert failed(score, "C") == {"empty_deck"}


def test_our_deck_stands_in_beside_a_card_without_our_constants(grade_files, solution_files):
    files = replaced(solution_files, "acey_deck.py", "self.deck[self.top]", "self.deck[-self.top]")
    for file in ("acey_deucey/acey_card.py", "acey_deucey/acey_deck.py"):
        files[file] = files[file].replace(b"NAMES", b"RANKS")
    assert failed(grade_files(files, "acey"), "acey") <= {"deal", "deal_past_the_end"}
