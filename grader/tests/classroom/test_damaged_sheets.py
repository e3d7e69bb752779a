"""No damage to a sheet's punctuation gives one student's row to another."""

import re
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.course.model import NO_COURSE
from cardlab.errors import UnusableInput
from cardlab.kit.load import load_kit
from cardlab.people.model import Person, Submitter
from cardlab.platforms.filling import Grade, fill
from cardlab.platforms.gradebook import read_gradebook
from cardlab.sheets.entries import read_entries

NAMES = {1: "ant", 2: "bee", 3: "cat"}
CLASS = [Submitter(name, Person("canvas", name, name, f"10{n}"), ()) for n, name in NAMES.items()]
KIT = load_kit()  # Hypothesis would print all of it, if it came as a fixture.
seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


@st.composite
def damaged(draw, header, row):
    """The sheet with a few separators, quotation marks and line ends lost, added or swapped."""
    text = "".join(row.format(n=n, name=name) + "\n" for n, name in NAMES.items())
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.sampled_from([at for at, char in enumerate(text) if char in ',"\n']))
        put = draw(st.sampled_from(["", "", ",", '"', "\n", ";", " "]))
        text = text[:at] + put + text[at + draw(st.booleans()) :]
    return f"{header}\n{text}"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("sheets") / "sheet.csv"


@seeded
@given(
    damaged("student,level,points,reason", '{name},acey,-{n},"late, says {name}"')
    | damaged("reason,student,level,points", '"late, says {name}",{name},acey,-{n}')
    | damaged("student,level,points,reason", "{name},acey,-{n},says {name}")
)
def test_adjustments(path, text):
    path.write_text(text)
    with suppress(UnusableInput):
        found = read_entries({"adjustments": path}, CLASS, None, KIT, NO_COURSE, 400).adjustments
        assert found.keys() == set(NAMES.values())
        for n, name in NAMES.items():
            ((adjustment,),) = found[name].values()
            assert adjustment["points"] == -n
            assert not any(other in adjustment["reason"] for other in found if other != name)


@seeded
@given(damaged("student,due,note", '{name},2026-03-1{n},"ill, says {name}"'))
def test_extensions(path, text):
    path.write_text(text)
    with suppress(UnusableInput):
        found = read_entries({"extensions": path}, CLASS, None, KIT, NO_COURSE, 400).extensions
        days = {each.student: each.due.day for each in found}
        assert days == {name: 10 + n for n, name in NAMES.items()}


@seeded
@given(damaged("Student,ID,Section,Cards (7),Other", '"{name}, Sample",10{n},A,,x'))
def test_a_gradebook(path, text):
    path.write_text(text)
    with suppress(UnusableInput):
        book = read_gradebook(path, CLASS, None, Decimal(1000))
        grades = {name: Grade({"final": Decimal(900 + n) / 1000}) for n, name in NAMES.items()}
        numbers = re.findall(r"[19]0\d", fill(book, grades, "").data.decode())
        assert all(id == f"10{mark[-1]}" for id, mark in pairwise(numbers) if mark[0] == "9")
