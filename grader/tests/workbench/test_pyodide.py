"""The checker and the workbench's other Python, on Pyodide under Node."""

import json
import lzma
import subprocess
from difflib import SequenceMatcher
from pathlib import Path

import pytest
from conformance.cases import CASES, assert_verdict
from edits import replaced, written

from cardlab.commands.main import main
from cardlab.kit.load import load_kit
from cardlab.publish.zips import zip_of
from cardlab.runtime import loop_guard
from cardlab.workbench.bridge import pacing
from cardlab.workbench.build import course_of, python_modules
from cardlab.workbench.packages import node_modules

ACCEPTED = {name: case for name, case in CASES.items() if not (case.fails_with or case.would_crash)}

SAVED_BY_RELEASE = Path(__file__).parents[1] / "released/workbench-0.2.json.xz"


def given_in(levels):
    return {path: text for level in levels for path, text in level["given"].items()}


@pytest.fixture(scope="module")
def python(kit, node, tmp_path_factory):
    """A function that makes one of the page's calls, on these files."""
    modules = tmp_path_factory.mktemp("pyodide") / "modules.zip"
    modules.write_bytes(zip_of(python_modules(kit)))
    standard = given_in(course_of(kit, kit.levels)["levels"])
    command = [node, Path(__file__).with_name("pyodide.mjs"), node_modules(), modules]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:

        def call(name, files, /, given=standard, **request):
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


def said(failure):
    return f"{failure['heading']} {failure['detail']}"


def test_the_stubs_are_not_started(python, starter_files):
    steps, _ = check(python, starter_files, "C")
    assert {step["state"] for step in steps} == {"not-started"}


def assert_conforms(python, solution_files, case):
    files = case.change(solution_files)
    steps, warnings = check(python, files, *case.levels.split())
    words = " ".join([*(said(step) for step in steps), *warnings])
    assert_verdict(case, all(step["state"] == "done" for step in steps), words)
    return files, steps


def test_an_endless_loop_is_stopped_and_its_line_is_named(python, solution_files):
    files, (*others, display) = assert_conforms(python, solution_files, CASES["a loop never ends"])
    assert {step["state"] for step in others} == {"done"}
    line = files[display["place"]["path"]].split(b"\n")[display["place"]["line"] - 1]
    assert line.strip() == b"while True:"


@pytest.mark.parametrize("name", sorted(CASES.keys() - ACCEPTED.keys() - {"a loop never ends"}))
def test_the_verdict_is_that_of_every_other_tool(python, solution_files, name):
    assert_conforms(python, solution_files, CASES[name])


def lines_changed(files, case):
    """The new text of each line that a case changes, by its path and position."""
    changes = {}
    for path, data in case.change(files).items():
        if path not in files:
            changes[path, 0] = data
        old, new = files.get(path, data).splitlines(True), data.splitlines(True)
        for kind, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
            if kind != "equal":
                added = b"".join(new[first:last] + old[start : start + (kind == "insert")])
                changes |= {(path, n): b"" for n in range(start, end)} | {(path, start): added}
    return changes


def mixtures(files, cases):
    """Programs that each have as many of the cases as can be had without two on one line."""
    waiting = [(case, lines_changed(files, case)) for case in cases]
    while waiting:
        mixed, changes = [], {}
        for case, own in list(waiting):
            if changes.keys().isdisjoint(own):
                waiting.remove((case, own))
                mixed, changes = [*mixed, case], changes | own
        program = dict(files)
        for path in {path for path, _ in changes}:
            lines = [*files.get(path, b"").splitlines(True), b""]
            program[path] = b"".join(changes.get((path, n), line) for n, line in enumerate(lines))
        yield mixed, program


def test_the_habits_that_every_other_tool_accepts_are_accepted(python, solution_files):
    """A check is slow here, so habits share a program. If they clash, each is tried alone."""
    for cases, program in mixtures(solution_files, ACCEPTED.values()):
        levels = {level for case in cases for level in case.levels.split()}
        if any(step["state"] != "done" for step in check(python, program, *levels)[0]):
            for case in cases:
                assert_conforms(python, solution_files, case)


def test_a_mixture_of_one_case_is_that_case(solution_files):
    for case in ACCEPTED.values():
        ((_, program),) = mixtures(solution_files, [case])
        assert program == case.change(solution_files)


@pytest.mark.parametrize(("slowness", "counted"), [(0.5, 12), (4, 3), (50, 2.4)])
def test_a_slow_computer_is_given_more_time_up_to_a_limit(monkeypatch, slowness, counted):
    clock = iter([0, slowness * pacing._USUAL_SECONDS, 100, 112])
    monkeypatch.setattr(pacing, "monotonic", lambda: next(clock))
    with pacing.at_this_computers_pace():
        start = loop_guard.process_time()
        assert loop_guard.process_time() - start == pytest.approx(counted)


