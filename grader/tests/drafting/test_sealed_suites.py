"""Sealed tests on another subject: scripts, data, and the mistakes of a test's author."""

import pytest
from drafted import write_files
from edits import failed, flags, results

from cardlab.errors import GraderFault, UnusableInput
from cardlab.grading import Grader
from cardlab.intake.model import Upload
from cardlab.kit.load import load_kit
from cardlab.publish.stubs import stub_of
from cardlab.settings import Settings
from cardlab.stage.pick import stage

SCRIPT = """\
# > TODO
people = int(input())
print(int(open("data/bill.txt").read()) // max(people, 1))
"""
SUITE = '''
import pytest

def test_run(student):
    assert student.run_script(inputs=["0"]).output.split() == ["12"]

def test_import(student):
    assert student.run("import share", inputs=["4"]).output.split() == ["3"]

@pytest.mark.parametrize("n", [2])
def test_snippet(student, n):
    """{n} people, and not {}"""
    student.do("""
        import share
        people = share.people
    """, inputs=[str(n)])
    student.expect("people", n)

def test_wrong(student):
    student.do("import share", inputs=["2"])
    student.expect("share.people", 3)

def test_typo(student):
    student.do("import share", inputs=["2"])
    student.expect("share.peopel", 2)
'''
RUBRIC = """\
files = ["share.py"]
[tests]
run = { points = 20, hint = "Nobody may come." }
import.points = 20
"snippet[2]".points = 20
wrong.points = 20
typo.points = 20
"""


def kit_with(root, suite):
    files = {
        "levels/kit.toml": "version = 2",
        "levels/share/rubric.toml": RUBRIC,
        "levels/share/hidden/test_share.py": suite,
        "levels/share/data/bill.txt": "12",
        "solutions/share/share.py": SCRIPT,
        "starter/share/share.py": stub_of(SCRIPT),
    }
    write_files(root, files)
    return load_kit(root)


def grade(kit, script):
    with Grader(kit, Settings()) as grader:
        return grader.grade(stage(Upload("work", {"share.py": script.encode()}), kit))


def test_a_script_is_marked_and_an_unfair_test_is_flagged(tmp_path):
    kit = kit_with(tmp_path, SUITE.replace("peopel", "people"))
    score = grade(kit, SCRIPT.replace("max(people, 1)", "people"))
    tests = results(score, "share")
    assert (failed(score, "share"), flags(score)) == ({"run", "wrong"}, {"unfair-test"})
    assert "ZeroDivisionError at line 3 of share.py" in tests["run"]["message"]
    assert tests["run"]["hint"] == "Nobody may come."
    assert tests["snippet[2]"]["title"] == "2 people, and not {}"


def test_a_typo_in_a_test_is_the_kits_fault(tmp_path):
    with pytest.raises(GraderFault, match="test_typo sends cannot run on the solution"):
        grade(kit_with(tmp_path, SUITE), SCRIPT)


@pytest.mark.parametrize("suite", ["import share", "def test_run(): pass"])
def test_an_ordinary_file_in_a_sealed_level_is_recognised(tmp_path, suite):
    with pytest.raises(UnusableInput, match='put suite = "ordinary" in the rubric'):
        grade(kit_with(tmp_path, suite), SCRIPT)
