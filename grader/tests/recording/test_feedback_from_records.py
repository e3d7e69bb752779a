"""Mistakes of logic, as check.py and feedback.html show them."""

import re
import subprocess
import sys

import pytest
from mistakes import checked, with_mistake

from cardlab.checker.checks import check
from cardlab.checker.results import next_result
from cardlab.report.reveal import revealed
from cardlab.runtime.recording.record import Record, Step
from cardlab.runtime.recording.trace import Row, as_far_as, last_answer_shown, lines_of

_CHAIN = """\
    if first.suit == second.suit == third.suit == fourth.suit:
        keep = []
    if first.rank == fourth.rank:
        keep = [second, third]
    elif first.suit == fourth.suit:
        keep = [first, fourth]
    else:
        keep = cards_to_keep(first, second, third, fourth)
    for card in keep:
"""
_TURN = {"level": "B", "step": "play_turn", "file": "solitaire.py"}
_ACEY = {"level": "acey", "step": "play", "file": "acey_deucey.py"}
_ADD = {"level": "C", "step": "Deck.add", "file": "deck.py"}
# Each has where it lies, the right code and the wrong, and what both front ends show for it.
MISTAKES = {
    "if for elif": (
        _TURN,
        "    for card in cards_to_keep(first, second, third, fourth):\n",
        _CHAIN,
        ["keep = [] # keep = []", "# keep = [2C, 5C]"],
    ),
    "a wrong helper": (
        _TURN,
        "(Suit.HEARTS, Suit.DIAMONDS)",
        "(Suit.HEARTS, Suit.SPADES)",
        ["is_red(4D) gave False", "| return card.suit in (Suit.HEARTS, Suit.SPADES)"],
    ),
    "look after draw": (
        _TURN,
        "fourth = deck.draw()",
        "fourth = deck.look(3)",
        ["solitaire.py, in a call of Deck.look", "look(3) raised IndexError"],
    ),
    "no reset": (
        _ACEY,
        "            deck.reset()\n",
        "",
        ["deck.shuffle() # deck.deck = [", "top"],
    ),
    "the guess is not passed": (_ACEY, "bet, guess), -", "bet), -", [", None) gave -"]),
    "add at the front": (
        _ADD,
        "self.deck.append(card)",
        "self.deck.insert(0, card)",
        ["self.deck.insert(0, card) # self.deck = ["],
    ),
}


def mistake_named(about):
    where, old, new, shown = MISTAKES[about]
    return where | {"about": about, "old": old, "new": new}, shown


def as_text(message, rows):
    return " ".join(" ".join([message, *lines_of(rows)]).split())


@pytest.mark.parametrize("about", MISTAKES)
def test_the_checker_shows_the_run_and_lines_that_repeat_it(kit, solution_files, tmp_path, about):
    mistake, shown = mistake_named(about)
    files = with_mistake(solution_files, mistake)
    course, results = checked(kit, files, mistake)
    failed = next_result(course, results).failed
    said = as_text(failed.explanation.message, failed.trace.rows)
    assert [words for words in shown if words not in said] == [], said

    assert not re.search(r"\\x00|watched|noted|test_", said)
    if about == "no reset":  # No lines can repeat a shuffle.
        return

    folder = course.level(mistake["level"]).assignment
    for path in course.files_in(folder):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(course.files[path])
    typed = "".join(f"{answer}\n" for step in failed.record.steps for _, answer in step.asked)
    command = [sys.executable, "-S", "-c", failed.example]
    run = subprocess.run(
        command, cwd=tmp_path / folder, input=typed, capture_output=True, text=True
    )
    assert ("IndexError" in run.stderr) == ("IndexError" in said) == bool(run.returncode)
    assert run.stdout or run.stderr


@pytest.mark.parametrize("about", MISTAKES)
def test_the_grader_shows_the_same(grade_files, solution_files, about):
    mistake, shown = mistake_named(about)
    levels = ["C", "B"] if mistake["level"] == "B" else [mistake["level"]]
    score = grade_files(with_mistake(solution_files, mistake), *levels, strict=True)
    tests = score["levels"][mistake["level"]]["tests"]
    said = " ".join(
        as_text(test["message"], [Row(**row) for row in test["trace"]["rows"]])
        for test in tests
        if test["trace"]
    )
    assert [words for words in shown if words not in said] == [], said
    assert not any(test["trace"] for test in tests if test["outcome"] == "passed")
    held_back = revealed(score, "hints")["levels"][mistake["level"]]["tests"]
    assert not any(test["trace"] or test["difference"] for test in held_back)


def failure_with(kit, files, where, old, new):
    mistake = where | {"about": "", "old": old, "new": new}
    return next_result(*checked(kit, with_mistake(files, mistake), mistake)).failed