def test_the_levels_that_the_last_release_saved_can_be_checked_and_watched(python):
    saved = json.loads(lzma.decompress(SAVED_BY_RELEASE.read_bytes()))
    given = given_in(json.loads(text) for (_, kind, _), text in saved if kind == "level")
    files = {path: text.encode() for (_, kind, path), text in saved if kind == "file"}
    results = python("check", files, given, levels=["C", "B"])["value"].values()
    assert [step["state"] for level in results for step in level["steps"]] == ["done"] * 15
    game = python("watch", files, given, level="B", choice="in-order")["value"]
    assert game["outcome"] == "It wins"


def test_a_script_of_another_kit_is_checked_and_gets_its_data_unchanged(python, tmp_path):
    script = "print(list(open('sizes.dat', 'rb').read()))\n"
    test = "import runpy\ndef test_prints(capsys):\n    runpy.run_path('sizes.py')\n"
    test += "    assert '255' in capsys.readouterr().out\n"
    (tmp_path / "sizes.dat").write_bytes(b"\xff\0\r\n")
    (tmp_path / "sizes.py").write_text(script)
    (tmp_path / "test_sizes.py").write_text(test)
    sources = ["--solution", f"{tmp_path}/sizes.py", "--tests", f"{tmp_path}/test_sizes.py"]
    assert main(["new", str(tmp_path / "kit"), *sources]) == 0
    kit = load_kit(tmp_path / "kit")
    (level,) = course_of(kit, kit.levels)["levels"]
    ((path, stub),) = level["stubs"].items()
    for text, state in [(stub, "not-started"), (script, "done")]:
        reply = python("check", {path: text.encode()}, level["given"], levels=[level["name"]])
        assert [step["state"] for step in reply["value"][level["name"]]["steps"]] == [state]
    ran = python("run", {path: script.encode()}, level["given"], path=path, answers=[], seed=1)
    assert ran["news"] == "[255, 0, 13, 10]\n"


def test_each_question_comes_with_the_run_behind_it(python, solution_files):
    exercises = python("questions", solution_files, level="B", seed=1)["value"]
    assert len(exercises) == 5
    assert {each["question"].startswith("Suppose") for each in exercises} == {True, False}
    for each in exercises:
        lines = solution_files[each["place"]["path"]].decode().split("\n")
        moments = moments_of(each["recording"])
        assert moments[0]["said"].endswith(" begins.")
        asked = next(moment for moment in moments if moment["place"] == each["place"])
        is_as_written = asked["code"] == lines[each["place"]["line"] - 1].strip()
        assert is_as_written != each["question"].startswith("Suppose")


def test_a_wrong_turn_is_drawn_as_cards_with_the_lines_that_ran(python, solution_files):
    files = replaced(solution_files, "solitaire.py", "[first, fourth]", "[second, third]")
    turn = next(step for step in check(python, files, "B")[0] if step["state"] == "wrong")
    assert 'title="4 of Clubs"' in turn["expected"]
    assert 'title="8 of Clubs"' in turn["actual"]
    assert "Rule 4" in turn["heading"]
    lines = files["solitaire/solitaire.py"].decode().split("\n")
    faulty = lines.index("    if first.suit == fourth.suit:") + 2
    for shown in (turn["trace"]["rows"], turn["recording"]["moments"]):
        assert {"path": "solitaire/solitaire.py", "line": faulty} in [row["place"] for row in shown]


def test_no_run_of_a_mended_copy_is_offered_as_the_students_own(python, solution_files):
    files = replaced(solution_files, "deck.py", "self.deck.pop(0)", "self.deck.pop()")
    assert any(step["recording"] for step in check(python, files, "C")[0])
    files = replaced(files, "deck.py", "import random\n", "")
    assert not any(step["recording"] for step in check(python, files, "C")[0])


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


def test_no_letter_is_forecast_while_a_file_cannot_be_read(python, kit, solution_files):
    files = replaced(solution_files, "card.py", "def __hash__(self):", "def __hash__(self)")
    level_c = given_in(course_of(kit, kit.choose(["C"]))["levels"])
    outlook = python("review", files, level_c)["value"]["outlook"]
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
    assert (full["name"], full["failure"]) == ("test_full", None)
    assert "0 == 1" in said(empty["failure"])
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


def recorded(python, files, program, answers=(), finished=(), endless=False):
    """The moments of a run of this program, with their rows and texts filled in."""
    files = written(files, "scratch.py", program)
    request = {"path": "solitaire/scratch.py", "answers": [], "seed": 7, "seen": ""}
    for answer in answers:
        seen = python("run", files, **request)["value"]["seen"]
        request |= {"answers": [*request["answers"], answer], "seen": seen}
    asked = {"call": "run", "request": request, "finished": finished, "endless": endless}
    return moments_of(python("record", files, **asked)["value"])


def moments_of(recording):
    texts = recording["texts"]
    rows = [row | {"items": [texts[item] for item in row["items"]]} for row in recording["rows"]]
    return [
        moment
        | {"said": " ".join(texts[text] for text in moment["said"])}
        | {"rows": {" ".join(rows[row]["names"]): rows[row] for row in moment["rows"]}}
        for moment in recording["moments"]
    ]


