"""The lines that feedback picks from a record, and the causes that it names."""

from textwrap import dedent

import pytest
from recorded import DICE, recorded

from cardlab.runtime.difference import difference
from cardlab.runtime.explain import Explanation, explain, explain_wrong_result, heading_and_rest
from cardlab.runtime.recording.findings import findings_of
from cardlab.runtime.recording.trace import MAX_ROWS, lines_of


def findings(source, line, **options):
    record, program, trouble = recorded(source, line, **options)
    return findings_of(record, program.sources, DICE, MAX_ROWS), program, trouble


def rows(source, line, **options):
    trace = findings(source, line, **options)[0].trace
    assert len(trace.rows) <= MAX_ROWS
    return [(row.line, row.note) if row.line else row.code for row in trace.rows]


def test_a_trace_as_text():
    found, *_ = findings(
        """
        def is_big(n):
            return n > 9

        def f(numbers, limit):
            kept = numbers  # A comment is left out.
            if is_big(numbers[0]) or numbers[-1] < limit:
                kept.append(limit)
            return len(kept)
        """,
        "f([4, 2], 3)",
    )
    assert "\n".join([found.trace.title, *lines_of(found.trace.rows)]) == dedent(
        """\
        How your f ran, given numbers = [4, 2], limit = 3:
        5  kept = numbers        # kept = [4, 2] (the same list as numbers)
        6  if is_big(numbers[0]) or numbers[-1] < limit:
                 # True; numbers[0] = 4, numbers[-1] = 2, is_big(4) gave False
        2  | return n > 9        # returned False
        7    kept.append(limit)  # kept = [4, 2, 3] (the same list as numbers)
        8  return len(kept)      # returned 3"""
    )


FIND = "def f(xs):\n for x in xs:\n  if x == 500:\n   print(x)\n  if x < 0:\n   return x"


def test_a_long_loop_shows_its_last_round_and_any_that_differ():
    shown = rows(FIND, "f([*range(480, 520), -1])")
    assert [row for row in shown if isinstance(row, str)] == [
        "... 20 earlier rounds",
        "... 18 more rounds",
    ]
    assert (4, "printed '500'") in shown and shown[-1] == (6, "returned -1")


def test_a_function_that_falls_off_its_end_says_so():
    ending = "... and it ended without reaching a `return`"
    assert rows(FIND, "f([])") == [(2, "nothing to loop over"), ending]


def test_a_skipped_stretch_lends_no_changes_or_calls_to_a_line():
    source = "def g(n):\n return n + 1\ndef f(n):\n while n < 900:\n  n = g(n)\n return n"
    shown = rows(source, "f(0)", limit=23)
    assert shown[-3:] == ["... many more rounds", (4, "False; n = 900"), (6, "returned 900")]


def test_a_long_function_keeps_its_calls_and_its_end():
    body = "".join(f" a{n} = {n}\n print(a{n})\n" for n in range(20))
    found, *_ = findings(f"def g(n):\n return -n\ndef f():\n b = g(1)\n{body} return b", "f()")
    notes = [row.note for row in found.trace.rows]
    assert (len(notes), notes[0], notes[-1]) == (MAX_ROWS, "g(1) gave -1", "returned -1")
    assert found.trace.title.startswith("Some of the lines")


def test_the_call_that_never_ends_is_the_one_shown():
    body = "".join(f" a{n} = {n}\n" for n in range(20))
    source = f"def g(n):\n while n:\n  n + 1\ndef f():\n{body} g(1)"
    shown = rows(source, "f()", endless=True)
    assert (3, "its result is not kept") in shown and shown[-1] == "... and it went on"


def test_the_caller_of_a_sound_function_is_blamed():
    source = "def at(xs, n):\n return xs[n]\ndef f(xs):\n xs.pop()\n return at(xs, 1)"
    sound = [("work.py", "at")]
    found, program, trouble = findings(source, "f([1, 2])", folded=sound)
    assert explain(trouble, program, findings=found).place.line == 2
    said = explain(trouble, program, findings=found, sound=sound)
    assert said.place.line == 5 and "in a call of at" in said.message
    assert found.trace.rows[-1].note == "xs = [1], at([1], 1) raised IndexError"


def said_of(source, line):
    found, program, trouble = findings(source, line)
    if trouble:
        return explain(trouble, program, "work.py", "f", found)
    return explain_wrong_result(Explanation("Wrong."), "1", "2", program, "work.py", "f", found)


