"""Scripts written for an earlier release still run.

released/names-*.txt list each release's functions, classes and methods. In their arguments, "="
follows one that has a default, and "*" comes before one that must be named.
"""

import inspect
import pkgutil
import subprocess
import sys
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import pytest

from cardlab.classroom.matching import match
from cardlab.classroom.model import Person, Student
from cardlab.classroom.sheet import read_sheet
from cardlab.run.bench import Bench, Swap
from cardlab.run.channel import Trouble
from cardlab.run.compiler import Compiler
from cardlab.run.explain import explain, misspelt_methods, newer_python
from cardlab.run.launcher import Launcher
from cardlab.run.marking import Marking
from cardlab.run.sandbox import Program, Runaways, Sandbox, Step
from cardlab.run.suites import Suites
from cardlab.stage.model import Work

RELEASED = Path(__file__).with_name("released")


def takes(function, /, *args, **named):
    """Whether the call would fit, under the argument names of today or of the release."""
    ways_in = [function.__init__, function.__new__] if inspect.isclass(function) else [function]
    new_names = {old: new for way in ways_in for old, new in getattr(way, "renames", {}).items()}
    try:
        inspect.signature(function).bind(*args, **{new_names.get(n, n): None for n in named})
    except TypeError:
        return False
    return True


def fits(line):
    name, bracket, rest = line.partition("(")
    try:
        found = pkgutil.resolve_name(f"cardlab.{name}")
    except (ImportError, AttributeError):
        return False
    arguments = [each for each in rest.removesuffix(")").split(", ") if each and "..." not in each]
    needed = {each.strip("*") for each in arguments if not each.endswith("=")}
    in_order = [each.strip("=") for each in arguments if not each.startswith("*")]
    named = {each.strip("*=") for each in arguments}
    return not bracket or (
        takes(found, **dict.fromkeys(needed))
        and all(
            takes(found, *in_order[:n], **dict.fromkeys(named - set(in_order[:n])))
            for n in range(len(in_order) + 1)
        )
    )


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_every_name_takes_the_arguments_that_it_took(release):
    names = (RELEASED / f"names-{release}.txt").read_text().splitlines()
    assert len(names) > 300
    broken = [line for line in names if not fits(line)]
    assert not broken, "\n".join(broken)


def test_import_star_gives_old_names_too():
    found = {}
    exec("from cardlab.run.driver import *\nfrom cardlab.stage.readme import *", found)
    assert {"Failure", "Student", "show", "Author"} <= found.keys()


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(ImportError):
        exec("from cardlab.run.driver import nonsense")
    with pytest.raises(ImportError):
        exec("import cardlab.run.nonsense")


def test_a_script_can_load_a_program_as_the_child_did(tmp_path):
    script = """
import sys
from cardlab.run.child import chance, compiling, console, leftovers, loader, plain, stand_ins, watch
screen = console.Console(stop=print)
kit = {"given.py": compiling.packed("given.py", "TWO = 2")}
sources = {"sums.py": "from given import TWO\\nhalf = 1 / 0\\ndef double(): print(TWO * int(input()))"}
start = dict(scratch=".", sources=sources, helpers={}, aliases={}, skipped=[], kit=kit, variants=[], provided=[])
files = loader.Loader(start, screen, watch.Watch(print, 2, []), leftovers.Leftovers())
stand_ins.install(), chance.install(), chance.seed(1), chance.let_a_second_pass()
files.forget(variant=None)
import sums
screen.begin(["21"])
sums.double()
try:
    sums.half
except AttributeError as error:
    cause = plain.error(files.root_cause(error), files.files)
open("seen", "w").write(repr([screen.report(), cause["type"], cause["frames"], plain.value((1,), None)]))
"""  # noqa: E501
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    seen = [{"screens": ["\n", "42\n"]}, "ZeroDivisionError", [("sums.py", 2, "<module>")], [1]]
    assert (tmp_path / "seen").read_text() == repr(seen)


@pytest.fixture
def launcher():
    with closing(Launcher(None)) as launcher:
        yield launcher


def test_a_script_can_ask_a_sandbox(launcher):
    program = Program({"sums.py": "def double(n): return 2 * n"})
    with closing(Sandbox(launcher, program=program, runaways=Runaways())) as sandbox:
        sandbox.begin("sums.py", seed=0)
        assert sandbox.ask(Step("run", "import sums\nsums.double(21)")).value == 42
        assert sandbox.program is program


def test_a_script_can_mark_one_level(kit, launcher):
    assignment, (level,) = kit.assignments["solitaire"], kit.choose(["C"])
    sources = {**assignment.solution, "deck.py": assignment.starter["deck.py"]}
    bench = Bench(launcher, Compiler(launcher), assignment, Work(sources), 0)
    with closing(Suites(kit)) as suites, closing(bench):
        marking = Marking(suites, bench=bench, levels=[level], seed=0)
        found = {(test.file, marking.outcome(level, test).status) for test in level.criteria}
        assert bench.sandbox(Swap()).program.sources == sources
    assert found == {("card.py", "passed"), ("deck.py", "not_started")}


def test_a_script_can_explain_trouble():
    sources = {"box.py": "class Box:\n    def __int__(self):\n        raise NotImplementedError\n"}
    starter = {"box.py": sources["box.py"].replace("__int__", "__init__")}
    stub = Trouble("exception", (("box.py", 3, "__init__"),), bases=("NotImplementedError",))
    outcome = explain(stub, starter, starter)
    assert (outcome.status, outcome.place.line) == ("not_started", 3)
    assert misspelt_methods(sources, starter) == "You have __int__, the handout asks for __init__."
    unreadable = Trouble("exception", (("box.py", 1, "<module>"),), bases=("SyntaxError",))
    assert newer_python(unreadable, {"box.py": "type Size = int"}, "3.11.7").code == "newer-python"


def test_a_script_can_match_a_gradebook(tmp_path):
    (tmp_path / "book.csv").write_text("Name,Student ID\nSample One,s1\nSample Two,s2\n")
    student = Student("one", Person("folder", "s1", "Sample One", "s1"), ())
    matches = match(sheet=read_sheet(tmp_path / "book.csv", ("name",)), students=[student])
    row, who = matches.rows["one"]
    assert (row.line, who, matches.absent) == (2, "Sample One (s1)", ["Sample Two (s2)"])


def test_a_script_can_read_sheets_and_fill_a_gradebook(tmp_path, kit):
    from cardlab.classroom.adjustments import read_adjustments
    from cardlab.classroom.directory import Directory
    from cardlab.classroom.gradebook import Gradebook, fill, read_gradebook
    from cardlab.classroom.lateness import read_extensions

    path, students = tmp_path / "a.csv", [Student("one", Person("folder", "s1"), (), older=())]
    path.write_text("student,level,points,reason,due\ns1,C,5,Shown,2026-03-09\n")
    assert read_adjustments(path, students, kit)["one"]["C"] == [{"points": 5, "reason": "Shown"}]
    assert read_extensions(path, Directory(students), ())[""]["one"].day == 9
    path.write_text("Student ID,Grade\ns1,\n")
    book = read_gradebook(path, students, None, Decimal(20))
    rebuilt = Gradebook(book.sheet, book.column, book.points, book.matches)
    assert fill(rebuilt, {"one": Decimal("0.5")}, "").data.split()[-1] == b"s1,10"