@pytest.mark.parametrize(
    "step, old, new, last_line",
    [
        ("Deck.display", "print(str(self))", "return str(self)", ""),
        ("Deck.draw", "self.deck.pop(0)", "self.deck[0]", "result = deck.draw(); print(deck)"),
        ("Deck.add", "self.deck.append(card)", "pass", "Rank.ACE)); print(deck)"),
    ],
)
def test_lines_to_paste_end_with_what_was_judged(kit, solution_files, step, old, new, last_line):
    example = failure_with(kit, solution_files, _ADD | {"step": step}, old, new).example
    assert example.endswith(last_line) and bool(example) == bool(last_line)


def test_printing_is_not_blamed_in_code_that_never_prints(kit, solution_files):
    new = "card = self.deck.remove(self.deck[0])\n        return card"
    draw = _ADD | {"step": "Deck.draw"}
    said = failure_with(kit, solution_files, draw, "return self.deck.pop(0)", new).explanation
    assert "remove( ) returns None" in said.message and "rint" not in said.message


def test_a_missing_last_line_is_placed_after_a_line_of_code(kit, solution_files):
    said = failure_with(kit, solution_files, _ACEY, "    return chips\n", "    print(chips)\n")
    assert said.explanation.place.text == "print(chips)"


@pytest.mark.parametrize(
    "rows, typed, answers_kept",
    [
        (["Bet? [50]", "Bet?"], ["50", "q"], 1),
        (["Bet?"], ["q"], 0),
        (["Bet? [q]", "Bet?"], ["q", "q"], 1),
        (["Bet? [5]", "Bet? [5]", "(play returned 3)"], ["5", "5"], None),
        (["Bet? [x]", "Bet? [5]"], ["x", "5"], None),
    ],
)
def test_a_run_stops_where_its_transcript_does(rows, typed, answers_kept):
    record = Record(tuple(Step("line", 0, 1, {}, asked=(("Bet?", each),)) for each in typed))
    last_answer = last_answer_shown("\n    ".join(["Your game, with answers in [ ]:", *rows]))
    shown = None if last_answer is None else as_far_as(record, last_answer)
    assert (shown and sum(bool(step.asked) for step in shown.steps)) == answers_kept
    assert not shown or shown.steps == (*record.steps[:answers_kept], Step("line", 0, 1, {}))


def test_the_choice_after_the_last_answer_is_shown(kit, solution_files):
    old = "first.get_value() == second.get_value()"
    rows = failure_with(kit, solution_files, _ACEY, old, "first is second").trace.rows
    assert any("first is second" in row.code for row in rows)


def test_only_the_first_failure_of_a_level_need_be_recorded(kit, solution_files):
    mistake, _ = mistake_named("if for elif")
    course, results = checked(kit, with_mistake(solution_files, mistake), mistake)
    steps = [result.step for result in results if result.failed and result.failed.trace]
    first, *others = check(course, steps, every_run=False)
    assert first.failed.trace and others and not any(each.failed.record for each in others)


def test_a_failure_that_does_not_come_again_shows_no_run(kit, solution_files):
    counting = "Deck.n = getattr(Deck, 'n', 0) + 1; self.deck += [card] * (Deck.n + 1)"
    mistake = _ADD | {"about": "", "old": "self.deck.append(card)", "new": counting}
    _, (result,) = checked(kit, with_mistake(solution_files, mistake), mistake)
    assert result.failed.actual.count("Ace of Spades") == 2 and not result.failed.trace


@pytest.mark.parametrize(
    "loop", ["while True:\n            pass", "while card:\n            n = 1"]
)
def test_an_endless_loop_is_blamed_and_not_the_def(grade_files, solution_files, loop):
    mistake = _ADD | {"about": "", "old": "self.deck.append(card)", "new": loop}
    score = grade_files(with_mistake(solution_files, mistake), "C", strict=True)
    failed = [test for test in score["levels"]["C"]["tests"] if test["outcome"] == "failed"]
    assert {test["location"]["text"] for test in failed} == {loop.partition("\n")[0]}
    assert failed[0]["trace"]["rows"][-1]["code"] == "... and it went on"


def test_conflict_markers_are_laid_at_their_own_file(grade_files, solution_files):
    old = "        return hash((self.suit, self.rank))\n"
    new = f"<<<<<<< HEAD\n{old}=======\n        return hash(self.rank)\n>>>>>>> main\n"
    mistake = {"about": "", "file": "card.py", "old": old, "new": new}
    score = grade_files(with_mistake(solution_files, mistake), "C", "B", "A")
    said = [each["message"] for each in score["notices"] if each["code"] != "readme-missing"]
    for level in score["levels"].values():
        said += [test["location"]["file"] for test in level["tests"] if test["location"]]
    assert set(re.findall(r"\w+\.py", " ".join(said))) == {"card.py"}


def test_a_game_that_a_stand_in_played_is_not_shown(grade_files, solution_files):
    mistake = {"about": "", "file": "solitaire.py", "old": "    deck.shuffle()\n", "new": ""}
    score = grade_files(with_mistake(solution_files, mistake), "B", strict=True)
    failed = [test for test in score["levels"]["B"]["tests"] if test["outcome"] == "failed"]
    assert failed and not any(test["trace"] for test in failed)
