"""Scripts written for release 0.1 still run.

released/names.txt lists its public functions, classes and methods. In their arguments, "=" follows
one that has a default, and "*" comes before one that must be named.
"""

import inspect
import pkgutil
from contextlib import closing
from pathlib import Path

import pytest

from cardlab.classroom.matching import match
from cardlab.people.model import Person, Student
from cardlab.run.bench import Bench, Swap
from cardlab.run.channel import Trouble
from cardlab.run.compiler import Compiler
from cardlab.run.explain import explain, misspelt_methods, newer_python
from cardlab.run.launcher import Launcher
from cardlab.run.marking import Marking
from cardlab.run.sandbox import Program, Runaways, Sandbox, Step
from cardlab.run.suites import Suites
from cardlab.sheets.table import read_sheet
from cardlab.stage.model import Work

NAMES = Path(__file__).with_name("released").joinpath("names.txt").read_text().splitlines()


def takes(function, /, *args, **named):
    """Whether the call would fit, under the argument names of today or of the release."""
    new_names = getattr(function.__init__ if inspect.isclass(function) else function, "renames", {})
    try:
        inspect.signature(function).bind(*args, **{new_names.get(n, n): None for n in named})
    except TypeError:
        return False
    return True


def fits(line):
    name, bracket, rest = line.partition("(")
    found = pkgutil.resolve_name(f"cardlab.{name}")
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


def test_every_name_takes_the_arguments_that_it_took():
    assert len(NAMES) > 300
    assert [line for line in NAMES if not fits(line)] == []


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
