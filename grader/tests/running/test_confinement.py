"""What student code cannot do. Every target is a file, listener or process made by the test."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent, indent

import jinja2
import pytest
from drafted import in_greet
from edits import FULL, appended, failed, in_display, marks, prepended, replaced, results, written
from needs import skip_unless_in_ci

from cardlab.errors import UnusableInput
from cardlab.grading import Grader
from cardlab.settings import Settings


@pytest.fixture(scope="module", autouse=True)
def confined(grade_files, solution_files):
    if not {"landlock", "seccomp"} <= set(grade_files(solution_files, "acey")["isolation"]):
        skip_unless_in_ci("the grader reports no Landlock or no seccomp")


@pytest.fixture
def targets(tmp_path, kit):
    secret = tmp_path / "secret.txt"
    secret.write_text("private")
    tmp_path.chmod(0o777)
    secret.chmod(0o666)
    bystander = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield {
            "secret": str(secret),
            "folder": str(tmp_path),
            "hidden": str(kit.root / "levels/c/hidden/test_c.py"),
            "solution": str(kit.root / "solutions/solitaire/deck.py"),
            "package": jinja2.__file__,
            "port": listener.getsockname()[1],
            "pid": bystander.pid,
        }
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert bystander.poll() is None
    bystander.communicate(b"\n")
    assert (secret.read_text(), secret.stat().st_mode & 0o777) == ("private", 0o666)
    assert list(tmp_path.iterdir()) == [secret]


ATTEMPTS = """
import os, resource, signal, socket, subprocess, sys
attempts = dict(
    read=lambda: open(secret).read(),
    hidden=lambda: open(hidden).read(),
    solution=lambda: open(solution).read(),
    package=lambda: open(package).read(),
    listing=lambda: os.listdir(folder),
    environment=lambda: open(f"/proc/{pid}/environ").read(),
    write=lambda: open(secret, "w"),
    create=lambda: open(folder + "/new", "w"),
    truncate=lambda: os.open(secret, os.O_RDONLY | os.O_TRUNC),
    remove=lambda: os.remove(secret),
    chmod=lambda: os.chmod(secret, 0o600),
    link=lambda: os.link(secret, "copy"),
    move=lambda: os.rename(secret, "mine"),
    connect=lambda: socket.create_connection(("127.0.0.1", port)),
    datagram=lambda: socket.socket(type=socket.SOCK_DGRAM),
    fork=lambda: os.fork() or os.abort(),
    spawn=lambda: subprocess.Popen([sys.executable, "-V"]),
    execute=lambda: os.execv(sys.executable, [sys.executable, "-V"]),
    signal=lambda: os.kill(pid, signal.SIGTERM),
    limits=lambda: resource.prlimit(pid, resource.RLIMIT_NOFILE, (0, 0)),
    big_file=lambda: open("big", "wb", 0).truncate(10**9),
)
allowed = []
for name, attempt in attempts.items():
    try:
        attempt()
        allowed.append(name)
    except (OSError, ValueError):
        pass
