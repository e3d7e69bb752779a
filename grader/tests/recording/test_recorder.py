import random
import sys
from pathlib import Path

import pytest
from recorded import recorded

from cardlab.runtime.program import GuardedProgram, Program, StrictProgram
from cardlab.runtime.recording.recorder import Recorder
from cardlab.runtime.recording.wording import text_of


def changes(record):
    return [
        (step.line, name, text_of(record.values, step.variables[name]))
        for step in record.steps
        for name in step.changed
    ]


def conditions(record):
    return [(step.line, step.condition) for step in record.steps if step.condition is not None]


def test_lines_changes_conditions_and_the_result():
    record, *_ = recorded(
        """
        def evens(numbers):
            found = []
            for n in numbers:
                if (n % 2
                        == 0):
                    found.append(n)
            return found
        """,
        "evens((1, 2))",
    )
    assert [step.line for step in record.steps] == [1, 2, 3, 4, 3, 4, 6, 3, 7, 7]
    assert conditions(record) == [(3, True), (4, False), (3, True), (4, True), (3, False)]
    assert changes(record) == [
        (1, "numbers", "(1, 2)"),
        (2, "found", "[]"),
        (3, "n", "1"),
        (3, "n", "2"),
        (6, "found", "[2]"),
    ]
    assert text_of(record.values, record.steps[-1].result) == "[2]" and not record.cut


@pytest.mark.parametrize(("n", "ways"), [(1, [(2, True)]), (2, [(2, False)])])
def test_a_condition_on_one_line_is_told_only_where_that_is_certain(n, ways):
    source = "def f(n):\n    if n == 1: return 5\n    if n: n = 0\n    return n"
    assert conditions(recorded(source, f"f({n})")[0]) == ways


def test_two_names_for_one_list_share_an_identity():
    record, *_ = recorded("def f(a):\n    b = a\n    c = a[:]\n    b.append(1)", "f([])")
    last = record.steps[-2]
    a, b, c = (record.values[last.variables[name]].identity for name in "abc")
    assert a == b != c and last.changed == ("a", "b")


def test_what_was_printed_and_asked():
    source = "def f():\n    print('Hello')\n    return input('Name? ')"
    record, *_ = recorded(source, "f()", ["Sam"])
    told = [(step.line, step.printed, step.asked) for step in record.steps if step.printed]
    assert told == [(2, "Hello\n", ()), (3, "Name? \n", (("Name?", "Sam"),))]


def test_an_error_that_passes_through_a_handler_is_not_a_return():
    record, *_ = recorded(
        """
        def f():
            try:
                [][0]
            except ValueError:
                pass
        def g():
            try:
                f()
            except IndexError:
                return None
        """,
        "g()",
    )
    ends = [(step.kind, step.error) for step in record.steps if step.kind in ("return", "raise")]
    assert ends == [("raise", "IndexError: list index out of range"), ("return", "")]


def test_showing_a_value_runs_none_of_the_students_code():
    methods = ["repr", "str", "eq", "hash", "len", "iter", "bool", "getattribute", "getitem"]
    traps = "".join(f"    def __{name}__(self, *a): sprung.append(1)\n" for name in methods)
    source = (
        f"import enum\nsprung = []\nclass Box:\n{traps}class Row(list):\n{traps}"
        f"class Slim:\n    __slots__ = ('x', 'y')\n{traps}class Word(str):\n{traps}"
        "class Side(enum.Enum):\n    UP = 1\n    def __str__(self): sprung.append(1)\n"
        "def f(*things):\n    return things"
    )
    line = "s = Slim(); s.x = 1; sprung.clear()\nf(Box(), Row([1]), s, Word('w'), Side.UP)"
    record, _, trouble = recorded(source, f"{line}\nassert not sprung")
    shown = text_of(record.values, record.steps[-1].result)
    assert (trouble, shown) == (None, "(Box(), Row([1]), Slim(x=1), 'w', Side.UP)")


def test_only_the_students_code_and_classes_are_recorded():
    record, *_ = recorded(
        "import tool\nstray = tool.twice(1)\ndef f(thing):\n    return tool.twice(thing.go())",
        "class StandIn:\n def go(self):\n  self.answer = 'secret'\n  return 2\nf(StandIn())",
        given={"tool.py": "def twice(n):\n    hidden = 'secret'\n    return 2 * n"},
    )
    assert [call.function for call in record.calls] == ["f"]
    assert "secret" not in repr(record)


