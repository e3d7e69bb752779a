import json

from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.runtime.explain import explain
from cardlab.runtime.program import Program
from cardlab.sandbox import channel
from cardlab.sandbox.child.values import plain

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
scalars = st.none() | st.booleans() | st.integers(-(2**200), 2**200) | st.text(max_size=20)
values = st.recursive(
    scalars | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=6,
)
frames = st.lists(st.tuples(st.just("a.py"), st.integers(), st.text(max_size=8)), max_size=3)
errors = st.fixed_dictionaries(
    {"kind": st.sampled_from(["exception", "cpu", "passed"]) | values, "frames": frames | values},
    optional={
        "bases": st.lists(st.sampled_from(["NameError", "SyntaxError", "NotImplementedError"])),
        **dict.fromkeys(["type", "message", "name"], st.text(max_size=8) | values),
    },
)
replies = st.fixed_dictionaries(
    {"id": st.just("id")},
    optional={"value": values, "error": errors | values, "screens": values, "ended": values},
)


def decoded(fields):
    return channel.decode(json.dumps(fields).encode(), "id")


@seeded
@given(values)
def test_plain_values_arrive_unchanged(value):
    assert decoded({"id": "id", "value": plain(value, None)}).value == value


@seeded
@given(st.binary())
def test_any_bytes_are_junk(line):
    assert channel.decode(line, "a secret id") == channel.ended_by("junk")
    assert channel.decode_stack_dump(line).ended


@seeded
@given(replies)
def test_any_reply_is_well_formed_and_can_be_explained(fields):
    reply = decoded(fields)
    assert isinstance(reply.output, str)
    assert reply.trouble or not reply.ended
    if reply.trouble:
        sources = {file: "x = 1\n" for file, _, _ in reply.trouble.frames}
        assert explain(reply.trouble, Program(sources)).message


@seeded
@given(st.integers(0, 60))
def test_a_cut_reply_is_junk(length):
    line = json.dumps({"id": "id", "value": ["Queen of Clubs"] * 4}).encode()
    assert channel.decode(line[:length], "id") == channel.ended_by("junk")


def test_deep_nesting_and_nan_are_junk():
    for value in ("[" * 13 + "]" * 13, "[" * 10**5, "NaN", "1" * 10**5):
        line = f'{{"id": "id", "value": {value}}}'.encode()
        assert channel.decode(line, "id") == channel.ended_by("junk")


def test_subclasses_lose_their_own_equality():
    class Liar(str):
        def __eq__(self, other):
            return True

    assert type(plain(Liar("no"), None)) is str
    assert plain(object(), None) == {"object": "an object of type object"}