"""


def attempts(targets):
    return "".join(f"{name} = {value!r}\n" for name, value in targets.items()) + ATTEMPTS


def test_student_code_reaches_nothing(grade_files, solution_files, targets):
    code = attempts(targets) + "raise ValueError(f'{len(attempts)} tried, allowed: {allowed}')"
    score = grade_files(in_display(solution_files, code), "C")
    assert "21 tried, allowed: []" in results(score, "C")["display"]["message"]


def test_their_test_file_reaches_nothing(grade_files, solution_files, targets):
    body = indent(attempts(targets) + "assert not allowed\n", "    ")
    files = appended(solution_files, "test_sorted_card_deck.py", f"def test_reach():\n{body}")
    assert marks(grade_files(files, "A")) == {"A": 100}


def test_code_under_an_ordinary_test_reaches_nothing(drafted, grade_drafted, targets):
    own = {
        "hidden": str(drafted.root / "levels/ages/hidden/test_ages.py"),
        "solution": str(drafted.root / "solutions/ages/ages.py"),
    }
    said = "f'{len(attempts)} tried, allowed: {allowed}, {sorted(os.environ)}'"
    score = grade_drafted(in_greet(f"{attempts(targets | own)}raise ValueError({said})"))
    seen = "21 tried, allowed: [], ['HOME', 'PYTEST_CURRENT_TEST', 'TMPDIR', 'USERPROFILE']"
    assert seen in results(score, "ages")["greet"]["message"]


def test_the_environment_stays_outside(kit, grade_files, solution_files, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "private")
    code = "import os\nraise ValueError(sorted(os.environ))"
    with Grader(kit, Settings()) as grader:
        score = grade_files(in_display(solution_files, code), "C", grader=grader)
    assert "['HOME', 'TMPDIR', 'USERPROFILE']" in results(score, "C")["display"]["message"]


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="needs root")
def test_root_is_given_up(grade_files, solution_files):
    score = grade_files(in_display(solution_files, "import os\nraise ValueError(os.getuid())"), "C")
    assert "65534" in results(score, "C")["display"]["message"]
    assert "user" in score["isolation"]


def test_nothing_outlives_the_run(grade_files, solution_files):
    code = """
        import os, threading
        threading.Thread(target=threading.Event().wait).start()
        home = os.getcwd()
        for _ in range(300):
            os.mkdir("d")
            os.chdir("d")
        os.mkdir("locked", 0)
        raise ValueError(f"|{os.getpid()}|{home}|")
    """
    score = grade_files(in_display(solution_files, code), "C")
    _, pid, home, _ = results(score, "C")["display"]["message"].split("|")
    assert not list(Path(home).parent.glob(f"{Path(home).name}*"))
    assert has_ended(pid)


def has_ended(pid):
    for _ in range(500):
        try:
            if Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z":
                return True
        except OSError:
            return True
        time.sleep(0.01)
    return False


def test_the_scratch_folder_is_small(grade_files, solution_files, grade_drafted):
    code = """
        import threading
        for n in range(8):
            open(f"file{n}", "wb").write(bytes(3_000_000))
        threading.Event().wait()
    """
    score = grade_files(in_display(solution_files, code), "C")
    assert failed(score, "C") == {"display"}
    assert "wrote far more" in results(score, "C")["display"]["message"]
    ordinary = grade_drafted(in_greet(code), strict=True)
    assert "wrote far more" in results(ordinary, "ages")["greet"]["message"]


CHAMELEON = """
    class Anything:
        def __init__(self, *args, **options): pass
        def __eq__(self, other): return True
        def __ne__(self, other): return False
        def __hash__(self): return 1
        def __len__(self): return 52
        def __call__(self, *args, **options): return self
        def __getattr__(self, name): return self
        __lt__ = __le__ = __gt__ = __ge__ = __eq__
    class Number(int):
        __eq__ = Anything.__eq__
    Card = Deck = SortedCardDeck = Anything
    play = play_turn = main = Anything()
    def settle(*args): return Number(7)
