"""Values keep their type between a hidden test and student code."""

import json
from collections import ChainMap, Counter, OrderedDict, UserList, defaultdict, deque, namedtuple
from decimal import Decimal
from fractions import Fraction
from math import factorial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.grading import Grader
from cardlab.intake.model import Upload
from cardlab.kit.load import load_kit
from cardlab.marking.showing import show
from cardlab.sandbox import channel
from cardlab.sandbox.child.typed import MAX_DEPTH, MAX_ITEMS, pack
from cardlab.settings import Settings
from cardlab.stage.pick import stage

Point = namedtuple("Point", "x y")


class Backwards(list):
    def __iter__(self):
        return reversed(self)


def reply_with(packed):
    return channel.decode(json.dumps({"id": "id", "typed": packed}).encode(), "id")


def returned(value, describe=lambda thing: None):
    reply = reply_with(pack(value, describe))
    assert not reply.trouble
    return reply.value


# fmt: off
SHOWN_AS_PYTHON_DOES = [
    None, True, 1, 1.0, -0.0, float("inf"), 1j, factorial(100), Fraction(1, 2), Decimal("0.5"), 0.5,
    "1", b"1", bytearray(b"1"), range(1, 3), [], (), set(), frozenset(), {}, (1,), [1, 2], (1, 2),
    Point(1, 2), deque([1, 2]), UserList([1, 2]), {1, 2}, frozenset({1, 2}), {1: 2}, {"1": 2},
    Counter({1: 2}), Counter({1: 2, 3: 0}), {(1, 2): [{3}]}, [(1, 2)], [[1, 2]], {(1, 2)},
    {1: 0, 2: 0}.keys(), {1: 2}.items(), {"object": 1}, Backwards([1, 2]),
]
OTHERS = [
    OrderedDict(a=1, b=2), OrderedDict(b=2, a=1), {"b": 2, "a": 1}, defaultdict(int, {1: 2}),
    ChainMap({1: 2}),
]
# fmt: on


def test_values_compare_as_they_do_in_python():
    values = SHOWN_AS_PYTHON_DOES + OTHERS
    for value in values:
        for expected in values:
            assert (returned(value) == expected) == (value == expected), (value, expected)


def test_values_are_shown_as_they_are():
    for value in SHOWN_AS_PYTHON_DOES:
        assert show(returned(value)) == repr(value)
    assert show(returned(OrderedDict(b=2))) == "OrderedDict({'b': 2})"
    assert show(returned(defaultdict(int, b=2))) == "defaultdict(..., {'b': 2})"
    assert show(returned({"b", 10, "a", 9})) == "{9, 10, 'a', 'b'}"
    assert show(Point(1, 2)) == "Point(x=1, y=2)"
    assert returned(Point(1, 2)).y == 2


def test_other_objects_are_described():
    assert returned([object()]) == [{"object": "an object of type object"}]
    assert len(returned({object(), object()})) == 2
    assert (
        show(returned((Point(1, 2), Counter()), lambda thing: "a card")) == "(a card, Counter({}))"
    )
    with pytest.raises(TypeError, match="type object cannot be sent"):
        pack([object()], None)


def test_a_value_past_a_limit_is_described():
    loop, deep = [], []
    loop += [loop, loop]
    for _ in range(MAX_DEPTH - 1):
        deep = [deep]
    assert returned(deep) == deep
    assert "nested too deeply" in show(returned([deep]))
    assert show(returned(loop)).count("holds itself") == 2
    assert "too long" in show(returned([0] * (MAX_ITEMS + 1)))
    assert show(returned(10**5000)) == "an object of type int"
    same_hash = [n * (2**61 - 1) for n in range(MAX_ITEMS)]
    assert "cannot be compared" in show(reply_with({"set": same_hash}).value)


KINDS = (
    "set dict Counter dict_items tuple namedtuple range bytes float Fraction Decimal object eval"
)
FORGED = st.recursive(
    st.none() | st.integers(-2, 2) | st.sampled_from(["", "a", "sNaN", "1e999999999", "a b"]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(KINDS.split()), st.lists(inner, max_size=4), max_size=2)
    ),
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(FORGED)
def test_a_forged_value_is_junk_or_can_be_compared_and_shown(packed):
    reply = reply_with(packed)
    if reply.trouble:
        assert reply == channel.ended_by("junk")
    else:
        assert reply.value != 3.5 and isinstance(show(reply.value), str)


# Each test: what it runs, what it expects, and whether that passes in versions 1 and 2.
TESTS = {
    "tuple": ("'same((1, 2))'", "(1, 2)", True, True),
    "set": ("'same({1, 2})'", "{2, 1}", True, True),
    "number_keys": ("'same({1: 2})'", "{1: 2}", True, True),
    "counter": ("'count([7, 7])'", "{7: 2}", True, True),
    "list_for_tuple": ("'same([1, 2])'", "(1, 2)", False, False),
    "tuple_for_list": ("'same((1, 2))'", "[1, 2]", True, False),
    "keys_as_text": ("'same({1: 2})'", "{'1': 2}", True, False),
    "set_as_object": ("'same({1})'", "{'object': 'an object of type set'}", True, False),
    "argument": ("theirs.same((1, {2: 3}))", "(1, {2: 3})", False, True),
    "wrong_tuple": ("'same((1,))'", "[2]", False, False),
}


def write_kit(root, version):
    suite = "from cardlab.marking.calls import theirs\n" + "".join(
        f"def test_{name}(student):\n"
        f"    student.do('from work import *')\n    student.expect({code}, {expected})\n"
        for name, (code, expected, *_) in TESTS.items()
    )
    rubric = 'name = "L"\ntitle = "L"\nassignment = "a"\norder = 1\npass_mark = 50\n'
    rubric += 'files = ["work.py"]\n'
    rubric += "".join(f'tests.{name} = {{ points = 10, hint = "" }}\n' for name in TESTS)
    write_whole(root / "levels/l/rubric.toml", rubric)
    write_whole(root / "levels/l/hidden/test_l.py", suite)
    write_whole(root / "solutions/a/work.py", WORK)
    if version != 1:
        write_whole(root / "levels/kit.toml", f"version = {version}")


WORK = "from collections import Counter as count\ndef same(value):\n    return value\n"


@pytest.mark.parametrize("version", [1, 2])
def test_a_kit_compares_as_its_version_says(tmp_path, version):
    write_kit(tmp_path, version)
    kit = load_kit(tmp_path)
    with Grader(kit, Settings(strict=True)) as grader:
        score = grader.grade(stage(Upload("work", {"work.py": WORK.encode()}), kit))
    tests = {test["id"]: test for test in score["levels"]["L"]["tests"]}
    passed = {name: test["outcome"] == "passed" for name, test in tests.items()}
    assert passed == {name: row[1 + version] for name, row in TESTS.items()}
    shown = [(tests[name]["expected"], tests[name]["actual"]) for name in TESTS if not passed[name]]
    assert {("(1, 2)", "[1, 2]"), ("[2]", "(1,)")} <= set(shown)


@pytest.mark.parametrize(("version", "said"), [(3, "upgrade cardlab"), ('"2"', "a whole number")])
def test_a_version_that_cannot_be_read_is_refused(tmp_path, version, said):
    write_kit(tmp_path, version)
    with pytest.raises(UnusableInput, match=said):
        load_kit(tmp_path)


def test_the_standard_kit_keeps_types(kit):
    assert all(assignment.keeps_types for assignment in kit.assignments.values())
