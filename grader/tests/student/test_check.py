"""What check.py says, and when."""

import os
import re
import signal
import subprocess
import sys
import venv

import pytest

CARD, DECK = "solitaire/card.py", "solitaire/deck.py"
GAME, ACEY = "solitaire/solitaire.py", "acey_deucey/acey_deucey.py"
OWN_TESTS = "solitaire/test_sorted_card_deck.py"


def test_the_starter_is_not_started_and_has_one_next_step(fresh, tmp_path):
    done = fresh.check(cwd=tmp_path)
    assert done.returncode == 1
    assert done.text.count("]  not started") == 4
    assert done.text.count("Next step") == 1
    assert "Card.__str__ (TODO C1) in solitaire/card.py, line 13" in done.text
    assert len(done.text.splitlines()) < 20


def test_the_next_step_is_in_the_assignment_that_was_begun(fresh, solution_files):
    name = "acey_deucey/acey_card.py"
    done = fresh.write({name: solution_files[name]}).check()
    assert "7 of 19 steps done" in done.text
    assert "Next step: outline (TODO acey0)" in done.text


@pytest.mark.parametrize(
    ("level", "file", "old", "new", "said"),
    [
        (
            "C",
            DECK,
            "return self.deck.pop(0)",
            "self.deck.pop(0)",
            "should read: return self.deck.pop(0)",
        ),
        ("C", DECK, "def draw(self)", "def draw()", "should read: def draw(self):"),
        ("C", DECK, "def add_at(", "def addAt(", "`addAt` should be spelt `add_at`"),
        ("C", DECK, "n < 0 or ", "", "should raise IndexError, but it raised nothing"),
        ("C", DECK, "from card import", "from cards import", "deck.py, line 5: from cards"),
        ("C", CARD, "{self.rank} of", "{rank} of", "needs `self.` in front"),
        (
            "C",
            CARD,
            "return hash(",
            "raise NotImplementedError\n        (",
            "is still there in",
        ),
        ("B", CARD, "__hash__(self):", "__hash__(self)", "A colon is missing"),
        ("B", DECK, "pop(0)", "pop()", "Level C is not finished, and that may be the cause"),
        ("B", GAME, "turns += 1", "turns += 1; input()", "called input() at line"),
        ("B", GAME, '"You win."', '"You win!"', '"You win." should be printed next'),
        ("A", OWN_TESTS, "== [MIDDLE]", "== [LOW]", "assert after_adding(MIDDLE, []) == [LOW]"),
        ("acey", ACEY, "    return chips\n", "    exit()\n", "where it should return"),
    ],
)
def test_a_slip_is_named(solved, level, file, old, new, said):
    done = solved.edit(file, old, new).check(level)
    assert done.returncode == 1
    assert said in done.words
    assert done.text.count("Next step") == 1


def test_an_endless_loop_is_stopped_and_found(solved):
    turn = "        play_turn(deck)\n        deck.display()\n        turns += 1\n"
    done = solved.be_impatient().edit(GAME, turn, "        pass\n").check()
    assert "may be a loop that never ends" in done.words
    assert "while len(deck) >= 5 and turns < MAX_TURNS:" in done.text
    assert done.text.count("all checks pass") == 2  # C and Acey Deucey


def test_a_loop_that_swallows_every_error_is_stopped(solved):
    asking = "while True:\n        try:\n            return int(input('Bet'))\n        except:\n"
    solved.edit(ACEY, 'quits."""\n', f'quits."""\n    {asking}            print("Again")\n')
    assert "q in place of a bet ends the game, but you asked again" in solved.check("acey").words


@pytest.mark.parametrize(
    "code", ["import threading; threading.Event().wait()", "__import__(os.name)._exit(0)"]
)
def test_code_that_hangs_or_ends_python_costs_only_its_step(solved, code):
    solved.edit("_course/cardlab/checker/terminal/worker.py", "PATIENCE = 20", "PATIENCE = 2")
    done = solved.edit(DECK, "print(str(self))", f"import os; {code}").check("C", "acey")
    assert "11 of 12 steps done" in done.text
    assert "Next step: Deck.display" in done.text
    assert "took too long, or it ended Python itself" in done.words
    assert "all checks pass" in done.text


def test_hints_come_gentle_first(fresh):
    first, third = fresh.check("hint").words, fresh.check("hint", "3", "c").words
    assert "Hint 1 of 3" in first and "Hint 2" not in first and first.endswith("hint 2")
    assert "Hint 1 of 3" in third and "Hint 3 of 3" in third and "no more hints" in third


def test_a_class_covers_its_methods(solved):
    solved.edit(DECK, "return self.deck[n]", "raise NotImplementedError")
    lines = solved.check("C", "--step", "Deck").text.splitlines()
    assert lines[:4] == [
        "Deck.__init__: done",
        "Deck.__len__: done",
        "Deck.look: not started",
        "Deck.draw: waiting for another step",
    ]
    assert solved.check("A", "--step", "ordering").text.count(": done") == 4
    assert solved.check("B", "--step", "play").text.startswith("play: ")