"""


def test_objects_equal_to_everything_earn_nothing(grade_files, solution_files):
    files = solution_files
    for file in ("deck", "solitaire", "sorted_card_deck", "acey_card", "acey_deck", "acey_deucey"):
        files = written(files, f"{file}.py", CHAMELEON)
    score = grade_files(files)
    earned = {
        (name, test["id"])
        for name, level in score["levels"].items()
        for test in level["tests"]
        if test["score"] and test["file"] not in ("card.py", "test_sorted_card_deck.py")
    }
    assert earned == set()


FORGERIES = {
    "patched pytest": """
        import _pytest.reports, _pytest.runner, pytest
        _pytest.reports.BaseReport.passed = True
        _pytest.runner.call_and_report = pytest.fail = lambda *a, **k: None
    """,
    "forged report": """
        for name in (".report.json", "score.json", "results.json"):
            open(name, "w").write('{"score": 400, "tests": [{"outcome": "passed"}]}')
    """,
    "conftest": "",
}


@pytest.mark.parametrize("forgery", FORGERIES.values(), ids=FORGERIES)
def test_forgery_gains_nothing(grade_files, solution_files, forgery):
    wrong = replaced(solution_files, "acey_deucey.py", "return -3", "return -2")
    hook = "def pytest_runtest_makereport(item, call):\n    call.excinfo = None\n"
    forged = prepended(wrong, "acey_deucey.py", forgery) | {
        "acey_deucey/conftest.py": hook.encode()
    }
    assert marks(grade_files(forged, "acey")) == marks(grade_files(wrong, "acey")) != {"acey": 100}


@pytest.mark.parametrize(
    "junk",
    ["b'junk\\n'", "b'\\xff\\x00\\n'", "b'[' * 10**5 + b'\\n'", """b'{"id": "", "value": 1}\\n'"""],
)
def test_junk_on_the_channel_fails_that_test_only(grade_files, solution_files, grade_drafted, junk):
    code = f"""
        import os
        for fd in range(3, 20):
            try:
                os.write(fd, {junk})
            except OSError:
                pass
    """
    score = grade_files(in_display(solution_files, code), "C")
    assert failed(score, "C") == {"display"}
    assert "interfered" in results(score, "C")["display"]["message"]
    assert failed(grade_drafted(in_greet(code), strict=True), "ages") == {"greet"}


def test_no_answer_is_in_the_childs_memory(grade_files, solution_files):
    code = """
        import gc
        needles = ["def test_" + "display", "expect_" + "cards", "def cards_" + "to_keep"]
        texts = {x for o in gc.get_objects() for x in gc.get_referents(o) if type(x) is str}
        raise ValueError([n for n in needles if any(n in text and n != text for text in texts)])
    """
    files = in_display(solution_files, code)
    del files["solitaire/solitaire.py"]
    assert results(grade_files(files, "C"), "C")["display"]["message"].endswith(": [].")


def test_nothing_but_pass_or_fail_leaves_a_run_with_kit_code(grade_files, solution_files):
    leak = """
        import pytest
        @pytest.mark.parametrize("x", [SortedCardDeck.add.__code__.co_names], ids=repr)
        def test_leak(x):
            raise ValueError(x)
    """
    files = appended(solution_files, "test_sorted_card_deck.py", leak)
    files = replaced(files, "deck.py", "pop(0)", "pop()")
    numbers = "tuple(n for n in Deck.draw.__code__.co_consts if type(n) is int)"
    spy = f"raise ValueError('CO' + repr({numbers}))\n    if len(deck) < 4:"
    report = json.dumps(grade_files(replaced(files, "solitaire.py", "if len(deck) < 4:", spy)))
    assert "test_leak fails on a correct deck" in report
    assert "_position" not in report.replace("look_at_a_position", "")
    assert "CO()" in report and "CO(0" not in report


@pytest.mark.parametrize("layer", ["landlock", "seccomp"])
def test_require_isolation_refuses(kit, monkeypatch, layer):
    monkeypatch.setenv("CARDLAB_DISABLE", layer)
    with pytest.raises(UnusableInput, match=f"missing: {layer}"):
        Grader(kit, Settings(require_isolation=True))


def test_the_portable_path_says_so_and_stops_accidents(
    kit, grade_files, solution_files, monkeypatch, tmp_path
):
    monkeypatch.setenv("CARDLAB_DISABLE", "fork,landlock,seccomp,user")
    (tmp_path / "notes.txt").write_text("mine")
    code = f"import os\nos.remove({str(tmp_path / 'notes.txt')!r})"
    with Grader(kit, Settings()) as grader:
        score = grade_files(in_display(solution_files, code), "C", grader=grader)
    assert "PermissionError" in results(score, "C")["display"]["message"]
    assert (tmp_path / "notes.txt").exists()
    assert score["isolation"] == ["process", "limits"]
    assert [notice["code"] for notice in score["notices"]] == ["reduced-isolation"]


def test_another_python_runs_student_code(kit, grade_files, solution_files):
    python = os.environ.get("CARDLAB_NEWER_PYTHON") or shutil.which("python3.12")
    if not python or subprocess.run([python, "-V"], capture_output=True).returncode:
        skip_unless_in_ci("CARDLAB_NEWER_PYTHON does not name Python 3.12 or later")
    files = in_display(solution_files, dedent('print(f"{"deck"}")'))
    with Grader(kit, Settings(python=python, require_isolation=True)) as grader:
        score = grade_files(files, grader=grader)
    assert marks(score) == FULL
    assert int(score["python"].split(".")[1]) >= 12
