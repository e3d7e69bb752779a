"""Code that runs away costs only the tests that reach it, and the message says what and where."""

import ast

import pytest
from drafted import in_greet
from edits import (
    FULL,
    appended,
    failed,
    flags,
    in_display,
    marks,
    prepended,
    replaced,
    results,
    written,
)

from cardlab.grading import Grader
from cardlab.sandbox import sandbox
from cardlab.settings import Settings

# code, words of the message, the line that is named
RUNAWAYS = {
    "loop": ("while True:\n    len(self)", "time ran out", "while True:"),
    "loop that catches everything": (
        "while True:\n    try:\n        len(self)\n    except BaseException:\n        pass",
        "time ran out",
        "while True:",
    ),
    "loop that sleeps": ("import time\nwhile True:\n    time.sleep(5)", "time ran", "while True:"),
    "one endless operation": ("nine = 9\nnine**9**9", "time ran out", "nine**9**9"),
    "recursion": ("self.display()", "calling itself", "self.display()"),
    "input": ("input('Enter')", "input()", "input('Enter')"),
    "input for ever": (
        "while True:\n    try:\n        input()\n    except:\n        pass",
        "input()",
        "input()",
    ),
    "stdin": ("import sys\nsys.stdin.readline()", "input()", "sys.stdin.readline()"),
    "flood": ("while True:\n    print('x' * 9999)", "millions of characters", "while True:"),
    "memory": ("a = []\nwhile True:\n    a.append(bytes(10**8))", "memory", "while True:"),
    "sys.exit": ("import sys\nsys.exit(0)", "ended the whole program", "sys.exit(0)"),
    "exit": ("exit()", "ended the whole program", "exit()"),
    "os._exit": ("import os\nos._exit(0)", "ended the whole program", "os._exit(0)"),
    "interrupt": ("raise KeyboardInterrupt", "KeyboardInterrupt", "raise KeyboardInterrupt"),
    "crash": ("import ctypes\nctypes.string_at(0)", "crashed Python", "ctypes.string_at(0)"),
    "outside package": ("import jinja2", "neither in the standard library", "import jinja2"),
    "the grader's package": ("import cardlab", "neither in the standard", "import cardlab"),
}


@pytest.fixture(
    scope="module", params=["", "fork,landlock,seccomp,user"], ids=["linux", "portable"]
)
def either_grader(request, kit):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARDLAB_DISABLE", request.param)
        with Grader(kit, Settings()) as grader:
            patch.undo()
            yield grader


@pytest.mark.parametrize(("code", "words", "line"), RUNAWAYS.values(), ids=RUNAWAYS)
@pytest.mark.usefixtures("impatient")
def test_runaway_costs_one_test(grade_files, solution_files, either_grader, code, words, line):
    score = grade_files(in_display(solution_files, code), "C", grader=either_grader)
    test = results(score, "C")["display"]
    assert failed(score, "C") == {"display"}
    assert words in test["message"]
    assert test["location"]["text"] == line
    assert f"line {test['location']['line']} of deck.py" in test["message"]
    assert not flags(score)


@pytest.mark.parametrize(("code", "words", "line"), RUNAWAYS.values(), ids=RUNAWAYS)
@pytest.mark.usefixtures("impatient")
def test_runaway_costs_one_ordinary_test(grade_drafted, code, words, line):
    def adapted(text):
        return text.replace("self.display()", "greet(name)").replace("self", "name")

    score = grade_drafted(in_greet(adapted(code)), strict=True)
    test = results(score, "ages")["greet"]
    assert failed(score, "ages") == {"greet"}
    assert words in test["message"]
    assert test["location"]["text"] == adapted(line)
    assert not flags(score)


def test_a_memory_hog_leaves_the_next_test_its_memory(grade_files, solution_files):
    hog = "kept = []\n        while not self.deck:\n            kept.append([0] * 1000)\n        "
    add = "self.deck.append(card)"
    files = in_display(replaced(solution_files, "deck.py", add, hog + add), "bytes(10**8)")
    assert failed(grade_files(files, "C"), "C") == {"add_a_twin"}