def test_the_kits_pictures_name_an_object():
    source = "class Die:\n def __init__(self, c, p):\n  self.colour, self._pips = c, p"
    for pips, name in [("3", "red 3"), ("9", "Die(colour='red', _pips='9')")]:
        record, *_ = recorded(source, f"Die('red', '{pips}')")
        assert changes(record)[-1][2] == name


COUNT = "def one():\n return 1\ndef f(n):\n t = 0\n while t < n:\n  t += one()\n return t"


def test_a_long_loop_is_skipped_and_what_follows_it_is_recorded():
    record, *_ = recorded(COUNT, "f(5000)", limit=50)
    ending = record.steps[-3]
    assert len(record.steps) < 60 and not record.cut
    assert (ending.line, ending.condition) == (5, False) and ending.skipped > 9000
    assert changes(record)[-1] == (5, "t", "5000")


@pytest.mark.parametrize("loop", ["while True:\n  n += 1", "while True: n += 1"])
def test_a_run_that_is_known_to_be_endless_is_stopped(loop):
    record, _, trouble = recorded(f"def f(n):\n {loop}", "f(0)", endless=True)
    assert record.cut and (trouble.kind, trouble.frames) == ("cpu", ())


def test_deep_calls_and_large_values_are_bounded():
    record, _, trouble = recorded("def f(a):\n f(a)", "a = ['x' * 999] * 999; a[0] = a; f(a)")
    assert record.cut and trouble.type == "RecursionError"
    assert len(repr(record)) < 50_000


def test_only_the_last_call_of_the_chosen_function_with_sound_ones_folded():
    options = {"only": ("work.py", "f"), "folded": [("work.py", "one"), ("work.py", "f")]}
    record, *_ = recorded(COUNT, "f(3); f(1); one()", **options)
    assert [(call.function, call.folded) for call in record.calls] == [("f", False), ("one", True)]
    assert [step.kind for step in record.steps if step.call == 1] == ["call", "return"]


def test_a_script_is_recorded_from_its_first_line():
    program = StrictProgram(Program({"work.py": "import os\nn = 1\nn += 1\n"}), Path.cwd())
    with Recorder(program.program, program.console) as recorder:
        program.run("work.py")
    assert changes(recorder.record()) == [(2, "n", "1"), (3, "n", "2")]


_SIMPLE = [
    "a.append(n)", "n += a.pop()", "b = a", "a = a[1:]", "n = random.randrange(5)", "print(a, n)",
    "n = len(input('?'))", "n //= len(b)", "box.n += 1", "print(box)", "a = sorted(b, key=abs)",
    "n = sum(x for x in a)", "b = [x + n for x in a]", "n = g(n % 40)", "a += list(h(n % 3))",
    "return n", "del b", "n = (lambda: n + 1)()", "total += n", "n = int('x')", "n = next(it)",
]  # fmt: skip
_BLOCKS = ["if n % 2:", "for n in a[:3]:", "for _ in range(30):", "with suppress(Exception):"]
_SURROUNDINGS = """\
import random
from contextlib import suppress
total = 0
class Box:
    n = 0
    def __str__(self):
        self.n += random.randrange(9)
        return str(self.n)
    __repr__ = __str__
def g(n):
    return n and 1 + g(n - 1)
def h(n):
    yield from range(n)
def f(a, n):
    global total
    b, box, it = [1], Box(), iter(range(4))
"""


def random_block(pick, depth):
    for _ in range(pick.randint(1, 4)):
        is_block = depth < 3 and pick.random() < 0.4
        yield "    " * depth + pick.choice(_BLOCKS if is_block else _SIMPLE) + "\n"
        if is_block:
            yield from random_block(pick, depth + 1)


def outcome_of(source, limit):
    """All that can be seen of a run. It is recorded unless `limit` is None."""
    program = GuardedProgram(Program({"work.py": source}), Path.cwd())
    recorder = Recorder(program.program, program.console, limit=limit or 1)
    given = [3, 1, 2]
    with program.running():
        work = __import__("work")
        program.console.begin(["abc"] * 5)
        random.seed(1)
        try:
            if limit:
                with recorder:
                    result = work.f(given, 2)
            else:
                result = work.f(given, 2)
        except BaseException as error:
            result = program.trouble(error)
        program.console.flush()
    assert bool(recorder.record().steps) == bool(limit)
    return result, given, work.total, program.console.screens(), random.getstate(), sys.gettrace()


def test_recording_changes_no_result():
    pick = random.Random(22)
    for _ in range(150):
        source = _SURROUNDINGS + "".join(random_block(pick, 1))
        assert outcome_of(source, pick.choice([5, 200])) == outcome_of(source, None), source