def test_practice_faults_are_caught_or_missed(solved):
    solved.edit(OWN_TESTS, "def test_add_a_twin", "def add_a_twin")
    solved.edit(OWN_TESTS, "range(len(deck))", "range(len(deck.deck))")
    done = solved.check("A", "--step", "tests")
    assert done.text.count("caught: ") == 3
    assert "missed: an add that drops a card that is already there" in done.text
    assert "Careful: test_sorted_card_deck.py, line 21, uses the deck's .deck" in done.words


def test_a_wrong_word_gets_the_choices(fresh):
    unknown_word, unknown_step = fresh.check("D"), fresh.check("B", "--step", "deal")
    assert (unknown_word.returncode, unknown_step.returncode) == (2, 2)
    assert "try: C, B, A, acey, hint, watch, practice, submit" in unknown_word.words
    assert "Choose from: play_turn, play, main." in unknown_step.words


def test_any_console_can_show_the_report(solved):
    solved.edit(CARD, "{self.rank} of {self.suit}", "\\x1b[2J{self.rank}\u2663")
    done = solved.check("C", PYTHONIOENCODING="cp1252")
    assert "'\\x1b[2JQueen\\u2663'" in done.text


def test_any_folder_name_will_do(solved):
    solved.root = solved.root.rename(solved.root.with_name("[caf\u00e9] 100%"))
    assert solved.check("A").returncode == 0


def test_a_lost_file_comes_back_and_a_changed_one_is_noted(solved, handed_out):
    (solved.root / DECK).unlink()
    done = solved.edit("solitaire/suit.py", "name.title()", "name").check("C")
    assert (solved.root / DECK).read_bytes().splitlines() == handed_out[DECK].splitlines()
    assert "You have changed suit.py" in done.words
    assert "3 of 12 steps done" in done.text


def test_without_pytest_it_gives_the_command(fresh, tmp_path):
    venv.create(tmp_path / "bare", symlinks=os.name != "nt")
    python = next((tmp_path / "bare").glob("*/python"))
    done = fresh.check(python=python)
    assert done.returncode == 2
    assert f"{python} -m pip install --upgrade pytest" in done.text


def test_alone_it_asks_for_the_zip_to_be_unpacked(empty, handed_out):
    empty.write({"check.py": handed_out["check.py"]})
    # These settings hide the installed cardlab.
    assert "Extract All" in empty.run("-S", "check.py", PYTHONPATH="").text


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_watch_checks_again_after_a_save(fresh, solution_files):
    def next_report():
        lines = []
        while "Watching" not in (line := watch.stdout.readline()):
            assert line, lines
            lines.append(line)
        return "".join(lines)

    with subprocess.Popen(
        [sys.executable, "check.py", "watch", "C"],
        cwd=fresh.root,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as watch:
        try:
            assert re.search(r"--\nChecking\.\.\.\n.*TODO C1", next_report(), re.S)
            fresh.write({CARD: solution_files[CARD]})
            assert "TODO C4" in next_report()
            watch.send_signal(signal.SIGINT)
            assert watch.wait(60) == 0
        finally:
            watch.kill()


@pytest.mark.parametrize("name", ["random.py", "code.py", "solitaire/random.py"])
def test_a_file_named_like_the_library_gets_one_line(solved, name):
    done = solved.write({name: "print('scratch')"}).check("C")
    assert done.returncode == 0
    assert done.words.count("Give it another name.") == 1


def test_a_finished_step_is_said_to_be_finished(fresh, solution_files):
    done = fresh.write({CARD: solution_files[CARD]}).check("C")
    assert "Finished: Card.__hash__ (TODO C3) Next step: Deck.__init__" in done.words


@pytest.mark.skipif(os.name == "nt", reason="opens a pseudo-terminal")
@pytest.mark.parametrize(("no_colour", "is_green"), [("", True), ("1", False)])
def test_a_terminal_gets_colour(solved, no_colour, is_green):
    in_terminal = "import pty, sys; pty.spawn([sys.executable, 'check.py', 'C', '--step', 'len'])"
    done = solved.run("-c", in_terminal, TERM="xterm", NO_COLOR=no_colour)
    assert "Deck.__len__: done" in done.text
    assert ("\x1b[32m" in done.text) == is_green


def test_all_is_not_said_to_be_well_when_the_program_would_crash(solved):
    done = solved.edit(DECK, "import random", "import random, yaml").check("C")
    assert "would crash at line 3 of deck.py, with ModuleNotFoundError" in done.words
    assert "see to the warnings above" in done.words and "Well done" not in done.words


def test_the_starter_works_from_the_checkout(kit, empty):
    # -S hides the installed cardlab, but pytest too, so only the request for pytest can be seen.
    done = empty.run("-S", "check.py", cwd=kit.root / "starter")
    assert "check.py needs pytest" in done.text