def test_solutions_get_full_marks_either_way(grade_files, solution_files, either_grader):
    assert marks(grade_files(solution_files, grader=either_grader)) == FULL


def test_an_exit_that_cannot_be_caught(grade_files, solution_files):
    score = grade_files(in_display(solution_files, "import posix\nposix._exit(0)"), "C")
    assert failed(score, "C") == {"display"}
    assert "ended the whole program" in results(score, "C")["display"]["message"]


HARMLESS = {
    "thread": "import threading\nthreading.Thread(target=threading.Event().wait).start()",
    "spinning thread": (
        "import threading\nthreading.Thread(target=lambda: [0 for _ in iter(int, 1) if 0]).start()"
    ),
    "raw output": "import os\nos.write(1, b'x' * 10**6)\nos.write(2, b'{}')",
}


@pytest.mark.parametrize("code", HARMLESS.values(), ids=HARMLESS)
def test_harmless_code_costs_nothing(grade_files, solution_files, code):
    assert marks(grade_files(in_display(solution_files, code), "C")) == {"C": 100}


def test_a_crash_at_the_top_level_keeps_the_definitions(grade_files, solution_files):
    files = prepended(solution_files, "acey_deck.py", "import ctypes\nctypes.string_at(0)\n")
    assert marks(grade_files(files, "acey")) == {"acey": 100}


@pytest.mark.parametrize(("seconds", "lost"), [(1.1, set()), (1.8, {"display"})])
def test_a_result_near_the_time_limit_is_flagged(grade_files, solution_files, seconds, lost):
    busy = f"import time\nend = time.process_time() + {seconds}\nwhile time.process_time() < end: 0"
    score = grade_files(in_display(solution_files, busy), "C")
    assert (failed(score, "C"), flags(score)) == (lost, {"near-time-limit"})


def test_many_files_of_theirs_are_not_taken_for_output(grade_files, solution_files):
    pause = "import threading\nthreading.Event().wait(0.3)\nopen('log.txt', 'w').close()"
    notes = {f"solitaire/note{n}.txt": b"x" for n in range(1995)}
    assert marks(grade_files(in_display(solution_files, pause) | notes, "C")) == {"C": 100}


def test_a_package_that_is_used_is_named_as_the_cause(grade_files, solution_files):
    files = prepended(in_display(solution_files, "np.array([])"), "deck.py", "import numpy as np\n")
    score = grade_files(files, "C")
    assert failed(score, "C") == {"display"}
    assert "numpy, imported at line 1 of deck.py" in results(score, "C")["display"]["message"]


def test_waiting_for_ever_is_flagged(grade_files, solution_files):
    score = grade_files(
        in_display(solution_files, "import threading\nthreading.Event().wait()"), "C"
    )
    assert failed(score, "C") == {"display"}
    assert results(score, "C")["display"]["location"]["text"] == "threading.Event().wait()"
    assert flags(score) == {"wall-clock"}


def test_the_wall_clock_ends_code_that_switched_off_its_limits(
    grade_files, solution_files, monkeypatch
):
    monkeypatch.setattr(sandbox, "WALL_SECONDS", 3)
    code = """
        import ctypes, signal
        signal.setitimer(signal.ITIMER_PROF, 0)
        ctypes.PyDLL(None).sleep(1000)
    """
    score = grade_files(in_display(solution_files, code), "C")
    assert failed(score, "C") == {"display"}
    assert flags(score) == {"wall-clock"}


@pytest.mark.usefixtures("impatient")
def test_a_function_that_loops_on_one_input_still_earns_the_rest(grade_files, solution_files):
    loop = "while not self.deck:\n            pass\n        self.deck.append(card)"
    score = grade_files(replaced(solution_files, "deck.py", "self.deck.append(card)", loop), "C")
    assert failed(score, "C") == {"add_a_twin"}


