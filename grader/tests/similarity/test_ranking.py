"""Which pairs of programs stand out."""

from itertools import product

import pytest
from disguises import copy_of, disguised, examples

from cardlab.report.listing import given_code, read_code
from cardlab.similarity.fingerprints import all_hashes, fingerprints
from cardlab.similarity.model import ComparedProgram
from cardlab.similarity.ranking import Comparer
from cardlab.similarity.sources import kit_programs


@pytest.fixture(scope="module")
def rank(kit):
    comparer = Comparer(given_code(kit))

    def rank(students, sources=()):
        programs = [ComparedProgram(key, key, code) for key, code in students.items()]
        return comparer.pairs([*programs, *sources], list(kit.assignments))

    return rank


def standing_out(pairs):
    return {(pair.first, pair.second) for pair in pairs if pair.stands_out}


def test_disguised_copies_rank_above_every_honest_pair(kit, rank):
    honest = examples(kit) | {"solution": read_code(kit.root / "solutions", kit)}
    pairs = rank(honest | {f"{key} copy": copy_of(code, disguised) for key, code in honest.items()})
    copies = {(key, f"{key} copy") for key in honest}
    assert len(copies) >= 9
    assert {(pair.first, pair.second) for pair in pairs[: len(copies)]} == copies
    assert standing_out(pairs) == copies


def test_one_copied_assignment_is_enough(kit, rank):
    honest = examples(kit)
    sample = read_code(kit.root / "examples/sample-submission", kit)
    copy = sample | copy_of(honest["deque-unittest"], disguised, "acey_deucey/")
    pairs = rank(honest | {"copy": copy})
    assert standing_out(pairs) == {("deque-unittest", "copy")}
    assert pairs[0].assignment == "acey_deucey"


@pytest.mark.parametrize("size", [1, 40])
def test_the_public_solution_stands_out_however_many_hand_it_in(kit, rank, size):
    copy = copy_of(read_code(kit.root / "solutions", kit), disguised)
    pairs = rank({f"s{n}": copy for n in range(size)}, list(kit_programs(kit)))
    from_the_kit = {pair for pair in standing_out(pairs) if pair[1].startswith("kit/")}
    assert from_the_kit == {(f"s{n}", "kit/solutions") for n in range(size)}


def test_the_starter_and_a_first_line_of_work_are_no_evidence(kit, rank):
    starter = given_code(kit)
    card = starter["solitaire/card.py"].replace("raise NotImplementedError", "return str(self)", 1)
    begun = starter | {"solitaire/card.py": card}
    students = {"a": starter, "b": starter, "c": begun, "d": begun, "empty": {}}
    assert {pair.score for pair in rank(students)} == {0}
    assert not standing_out(rank(students | examples(kit)))


def test_code_that_many_share_counts_for_less(kit, rank):
    honest = examples(kit)
    lecture = {"solitaire/lecture.py": honest.pop("flashy-terminal")["acey_deucey/acey_deucey.py"]}
    two = list(honest)[:2]

    def score(holders):
        pairs = rank(
            {key: code | lecture if key in holders else code for key, code in honest.items()}
        )
        return next(pair.score for pair in pairs if [pair.first, pair.second] == two)

    assert score(honest) < 0.1 < 0.25 < score(two)


def test_short_programs_that_honest_students_would_write_alike_do_not_stand_out(kit, rank):
    loops = ["for i in range(len(xs)):", "for i, _ in enumerate(xs):", "for i in sorted(set(xs)):"]
    tests = ["x <= xs[i]", "not x > xs[i]", "xs[i] >= x", "max(x, xs[i]) == xs[i]"]
    ends = ["return len(xs)", "return i + 1 if xs else 0", "return sum(1 for _ in xs)"]
    students = {
        f"s{number}": {
            "solitaire/x.py": f"def place(x, xs):\n    xs = list(xs)\n    {loop}\n"
            f"        if {test}:\n            return i\n    {end}\n"
        }
        for number, (loop, test, end) in enumerate(2 * [*product(loops, tests, ends)])
    }
    own = {"solitaire/x.py": examples(kit)["dataclass-game"]["solitaire/solitaire.py"]}
    pairs = rank(students | {"long": own, "copy": copy_of(own, disguised)})
    assert standing_out(pairs) == {("long", "copy")}
    assert pairs[1].score > 0


def test_shared_lines_are_found_at_their_own_numbers_even_in_a_broken_file():
    shared = "def f(a):\n    for b in range(len(a)):\n        a[b] = a[b] * 2 + 1\n"
    text = f'\n\nclass LongName:\n    """One.\n    Two."""\n# Three.\n{shared}def g(:\n  "é\n'
    assert fingerprints(text).lines_with(all_hashes([fingerprints(shared)])) == {7, 8, 9}
    assert fingerprints("").lines_with(all_hashes([])) == set()
