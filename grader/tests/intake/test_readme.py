"""The name and the ID, as people type them."""

import pytest
from intake.packing import CLEAN, README, STARTER, TWIN, codes, reviewed, staged, without

UNSIGNED = without(CLEAN, "readme.txt")


def student(files):
    submission = staged(UNSIGNED | files)
    return submission.student_name, submission.student_id


@pytest.mark.parametrize(
    "text",
    [
        "Name: Sample Student\nx500: sample001",
        "NAME = Sample Student\n\nStudent ID - sample001\n",
        "Student name:\tSample Student\nX.500 ID: sample001",
        "Full Name – Sample Student\nStudent number: sample001",
        "ID:sample001\nName:Sample Student",
        "Sample Student\nsample001\n",
        "sample001\nSample Student\n",
        "Homework 1\nSample Student\nsample001\nIt all works.",
        "Sample Student\nx500: sample001",
        "Name: Sample Student\nsample001",
        "Name:\nSample Student\nID:\nsample001",
        "Name (as on the roster):\n\n  Sample Student\nNetID:\n  sample001",
        "Name: Sample Student, ID: sample001",
        "Name: Sample Student    Student ID: sample001",
        "Name: Sample Student Student ID: sample001",
        "Sample Student (sample001)",
        "Sample Student, sample001",
        "Sample Student - sample001",
        "sample001 Sample Student",
        "# Solitaire\n- **Name:** Sample Student\n- **ID**: `sample001`",
        "Name: <Sample Student>\nID: ___sample001___",
        "My name is Sample Student and my ID is sample001.",
        "First name: Sample\nLast name: Student\nID #: sample001",
        "Preferred name: Sample Student\nCanvas ID: sample001",
        "Course name: Programming\nCourse ID: cs1133\nName: Sample Student\nID: sample001",
        "Name Sample Student\nID sample001",
        "Student: Sample Student\nID number: sample001",
        "Ideas came from class.\nStudent tests pass.\nName: Sample Student\nID: sample001",
        "By the way, it works\nAuthor: Sample Student\nUsername: sample001",
        "CSCI1133\nSample Student\nsample001\n2024-12-05",
    ],
)
def test_as_people_type_it(text):
    assert student({"readme.txt": text.encode()}) == ("Sample Student", "sample001")


@pytest.mark.parametrize(
    "name", ["Zoë O’Sample-Test", "Sample, Student", "Sample Student 7", "样本 学生"]
)
@pytest.mark.parametrize("form", ["Name: {}\r\nID: 0012345\r\n", "{}\n0012345"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_names_and_leading_zeros_are_kept(name, form, encoding):
    assert student({"readme.txt": form.format(name).encode(encoding)}) == (name, "0012345")


@pytest.mark.parametrize(
    "path",
    ["README.TXT", "solitaire/ReadMe.txt", "readme-1.txt", "readme.txt.txt", "README", "README.md"],
)
def test_under_other_names(path):
    assert student({path: README}) == ("Sample Student", "sample001")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (STARTER["readme.txt"], (None, None)),
        (b"Name:\nID:\n", (None, None)),
        (b"Name: <your name>\nID: ______\n", (None, None)),
        (b"Name: ID:", (None, None)),
        (b"Name: Sample Student\nCSCI 1133\n2024-12-05", ("Sample Student", None)),
        (b"", (None, None)),
        (b"I could not finish level A\nSorry about that", (None, None)),
        (b"Name: Sample Student\nID:\n", ("Sample Student", None)),
        (b"Name:\nID: sample001\n", (None, "sample001")),
        (b"Sample Student", ("Sample Student", None)),
    ],
)
def test_what_is_not_given_is_none(text, expected):
    submission = staged(CLEAN | {"readme.txt": text})
    assert (submission.student_name, submission.student_id) == expected
    assert (codes(submission), reviewed(submission)) == (["readme-incomplete"], [])


@pytest.mark.parametrize("path", ["readme.txt", "README.rtf"])
def test_rich_text(path):
    text = rb"{\rtf1\ansi{\fonttbl\f0 Helvetica;}\f0\fs24 Name: Zo\'eb Sample\par ID: s1}"
    assert student({path: text}) == ("Zoë Sample", "s1")


def test_an_id_without_digits():
    for text in (
        b"Sample Student\nsstudent\n",
        b"Name: Sample Student\nID: sstudent",
        b"ID:\nsstudent\nName:\nSample Student\nDone.",
    ):
        assert student({"readme.txt": text}) == ("Sample Student", "sstudent")


def test_a_missing_readme_costs_nothing():
    submission = staged(UNSIGNED)
    assert (submission.student_name, submission.student_id) == (None, None)
    assert (codes(submission), reviewed(submission)) == (["readme-missing"], [])
    assert submission.work == TWIN.work


def test_a_filled_readme_wins_over_the_starters_files():
    assert student(STARTER) == (None, None)
    assert student(STARTER | {"solitaire/readme.txt": README}) == ("Sample Student", "sample001")


def test_readmes_that_name_two_people_are_flagged():
    other = {"solitaire/old/readme.txt": b"Name: Sample Student 2\nID: sample002"}
    submission = staged(CLEAN | other)
    assert (submission.student_id, reviewed(submission)) == ("sample001", ["readme-conflict"])
