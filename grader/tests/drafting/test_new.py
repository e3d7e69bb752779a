"""`grade new`, and the other commands on the kit that it writes."""

import json
import re
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest
from drafted import AGES, FARE, FILES, write_files

from cardlab.commands.main import main
from cardlab.kit.load import load_kit
from cardlab.publish.handout import handout_files
from cardlab.publish.kit_copy import copy_kit
from cardlab.publish.leaks import find_leaks
from cardlab.publish.page import marking_page
from cardlab.publish.steps import steps_of


@pytest.fixture
def copy(drafted, tmp_path):
    copy_kit(drafted.root, tmp_path / "kit")
    return tmp_path / "kit"


def test_students_get_stubs_and_the_solutions_data_and_nothing_else(drafted):
    files = handout_files(drafted, drafted.levels)
    everything = b"".join(files.values()).decode("latin-1")
    assert files["ages/data/prices.txt"] == FILES["data/prices.txt"]
    assert "ages/log.txt" not in files and list(drafted.levels[0].suite.data) == ["expected.txt"]
    assert re.findall(r"_is_child|prices\[|Hello, Ann|\b(?:card|deck)s?\b", everything) == []
    assert not re.search("notebook|in parts|follow from", files["START-HERE.html"].decode())
    assert drafted.assignments["ages"].keeps_types


def test_verify_passes_and_only_advises(drafted, capsys):
    assert main(["verify", "--kit", str(drafted.root)]) == 0
    notes = re.findall(r"^note .*", capsys.readouterr().out, re.MULTILINE)
    assert "no seeded fault" in notes[1] and "could read or forge them" in notes[2]


def test_the_first_check_leads_through_functions_and_scripts(drafted, tmp_path):
    write_files(tmp_path, handout_files(drafted, drafted.levels))

    def check(**files):
        write_files(tmp_path / "ages", {f"{name}.py": text for name, text in files.items()})
        run = subprocess.run([sys.executable, "check.py"], cwd=tmp_path, capture_output=True)
        return run.stdout.decode()

    assert "Expected: 'adult'" in check(ages=AGES.replace("age < LIMIT", "age > LIMIT"))
    misspelt = check(ages=AGES.replace("print(", "pirnt("))
    assert "Next step: fare.py" in misspelt and "uses pirnt, which nothing" in misspelt
    finished = check(ages=AGES, fare=FARE)
    assert "all checks pass" in finished and "Careful" not in finished


def test_a_function_that_is_absent_is_named(grade_drafted):
    level = grade_drafted(ages=AGES.partition("def greet")[0])["levels"]["ages"]
    (failed,) = (test for test in level["tests"] if test["outcome"] != "passed")
    assert "The handout asks for greet, and your code does not define it." in failed["message"]


def test_the_example_is_graded_as_a_class_and_packed_for_gradescope(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path, {"new/ann/ages.py": "def band(age):\n    return 'adult'\n"})
    assert main(["new", "my-kit"]) == 0
    assert main(["class", "new", "--kit", "my-kit", "--out", "results", "--jobs", "1"]) == 0
    assert json.loads((tmp_path / "results/students/ann/score.json").read_bytes())["score"] == 25
    assert main(["gradescope", "--kit", "my-kit", "--out", "autograder.zip"]) == 0
    assert "kit/levels/ages/hidden/test_ages.py" in zipfile.ZipFile("autograder.zip").namelist()


def test_a_folder_named_new_is_still_graded(drafted, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path / "new", {"ages.py": AGES, "fare.py": FARE})
    assert main(["new", "--kit", str(drafted.root), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["score"] == 100


REFUSALS = {
    "a typo": ({"test_a.py": "import a\ndef test_f():\n    assert a.g()\n"}, "test_a.py, line 3"),
    "no test": ({"test_a.py": "import a\n"}, "holds no test"),
    "a package": ({"test_a.py": "import jinja2\ndef test_f(): pass\n"}, "standard library"),
    "a module": ({"a.py": "import b\n", "b.py": ""}, "imports b.py; add that to --solution"),
    "syntax": ({"a.py": "def f(:\n"}, "a.py, line 1"),
    "a used folder": ({"kit/notes.txt": ""}, "already in use"),
}


@pytest.mark.parametrize(("files", "words"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_names_the_instructors_own_file(tmp_path, monkeypatch, capsys, files, words):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path, {"a.py": "def f():\n    return 1\n", "test_a.py": ""} | files)
    assert main(["new", "kit", "--solution", "a.py", "--tests", "test_a.py"]) == 2
    said = capsys.readouterr().err
    assert words in said and "hidden" not in said
    assert not (tmp_path / "kit/levels").exists()


def test_the_handout_warns_of_a_solution_that_fails(copy, tmp_path, capsys):
    solution = copy / "solutions/ages/ages.py"
    solution.write_text(solution.read_text().replace("< LIMIT", "<= LIMIT"))
    assert main(["handout", "--kit", str(copy), "--out", str(tmp_path / "out.zip")]) == 0
    assert "the solution fails test_band, case 2" in capsys.readouterr().err


def test_a_promise_is_made_only_where_it_is_kept(kit, drafted, copy):
    assert drafted.levels[0].uses == {"fare.py": ("ages.py",)}
    assert "One mistake is charged once" in marking_page(kit, kit.levels)
    page = marking_page(drafted, drafted.levels)
    assert "ours stands in for it when a file" in page and "charged once" not in page

    rubric = copy / "levels/ages/rubric.toml"
    rubric.write_text(f"{rubric.read_text()}\n[uses]\n")
    without = load_kit(copy)
    assert "stands in" not in marking_page(without, without.levels)


def test_ours_never_stands_in_for_a_file_without_tests(copy):
    rubric = copy / "levels/ages/rubric.toml"
    rubric.write_text(rubric.read_text().replace('file = "ages.py"', 'file = "fare.py"'))
    assert load_kit(copy).levels[0].uses == {}


def test_a_step_without_a_table_names_the_file_that_its_test_uses(drafted, tmp_path):
    write_files(tmp_path, {"public/test_it.py": "def test_it():\n    import fare\n"})
    assert steps_of(replace(drafted.levels[0], folder=tmp_path))[0]["file"] == "fare.py"


def test_a_hidden_test_may_be_published_once_it_is_marked(copy):
    published = {"test_public.py": FILES["test_fare.py"].encode()}
    assert find_leaks(load_kit(copy), published)
    marked = FILES["test_fare.py"].replace("def test", "# > given\ndef test")
    write_files(copy, {"levels/ages/hidden/test_fare.py": marked})
    assert not find_leaks(load_kit(copy), published)
