"""The public tests accept what the handouts allow, and the handouts' examples are true."""

import os
import re
import signal
import subprocess
import sys

import pytest

from cardlab.publish.steps import steps_of

GAME, ACEY = "solitaire/solitaire.py", "acey_deucey/acey_deucey.py"
SORTED, OWN_TESTS = "solitaire/sorted_card_deck.py", "solitaire/test_sorted_card_deck.py"
PYTEST = ("-m", "pytest", "-q")


@pytest.mark.parametrize("folder", ["solitaire", "acey_deucey"])
def test_plain_pytest_works_in_each_folder(solved, folder):
    done = solved.run(*PYTEST, cwd=solved.root / folder)
    assert done.returncode == 0, done.text


def test_the_starter_passes_no_public_test(fresh):
    done = fresh.run(*PYTEST, "--tb=no")
    assert re.fullmatch(r"\d+ failed in .*", done.text.splitlines()[-1])


def test_what_costs_nothing_passes(solved):
    flashy = "import os, time; from helpers import NAME; os.system('cls'); time.sleep(9)"
    solved.write({"solitaire/helpers.py": "NAME = 1", "acey_deucey/helpers.py": "NAME = 2"})
    solved.edit(GAME, "    turns = 0\n", f"    turns = 0; {flashy}; assert NAME == 1\n")
    solved.edit(GAME, '"You win."', '"\\x1b[32m  YOU WIN\\x1b[0m"')
    solved.edit(ACEY, "    deck = Deck()\n", f"    deck = Deck(); {flashy}; assert NAME == 2\n")
    solved.edit(ACEY, 'if __name__ == "__main__":', "input('Name?')\n1 / 0\nexit()\nif True:")
    slowly = "[a < b for a in self.deck for b in self.deck * 3]"
    solved.edit(SORTED, "position = 0\n", f"position = 0; {slowly}\n")
    own_tests = (solved.root / OWN_TESTS).read_text() + "import unittest\nunittest.main()\n"
    card = "# caf\u00e9\n" + (solved.root / "solitaire/card.py").read_text()
    solved.write({OWN_TESTS: own_tests, "solitaire/card.py": card.encode("cp1252")})
    solved.write({ACEY: (solved.root / ACEY).read_text().encode("utf-16")})
    done = solved.run(*PYTEST)
    assert done.returncode == 0, done.text


@pytest.mark.parametrize("level_a", ["stub", "class Sorted(:", "while True: pass"])
def test_level_a_never_fails_c_or_b(solved, handed_out, level_a):
    solved.write({SORTED: handed_out[SORTED] if level_a == "stub" else level_a, OWN_TESTS: "("})
    solved.edit("solitaire/card.py", "return self.suit.value <", "return 1 / 0 <")
    solved.edit(GAME, "play(SortedCardDeck())", "SortedCardDeck(); raise NotImplementedError")
    done = solved.check("C", "B")
    assert done.returncode == 0, done.text


def test_copying_the_public_tests_does_not_earn_the_marks(solution_files, handed_out, grade_files):
    copied = {
        OWN_TESTS: handed_out["solitaire/test_public_sorted.py"].partition(b"@pytest.mark")[0]
    }
    level = grade_files(solution_files | copied, "A")["levels"]["A"]
    assert 68 < level["score"] < level["max_score"] - 15


def test_the_examples_in_the_handouts_are_true(solved, kit):
    for level in kit.levels:
        text = (level.folder / "handout.md").read_text()
        examples = re.findall(r"^```\n(>>>.*?)```", text, re.M | re.S)
        examples = [example for example in examples if "shuffle()" not in example]
        solved.write({f"{level.assignment}/examples.txt": "\n".join(examples)})
        done = solved.run("-m", "doctest", "examples.txt", cwd=solved.root / level.assignment)
        assert examples and done.returncode == 0, done.text


def test_the_steps_follow_the_todos(kit):
    for level in kit.levels:
        stubs = "".join(kit.assignments[level.assignment].starter.values())
        todos = sorted(map(int, re.findall(rf"TODO {level.name}(\d+)", stubs)))
        labels = dict.fromkeys(step["todo"] for step in steps_of(level))
        assert list(labels) == [f"{level.name}{n}" for n in todos]


@pytest.mark.parametrize("folder", ["solitaire", "acey_deucey"])
def test_a_deck_file_is_read_however_it_was_saved(solved, folder):
    text = "\r\nqueen OF  clubs \r\n\r\n10 of Hearts"
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]
    solved.write({f"{folder}/decks/{name.upper()}.TXT": text.encode(name) for name in encodings})
    solved.write({f"{folder}/decks/bad.txt": "2 of Clubs\n1 of Cups\n"})
    module = {"solitaire": "fixed_deck", "acey_deucey": "acey_fixed_deck"}[folder]
    code = f"from {module} import *\nfor n in {[*encodings, 'bad']}: print(*read_cards(n), sep='/')"
    done = solved.run("-u", "-c", code, cwd=solved.root / folder)
    assert done.text.splitlines()[:4] == ["Queen of Clubs/10 of Hearts"] * 4
    assert "bad.txt, line 2: '1 of Cups' is not like" in done.text


@pytest.mark.parametrize("program", [ACEY, "acey_deucey/acey_fixed_deck.py"])
def test_ctrl_d_ends_the_game_quietly(solved, program):
    done = solved.run(program, typed=b"0\n")
    assert done.returncode == 0
    assert "Your bet" in done.text and "Error" not in done.text


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
@pytest.mark.parametrize("program", [GAME, ACEY, "acey_deucey/acey_fixed_deck.py"])
def test_ctrl_c_ends_the_game_quietly(solved, program):
    # Solitaire prints more than a pipe holds, so it is still running when the signal comes.
    with subprocess.Popen(
        [sys.executable, "-u", program],
        cwd=solved.root,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as game:
        game.stdout.read(1)
        game.send_signal(signal.SIGINT)
        game.stdout.read()
        assert (game.wait(), game.stderr.read()) == (0, b"")


def test_asserting_a_tuple_is_not_asserting_for_the_checker_or_the_grader(
    solved, solution_files, grade_files
):
    tests = re.sub(rb"assert (.*)", rb'assert (\1, "wrong order")', solution_files[OWN_TESTS])
    solved.write({OWN_TESTS: tests})
    assert "Your tests assert nothing that can be false" in solved.check("A").words
    level = grade_files(solution_files | {OWN_TESTS: tests}, "A")["levels"]["A"]
    assert (level["score"], level["passed"]) == (68, False)
    assert any("make a tuple" in test["message"] for test in level["tests"])
