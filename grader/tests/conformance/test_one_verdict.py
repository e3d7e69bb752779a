"""The grader, the checker and the lessons give one verdict on the same work."""

import pytest
from conformance.cases import CASES, assert_verdict

from cardlab.checker.course import CannotCheck, CourseFolder
from cardlab.checker.results import DONE
from cardlab.checker.submit import pack
from cardlab.checker.terminal.worker import check_apart
from cardlab.files import write_whole
from cardlab.publish.starter import starter_files

START = """
import sys; sys.path.append("../_course")
from lesson import begin, cards
from lesson.acey import rehearse
"""
# A cell for each level that uses what the cases change, and prints "fine" if nothing stopped it.
CELLS = {
    "C": "my.Deck(cards('QC 4C')).display()",
    "B": "assert my.play(my.Deck(my.read_cards('win')))",
    "A": "deck = my.SortedCardDeck(cards('KS 2C')); deck.add(*cards('5H'))",
    "acey": "rehearse(my.Deck(), ['q'])",
}
each_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


@pytest.fixture(scope="module")
def folder(kit, solution_files):
    return starter_files(kit) | solution_files


@each_case
def test_the_grader_on_what_submit_packs(case, folder, grade_files):
    files = case.change(folder)
    packed = {path: files[path] for path in pack(CourseFolder(files)).packed}
    score = grade_files(packed, *case.levels.split())
    tests = [test for level in score["levels"].values() for test in level["tests"]]
    words = " ".join(each["message"] for each in [*tests, *score["notices"]])
    assert_verdict(case, score["score"] == score["max_score"], words)


@each_case
def test_the_checker(case, folder):
    course = CourseFolder(case.change(folder))
    steps = [step for name in case.levels.split() for step in course.level(name).steps]
    results = check_apart(course, steps)
    said = [result.failed.explanation.message for result in results if result.failed]
    said += [warning for result in results for warning in result.warnings]
    assert_verdict(case, all(result.state == DONE for result in results), " ".join(said))


@pytest.fixture(scope="module")
def kernel(open_kernel):
    with open_kernel(solved=True) as kernel:
        kernel.run(START)
        yield kernel


@each_case
def test_the_lessons(case, folder, kernel):
    changed = {path: data for path, data in case.change(folder).items() if folder.get(path) != data}
    try:
        for path, data in changed.items():
            write_whole(kernel.room / path, data)
        words = ""
        for level in case.levels.split():
            kernel.run(f"my = begin({'acey_deucey' if level == 'acey' else 'solitaire'!r})")
            words += kernel.run(f"{CELLS[level]}\nprint('fine')")
    finally:
        for path in changed:
            (kernel.room / path).unlink()
            if path in folder:
                write_whole(kernel.room / path, folder[path])
    assert_verdict(case, words.count("fine\n") == len(case.levels.split()), words)


@pytest.mark.parametrize(
    ("readme", "student"),
    [
        ("Name: TODO\nID: your id here", {"name": None, "id": None}),
        ("Name: Sample Student, ID: s1", {"name": "Sample Student", "id": "s1"}),
        ("Sample Student (sample001)", {"name": "Sample Student", "id": "sample001"}),
    ],
)
def test_a_readme_has_one_reading(folder, grade_files, readme, student):
    files = folder | {"readme.txt": readme.encode()}
    assert grade_files(files, "C")["student"] == student
    if student["name"]:
        assert vars(pack(CourseFolder(files)).author) == student
    else:
        with pytest.raises(CannotCheck, match="no Name and no ID"):
            pack(CourseFolder(files))