def test_a_cause_is_named_only_on_a_line_that_ran():
    source = "def f(xs):\n    if xs:\n        return xs[0] == 1 or 2\n    return xs"
    assert said_of(source, "f([2, 1])").place.line == 3
    assert said_of(source, "f([])") == Explanation("Wrong.")


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("sorted(xs)", "its result is not kept"),
        ("xs[0] == 1", "its result is not kept"),
        ("xs.sort", "without ( ), nothing is called"),
    ],
)
def test_a_line_that_does_nothing_is_shown_and_not_blamed(line, note):
    source = f"def f(xs):\n    {line}\n    return xs"
    assert rows(source, "f([2, 1])")[0] == (2, note)
    assert not said_of(source, "f([2, 1])").cause


def test_the_line_that_stored_none_is_named():
    source = "def turn(xs):\n    xs.pop()\ndef f(xs):\n    while len(xs):\n        xs = turn(xs)"
    said = said_of(source, "f([1])")
    assert (said.cause, said.place.line) == ("Storing None", 5)
    assert "turn returned None" in said.message


@pytest.mark.parametrize(
    "body",
    [
        "for x in xs:\n        return x\n        break",
        "for x in xs:\n        if x:\n            break\n        return x\n    return 0",
        "import types\n    box = types.SimpleNamespace(deck=xs)\n    box.deck",
        "def inner(a):\n        return a\n    inner(1, 2)",
        "import collections\n    {collections.deque()}",
        "n = 1\n    del n\n    return n",
        "found = False\n    return [x for x in list]",
        "return xs[0] < 'a'",
        "n = len(xs) / 2\n    xs.insert(n, xs)",
    ],
)
def test_no_cause_is_named_for_harmless_or_doubtful_code(body):
    assert not said_of(f"def f(xs):\n    {body}", "f([1])").cause


@pytest.mark.parametrize(
    ("above", "advice"),
    [("", "no line that gives it one has finished"), ("def sort(xs): ...\n", "hides the real")],
)
def test_a_variable_hides_a_function_only_if_there_is_one(above, advice):
    said = said_of(f"{above}def f(items):\n    sort = sort(items)", "f([])")
    assert advice in said.message and said.place.text == "sort = sort(items)"


@pytest.mark.parametrize(
    ("expected", "actual", "words"),
    [
        ("[1, 2, 3]", "[1, 3]", "2 is missing."),
        ("[1, 1, 3]", "[1, 3]", "One 1 is missing."),
        ("[1, 2]", "[1, 2, 2]", "2 is there too many times."),
        ("[1, 2]", "[1, 7, 8]", "2 is missing. 7 and 8 should not be there."),
        ("[1, 2, 3]", "[3, 2, 1]", "Nothing is missing, but the order is reversed."),
        ("[1, 2, 3]", "[2, 1, 3]", "2 and 1 are in each other's places."),
        ("[1, 2, 3]", "[3, 1, 2]", "3 is too early: the check expects it after 2."),
        ("[1, 2, 3]", "[2, 3, 1]", "1 is too late: the check expects it before 2."),
        ("[1, 2, 3, 4]", "[2, 1, 4, 3]", "Only the order differs: 2 is where the check expects 1."),
        ("['a, b', 'c']", "['c']", "'a, b' is missing."),
        ("'r1 b2'", "''", "r1 and b2 are missing."),
        ("red 1, blue 2", "no dice", ""),
        ("red 1, blue 2", "no things", "red 1 and blue 2 are missing."),
        ("[<Die: red 1>, <Die: red 2>]", "[<Die: red 2>]", "red 1 is missing."),
        ("red 1, blue 2", "red 1 blue 2", ""),
        ("red 1, blue 2", "red 1, Blue 2", ""),
        ("red 1, blue 2", "red 1, …", ""),
        ("['red 1', 'red 2']", "['red 1', 'x']", "'red 2' is missing. 'x' should not be there."),
        ("'r1 b2'", "red 1, blue 2", ""),
        ("[1, 2]", "[1.0, 3]", ""),
        ("[1, 2]", "(1, 2)", "That is a tuple, but it should be a list."),
        ("(1,)", "[]", "That is a list, but it should be a tuple."),
        ("[1]", "[2]", ""),
    ],
)
def test_a_difference_in_words(expected, actual, words):
    assert difference(expected, actual, DICE) == words


@pytest.mark.parametrize(
    ("message", "heading"),
    [
        ("Error at line 2 of a.py: no. Look again.", "Error at line 2 of a.py: no."),
        ("It printed this\n    Hello. There", "It printed this"),
        ("f('Hi. There') gave the wrong result. Why?", "f('Hi. There') gave the wrong result."),
        ("It gave [1, ... 3] for it.", "It gave [1, ... 3] for it."),
    ],
)
def test_the_heading_is_the_first_sentence(message, heading):
    assert heading_and_rest(message)[0] == heading
