"""A wrong game is told at the first place where it departs from the rules."""

import pytest
from edits import replaced, results

from cardlab.checker.checks import check
from cardlab.checker.course import CourseFolder
from cardlab.checker.results import DONE
from cardlab.verify.faults import read_faults

ACEY, OWN_TESTS, SORTED = "acey_deucey.py", "test_sorted_card_deck.py", "sorted_card_deck.py"
ASK = "        bet = ask_bet(min(chips, pot))\n"


@pytest.fixture(scope="module")
def with_fault(kit, solution_files):
    faults = {(fault.level, fault.name): fault for fault in read_faults(kit)}

    def files(level, name):
        fault = faults[level, name]
        changed = {
            f"{fault.assignment}/{file}": text.encode() for file, text in fault.files.items()
        }
        return solution_files | changed

    return files


@pytest.fixture
def checked(handed_out):
    def run(files, level, step):
        course = CourseFolder(handed_out | files)
        return check(course, [each for each in course.level(level).steps if each.answers_to(step)])

    return run


def words_of(result):
    return " ".join([str(result.failed), *result.notes])


@pytest.mark.parametrize(
    ("level", "fault", "step", "said"),
    [
        ("acey", "cannot_bet_everything", "the bet", "50 is a legal bet, but you asked again."),
        ("acey", "negative_bet", "the bet", '"-1" is not a bet from 0 to 100'),
        ("acey", "shows_the_third_early", "the bet", "was shown before the player"),
        ("acey", "no_guess_for_zero", "the guess", "on a pair you should ask for a guess"),
        ("acey", "pair_bet_unchecked", "a round", "but you went on and asked for the guess"),
        ("acey", "short_guess_not_expanded", "a round", "returned -10"),
        ("acey", "plays_on_with_no_pot", "the ending", "The pot has no chips"),
        ("acey", "reset_without_shuffle", "the reshuffle", "the deck was not shuffled"),
        ("B", "stops_at_five", "winning", "play stopped after turn 1, with 5 cards left."),
        ("B", "plays_on_at_four", "winning", "had 4 cards, which is a win"),
        ("B", "no_turn_limit", "losing", "play went on to turn 1002"),
        ("B", "label_before_the_cards", "printing", "The deck after turn 1 should be printed"),
    ],
)
def test_the_first_departure_is_named(checked, with_fault, level, fault, step, said):
    (result,) = checked(with_fault(level, fault), level, step)
    assert said in words_of(result)


def test_the_marking_tells_the_same_story(with_fault, grade_files):
    score = grade_files(with_fault("acey", "cannot_bet_everything"), "acey")
    first, *_, typed, _, _ = results(score, "acey")["bet_limit"]["message"].splitlines()
    assert first == "30 is a legal bet, but you asked again."
    assert typed == "    Your bet (0 to 30, or q to quit): [30]"


@pytest.mark.parametrize(
    "extra",
    [
        "print('For example, 7 of Spades, 4 of Hearts or 10 of Spades.')",
        "print(*(card for card in sorted(deck.deck, key=str)"
        " if first.get_value() < card.get_value() < second.get_value()))",
    ],
)
def test_a_game_that_names_other_cards_is_judged_truly(checked, solution_files, extra):
    chatty = replaced(solution_files, ACEY, ASK, f"        {extra}\n{ASK}")
    assert {result.state for result in checked(chatty, "acey", "play")} == {DONE}
    (result,) = checked(replaced(chatty, ACEY, "<= most", "< most"), "acey", "the bet")
    assert "50 is a legal bet, but you asked again." in words_of(result)


def test_play_turn_turns_green_rule_by_rule(checked, solution_files):
    later_rules = "    if first.suit == fourth.suit:\n"
    files = replaced(solution_files, "solitaire.py", later_rules, f"    return []\n{later_rules}")
    done = [result.step.part for result in checked(files, "B", "play_turn") if result.state == DONE]
    assert done == ["rule 1", "rule 2", "rule 3"]


def test_the_bet_turns_green_before_the_rest_of_play_is_written(checked, solution_files):
    settling = "        change = max("
    files = replaced(solution_files, ACEY, settling, f"        return chips\n{settling}")
    files = replaced(files, ACEY, "guess = ask_guess()", "pass")
    done = [result.step.part for result in checked(files, "acey", "play") if result.state == DONE]
    assert done == ["the bet"]


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        (OWN_TESTS, "== [MIDDLE]", "== [LOW]", "look at the test, and not at add"),
        (SORTED, "position = 0", "position = min(1, len(self))", "look at your add"),
    ],
)
def test_a_failing_test_is_tried_on_a_correct_deck(checked, solution_files, file, old, new, said):
    (result,) = checked(replaced(solution_files, file, old, new), "A", "tests")
    assert said in words_of(result)


def test_the_warm_up_is_wrong_until_one_repair(solved):
    assert solved.run("solitaire/warm_up.py").text.count("Wrong") == 2
    solved.edit(
        "solitaire/warm_up.py", "run += 1\n", "run += 1\n        else:\n            run = 0\n"
    )
    assert solved.run("solitaire/warm_up.py").text.count("Right") == 3
