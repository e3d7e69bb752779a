"""The table of causes: a kit's own rows, and patterns that no submission can slow down."""

import re
import signal
from string import Template

import pytest

from cardlab.errors import UnusableInput
from cardlab.kit.causes import read_causes
from cardlab.runtime.causes import CAUSES
from cardlab.runtime.diagnosis import Evidence, diagnose

ROW = 'version = 1\n[[cause]]\ntitle = "T"\nsay = "S"\n'
# Each is repeated along the line and down the file, to make the most of any backtracking.
PIECES = ["a", " ", "a.", '"', "(", "if a == a or ", "a != 'a' or ", "a[a] = ", "len = ", "class a"]
PIECES += ["def a(a=None, ", "def main", "def __init__", "if __name__", "for a in a:", "a() takes "]


def read(tmp_path, text):
    (tmp_path / "causes.toml").write_text(text, "utf-8-sig")
    return read_causes(tmp_path / "causes.toml", ["cards", "dice"])


def test_a_kit_needs_no_table(tmp_path):
    assert read_causes(tmp_path / "causes.toml", ["cards"]) == {"cards": ()}


def test_a_row_may_belong_to_one_assignment(tmp_path):
    causes = read(tmp_path, ROW + 'code = "x$"\nassignment = "dice"')
    assert (causes["cards"], causes["dice"][0].code) == ((), "x$")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "has no 'version'"),
        ("version = 2", "only version 1"),
        ("version = 1\n[cause]", "double brackets"),
        (ROW, "cause 1 would fit every failure"),
        (ROW + 'cod = "x"', "unknown setting 'cod'; use code"),
        (ROW + 'code = "("', "'code' is not a valid pattern"),
        (ROW + 'code = "$name"', "uses $name, which no earlier pattern gives"),
        (ROW.replace('"S"', '"$where"') + 'symptom = "x"', "uses $where"),
        (ROW + 'code = "x"\nwithin = "class"', "use line, function, file, program"),
        (ROW + 'code = "x"\nassignment = "card"', "use cards, dice"),
    ],
)
def test_a_bad_row_is_refused(tmp_path, text, said):
    with pytest.raises(UnusableInput, match=re.escape(said)):
        read(tmp_path, text)


@pytest.mark.parametrize("piece", PIECES)
def test_no_pattern_runs_away(kit, piece):
    """Every pattern is run, whether or not its symptom fits, and each is made to miss."""
    rows = {row for each in kit.assignments.values() for row in each.causes} | set(CAUSES)
    names = dict.fromkeys(["name", "method", "error"], "a")
    forced = [row._replace(function="", code="\0") for row in rows]
    forced += [
        row._replace(symptom="", function="", code=f"({Template(code).safe_substitute(names)})\0")
        for row in rows
        for code in filter(None, (row.code, row.unless))
    ]
    whole = (piece * 500).replace("(", "()")
    source = "\n".join([whole, *[f"    {piece}".replace("(", "()"), f"     {whole}"] * 20] * 10)
    evidence = Evidence(f"wrong: {piece * 5000}", "a.py", "a", (("a.py", 2),))
    signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("a pattern has run away"))
    signal.setitimer(signal.ITIMER_VIRTUAL, 10)  # of the processor's time, so load does not count
    try:
        assert diagnose(evidence, forced, {"a.py": source}) is None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