def test_the_stepper_shows_each_line_with_what_it_did(python, solution_files):
    program = """
        import random
        def double(n):
            return n * 2
        total = int(input("Number? "))
        if total > 3:
            total = double(total)
        print(total, "<b>")
        text = "<b>"
        total / 0
    """
    moments = recorded(python, solution_files, program, answers=["5"])
    assert [(each["place"]["line"], each["said"], each["printed"]) for each in moments] == [
        (1, "scratch.py begins.", ""),
        (5, "This line has run.", "Number? 5\n"),
        (6, "The condition is True.", ""),
        (3, "Line 7 of scratch.py calls double.", ""),
        (4, "double returns.", ""),
        (7, "This line has run.", ""),
        (8, "This line has run.", "10 <b>\n"),
        (9, "This line has run.", ""),
        (10, "This line raised ZeroDivisionError: division by zero", ""),
    ]
    answers = [each["question"] and each["question"]["answers"][0] for each in moments[1:7]]
    assert answers == ["5", "True", None, "10", None, None]
    assert [each["rows"]["total"]["changed"] for each in moments[5:7]] == [True, False]
    assert moments[-1]["rows"]["text"]["items"] == ["&#x27;&lt;b&gt;&#x27;"]


@pytest.mark.parametrize(
    ("stored", "names"),
    [("cards", {"cards deck.deck", "deck"}), ("list(cards)", {"cards", "deck", "deck.deck"})],
)
def test_two_names_for_one_list_share_a_row(python, solution_files, stored, names):
    program = """
        from deck import Deck
        from fixed_deck import read_cards
        cards = read_cards("rule-4")
        deck = Deck(cards)
    """
    files = replaced(solution_files, "deck.py", "list(cards)", stored)
    moments = recorded(python, files, program)
    assert moments[-1]["rows"].keys() == names
    assert 'title="4 of Clubs"' in moments[1]["rows"]["cards"]["items"][0]
    assert "also `cards` in scratch.py" in moments[2]["rows"]["cards"]["about"]


def test_a_variable_keeps_its_row_when_another_appears(python, solution_files):
    moments = recorded(python, solution_files, "from deck import Deck\nsize = 1\ndeck = 2")
    assert list(moments[-1]["rows"]) == ["size", "deck"]


def test_the_rows_of_a_grid_are_seen_to_be_one_and_a_list_may_hold_itself(python, solution_files):
    rows = recorded(python, solution_files, "grid = [[0]] * 2\nloop = []\nloop.append(loop)")
    assert rows[-1]["rows"].keys() == {"grid", "grid[0] grid[1]", "loop loop[0]"}


def test_a_finished_function_shows_only_its_result(python, solution_files):
    program = "from deck import Deck\nsize = len(Deck())"
    moments = recorded(
        python,
        solution_files,
        program,
        finished=[("deck.py", "Deck.__init__"), ("deck.py", "Deck.__len__")],
    )
    assert {each["place"]["path"] for each in moments} == {"solitaire/scratch.py"}
    assert "Deck.__len__ returned 52." in moments[1]["said"]


def test_a_run_that_was_stopped_can_be_stepped_through(python, solution_files):
    moments = recorded(python, solution_files, "n = 0\nwhile True:\n    n += 1", endless=True)
    assert [each["rows"]["n"]["items"] for each in moments[1:6:2]] == [["0"], ["1"], ["2"]]


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("input()", [(2, "The run was stopped")]),
        ("1 / 0", [(2, "This line raised Zero"), (3, "The error was not caught")]),
    ],
)
def test_a_handler_that_did_not_act_is_not_blamed(python, solution_files, line, ending):
    program = f"try:\n    {line}\nexcept ValueError:\n    pass"
    moments = recorded(python, solution_files, program, endless=True)[-len(ending) :]
    for moment, (number, words) in zip(moments, ending, strict=True):
        assert (moment["place"]["line"], moment["said"][: len(words)]) == (number, words)


def test_one_of_the_students_own_tests_is_recorded(python, solution_files):
    tests = """
        class TestMine:
            def test_one(self): one = 1
            def test_two(self):
                two = 2
                assert two == 3
    """
    files = written(solution_files, "test_mine.py", tests)
    request = {"path": "solitaire/test_mine.py", "seed": 1}
    for test, line in zip(python("run_tests", files, **request)["value"], (3, 4), strict=True):
        asked = {"call": "run_tests", "request": request, "finished": [], "endless": False}
        moments = moments_of(python("record", files, **asked, test=test["name"])["value"])
        assert moments[0]["place"]["line"] == line


def test_the_call_that_stopped_a_watched_game_is_recorded(python, solution_files):
    files = replaced(solution_files, "solitaire.py", "deck.add(card)", "deck.add(crad)")
    request = {"level": "B", "choice": "rule-4", "seed": 1}
    asked = {"call": "watch", "request": request, "finished": [], "endless": False}
    moments = moments_of(python("record", files, **asked)["value"])
    assert moments[0]["said"] == "play_turn begins."
    assert "raised NameError" in moments[-1]["said"]
