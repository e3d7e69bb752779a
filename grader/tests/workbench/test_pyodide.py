"""The checker and the workbench's other Python, on Pyodide under Node."""

import json
import subprocess
from pathlib import Path

import pytest
from conformance.cases import CASES, assert_verdict
from edits import in_display, replaced, written

from cardlab.publish.zips import zip_of
from cardlab.workbench.build import course_of, python_modules
from cardlab.workbench.packages import node_modules


@pytest.fixture(scope="module")
def python(kit, node, tmp_path_factory):
    """A function that makes one of the page's calls, on these files."""
    modules = tmp_path_factory.mktemp("pyodide") / "modules.zip"
    modules.write_bytes(zip_of(python_modules(kit)))
    levels = course_of(kit, kit.levels)["levels"]
    given = {path: text for level in levels for path, text in level["given"].items()}
    command = [node, Path(__file__).with_name("pyodide.mjs"), node_modules(), modules]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:

        def call(name, files, **request):
            texts = {path: data.decode() for path, data in files.items()} | given
            message = {"name": name, "files": texts, "request": request}
            print(json.dumps(message), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield call
        process.kill()


def check(python, files, *levels):
    results = python("check", files, levels=levels)["value"].values()
    steps = [step for level in results for step in level["steps"]]
    return steps, [warning for level in results for warning in level["warnings"]]


def test_the_solutions_pass_every_public_test(python, solution_files):
    steps, warnings = check(python, solution_files, "C", "B", "A", "acey")
    assert ([step["state"] for step in steps], warnings) == (["done"] * 40, [])


def test_the_stubs_are_not_started(python, starter_files):
    steps, _ = check(python, starter_files, "C")
    assert {step["state"] for step in steps} == {"not-started"}


def test_an_endless_loop_is_stopped_and_its_line_is_named(python, solution_files):
    files = in_display(solution_files, "while True:\n    pass")
    *others, display = check(python, files, "C")[0]
    assert {step["state"] for step in others} == {"done"}
    assert "a loop that never ends" in display["message"]
    line = files[display["place"]["path"]].split(b"\n")[display["place"]["line"] - 1]
    assert line.strip() == b"while True:"


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_the_verdict_is_that_of_every_other_tool(python, solution_files, case):
    steps, warnings = check(python, case.change(solution_files), *case.levels.split())
    words = " ".join([*(step["message"] for step in steps), *warnings])
    assert_verdict(case, all(step["state"] == "done" for step in steps), words)


def test_a_wrong_turn_is_drawn_as_cards(python, solution_files):
    files = replaced(solution_files, "solitaire.py", "[first, fourth]", "[second, third]")
    turn = check(python, files, "B")[0][0]
    assert 'title="4 of Clubs"' in turn["expected"]
    assert 'title="8 of Clubs"' in turn["actual"]


@pytest.mark.parametrize(
    "draw",
    [
        "random.random()",
        "random.seed() or random.random()",
        "random.seed(time.time()) or random.random()",
        "secrets.token_hex()",
        "[card.number for card in {Card(number) for number in range(52)}]",
        "open('log', 'a').write('x') and open('log').read()",
    ],
)
def test_a_replayed_program_remembers_what_it_showed(python, solution_files, draw):
    program = f"""
        import random, secrets, time
        class Card:
            def __init__(self, number):
                self.number = number
        secret = {draw}
        print(secret)
        while True:
            try:
                print(input("Again? "), secret)
                break
            except:
                print("swallowed")
    """
    files = written(solution_files, "scratch.py", program)
    first = python("run", files, path="solitaire/scratch.py", answers=[], seed=7)
    again = {"answers": ["yes"], "seed": 7, "seen": first["value"]["seen"]}
    second = python("run", files, path="solitaire/scratch.py", **again)
    assert (first["value"]["asking"], second["value"]["asking"]) == ("Again? ", None)
    assert second["news"] == f"yes {first['news']}"


@pytest.mark.parametrize("change", ["print(sys.runs)", "if sys.runs % 2 == 0: exit()"])
def test_a_replay_that_takes_another_course_is_refused(python, solution_files, change):
    program = f"import sys\nsys.runs = getattr(sys, 'runs', 0) + 1\n{change}\ninput()\nprint('on')"
    files = written(solution_files, "scratch.py", program)
    first = python("run", files, path="solitaire/scratch.py", answers=[], seed=7)["value"]
    again = python(
        "run", files, path="solitaire/scratch.py", answers=[""], seed=7, seen=first["seen"]
    )
    assert "this time it printed something else" in again["refusal"]
    assert again["news"] == ""


def test_no_letter_is_forecast_while_a_file_cannot_be_read(python, solution_files):
    files = replaced(solution_files, "card.py", "def __hash__(self):", "def __hash__(self)")
    outlook = python("review", files)["value"]["outlook"]
    assert "Python cannot read card.py" in outlook
    assert "letter" not in outlook


def test_a_watched_game_is_shuffled_by_its_seed(python, solution_files):
    def opening(seed):
        game = python("watch", solution_files, level="B", choice="a shuffled deck", seed=seed)
        return game["value"]["frames"][0]

    assert opening(1) == opening(1) != opening(2)


def test_own_tests_show_what_they_compared(python, solution_files):
    tests = """
        from deck import Deck
        def test_full(): assert len(Deck()) == 52
        def test_empty(): assert len(Deck([])) == 1
    """
    files = written(solution_files, "test_mine.py", tests)
    full, empty = python("run_tests", files, path="solitaire/test_mine.py")["value"]
    assert full == {"name": "test_full", "failure": None}
    assert "0 == 1" in empty["failure"]["message"]
    assert empty["failure"]["place"] == {"path": "solitaire/test_mine.py", "line": 4}


@pytest.mark.parametrize(
    ("choice", "outcome", "ending"),
    [
        ("in-order", "It wins", "Won in 18 turns, leaving 2S AC 3D 4D."),
        ("a SortedCardDeck", "It loses", "Stuck with 40 cards left"),
    ],
)
def test_a_watched_game_ends_as_it_is_known_to(python, solution_files, choice, outcome, ending):
    game = python("watch", solution_files, level="A", choice=choice)["value"]
    assert game["outcome"] == outcome
    assert game["ending"].startswith(ending)