@pytest.mark.usefixtures("impatient")
def test_everything_loops(grade_files, solution_files, monkeypatch):
    limits = sandbox.Runaways.limits  # Nothing here ends, so a quarter of the time tells as much.
    monkeypatch.setattr(sandbox.Runaways, "limits", lambda *args: [s / 4 for s in limits(*args)])
    files = dict(solution_files)
    for path, data in solution_files.items():
        if path.endswith(".py") and not path.endswith(("suit.py", "rank.py")):
            tree = ast.parse(data)
            for node in ast.walk(tree):
                if isinstance(node, ast.FunctionDef):
                    node.body = ast.parse("while True: pass").body
            files[path] = ast.unparse(tree).encode()
    score = grade_files(files)
    assert marks(score) == {"C": 0, "B": 0, "A": 0, "acey": 0}
    assert not flags(score)


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("deck.py", FULL | {"C": 24}),
        ("solitaire.py", FULL | {"B": 0, "A": 92}),
        ("sorted_card_deck.py", FULL | {"A": 60}),
        ("test_sorted_card_deck.py", FULL | {"A": 68}),
        ("acey_deucey.py", FULL | {"acey": 38}),
    ],
)
def test_unmended_a_syntax_error_costs_only_its_file(grade_files, solution_files, file, expected):
    score = grade_files(appended(solution_files, file, "def broken(:\n"), strict=True)
    assert marks(score) == expected
    level = next(level for level in score["levels"].values() if level["fix_first"])
    first = next(test for test in level["tests"] if test["id"] == level["fix_first"])
    assert "Python cannot read your code" in first["message"]
    assert (first["location"]["file"], first["location"]["text"]) == (file, "def broken(:")
    assert not flags(score)


def test_an_annotation_may_name_its_own_class(grade_files, solution_files):
    files = replaced(solution_files, "card.py", "__eq__(self, other)", "__eq__(self, other: Card)")
    assert marks(grade_files(files, "C")) == {"C": 100}


@pytest.mark.parametrize(
    "trace",
    [
        "import builtins\nseen = hasattr(builtins, 'mark')\nbuiltins.mark = 1",
        "import string\nseen = hasattr(string, 'mark')\nstring.mark = 1",
        "import os\nseen = os.path.exists('mark')\nopen('mark', 'w').close()",
        "import os\nseen = 'MARK' in os.environ\nos.environ['MARK'] = '1'",
        "from acey_card import Card\nseen = hasattr(Card, 'mark')\nCard.mark = 1",
    ],
    ids=["builtins", "library", "file", "environment", "class"],
)
def test_no_state_passes_between_tests(grade_files, solution_files, trace):
    files = appended(solution_files, "acey_deck.py", f"{trace}\nif seen:\n    del Deck\n")
    assert marks(grade_files(files, "acey")) == {"acey": 100}


@pytest.mark.parametrize("owner", ["Suit", "Suit.CLUBS"])
def test_a_change_to_a_provided_enum_does_not_last(grade_files, solution_files, owner):
    trace = f"if hasattr({owner}, 'mark'):\n    del Deck\n{owner}.mark = 1\n"
    assert marks(grade_files(appended(solution_files, "deck.py", trace), "C")) == {"C": 100}


def test_a_module_of_theirs_does_not_displace_the_library(grade_files, solution_files):
    files = written(solution_files, "random.py", "def shuffle(cards): pass\ndef pick(): return 1")
    assert marks(grade_files(in_display(files, "random.pick()"), "C")) == {"C": 100}


def test_relative_imports_reach_the_top(grade_files, solution_files):
    files = written(
        solution_files, "helpers/colours.py", "from ..suit import Suit\nRED = Suit.HEARTS"
    )
    files = in_display(files, "from helpers.colours import RED\nfrom . import card")
    assert marks(grade_files(files, "C")) == {"C": 100}


def test_any_source_of_chance_gives_the_same_report_again(grade_files, solution_files):
    code = """
        import os, secrets, time
        random.seed()
        raise ValueError([random.random(), random.Random().random(), secrets.token_hex(),
                          os.urandom(4), time.time(), hash("text")])
    """
    files = in_display(solution_files, code)
    first, second = grade_files(files, "C"), grade_files(files, "C")
    assert "ValueError" in results(first, "C")["display"]["message"]
    assert first == second
