"""`grade rebuild` and `grade handout`."""

import html
import json
import re
import zipfile
from itertools import combinations

import nbformat
import pytest

from cardlab.checker.course import CourseFolder
from cardlab.commands.main import main
from cardlab.kit.load import load_kit
from cardlab.kit.tables import read_toml
from cardlab.publish.handout import handout_files
from cardlab.publish.leaks import find_leaks
from cardlab.publish.starter import starter_files
from cardlab.publish.zips import zip_of

RULES = """
    if first.rank == fourth.rank:  # rule 3
        return [second, third]
    if first.suit == fourth.suit:
        return [first, fourth]
    if is_red(first) == is_red(fourth):
        return [second, third, fourth]
"""


@pytest.fixture(scope="module")
def parts(kit):
    return {level.name: handout_files(kit, [level]) for level in kit.levels}


def build(own_kit, *options):
    out = own_kit.root.parent / "cards.zip"
    return main(["handout", "--kit", str(own_kit.root), "--out", str(out), *options]), out


def test_only_what_is_allowed_is_shipped(own_kit, parts):
    strays = ["notebooks/answers.ipynb", "levels/c/public/answers.txt"]
    own_kit.write(dict.fromkeys([*strays, "starter/answers.py", "levels/c/answers.md"], "1"))
    status, out = build(own_kit)
    assert status == 0
    whole = {name: content for part in parts.values() for name, content in part.items()}
    whole["START-HERE.html"] = zipfile.ZipFile(out).read("START-HERE.html")  # It lists the levels.
    assert out.read_bytes() == zip_of(dict(sorted(whole.items())))
    names = zipfile.ZipFile(out).namelist()
    assert not [name for name in names if re.search("answers|hidden|toml|instructor|png", name)]
    assert len([name for name in names if name.endswith(".ipynb")]) == 4
    assert {entry.date_time[0] for entry in zipfile.ZipFile(out).infolist()} == {2020}


def test_parts_share_nothing_that_students_edit(parts):
    for one, other in combinations(parts.values(), 2):
        for name in one.keys() & other.keys():
            assert one[name] == other[name] or name == "START-HERE.html"
            assert re.fullmatch(
                r"_course/(.+\.py|pictures\.json)|check\.py|conftest\.py|pytest\.ini|[A-Z-]+\.html",
                name,
            )


def test_a_later_part_joins_the_earlier_one(empty, parts, solution_files):
    work = {name: solution_files[name] for name in ("solitaire/card.py", "solitaire/deck.py")}
    done = empty.write(parts["C"]).write(work).write(parts["B"]).check()
    assert "all checks pass" in done.text
    assert "Next step: play_turn: rule 1 (TODO B1)" in done.text
    assert 'Its lesson: notebooks/level_c.ipynb, "7. Can the deck describe itself?"' in done.words
    assert "Level A" not in done.text


def test_a_finished_step_points_to_its_lesson(kit, parts):
    for level in kit.levels:
        for step in CourseFolder(parts[level.name]).level(level.name).steps:
            assert re.fullmatch(
                rf'notebooks/level_{level.folder.name}.ipynb, "\d\. .+"', step.lesson
            )
    assert not any(step.lesson for step in CourseFolder(starter_files(kit)).level("C").steps)


def test_a_later_part_alone_explains_itself(empty, parts):
    done = empty.write(parts["A"]).check()
    assert done.returncode == 2
    assert "Level A builds on level C and B, which this folder does not have" in done.words


def test_a_separate_assignment_works_alone(empty, parts):
    assert "TODO acey0" in empty.write(parts["acey"]).check().text
    assert (empty.root / "readme.txt").read_text() == "Name:\nID:\n"


def test_outputs_are_stripped(own_kit):
    path = own_kit.root / "notebooks/level_b.ipynb"
    notebook = nbformat.read(path, 4)
    shown = nbformat.v4.new_output("stream", text=RULES)
    notebook.cells.append(nbformat.v4.new_code_cell("1", outputs=[shown], execution_count=1))
    notebook.metadata["widgets"] = {"state": RULES}
    nbformat.write(notebook, path)
    kit = load_kit(own_kit.root)
    assert find_leaks(kit, {"level_b.ipynb": path.read_bytes()})
    assert b"is_red(fourth)" not in handout_files(kit, kit.choose("B"))["notebooks/level_b.ipynb"]


def test_planted_leaks_are_found(kit):
    hidden = (kit.root / "levels/c/hidden/test_c.py").read_text()
    faults = read_toml(kit.root / "levels/b/faults.toml").values()
    cell = {"cells": [{"source": RULES.splitlines(keepends=True)}]}
    planted = {
        "plain.py": (RULES, "solutions/solitaire/solitaire.py"),
        "comment.py": (RULES.replace("  # rule 3", "").replace("\n", "\n# "), "solitaire.py"),
        "cell.ipynb": (json.dumps(cell), "cards_to_keep()"),
        "page.html": (html.escape(RULES).replace("if", '<b class="k">if</b>'), "solitaire.py"),
        "short.py": ('def draw(self):\n  """Mine."""\n  return self.deck.pop( 0 )', "draw()"),
        "test.py": ("def test_" + hidden.split("def test_")[3], "levels/c/hidden/test_c.py"),
        "oracle.py": ((kit.root / "levels/common/games.py").read_text(), "levels/common/"),
        "fault.txt": (max((fault["new"] for fault in faults), key=len), ""),
    }
    files = {name: text.encode() for name, (text, _) in planted.items()}
    found = find_leaks(kit, files | {"innocent.py": b"def top(self):\n  return self.name"})
    assert [leak.split()[0] for leak in found] == list(planted)
    for leak, (_, origin) in zip(found, planted.values(), strict=True):
        assert origin in leak


def test_a_data_file_that_is_not_valid_json_is_searched_as_text(kit):
    found = find_leaks(kit, {"bad-deck.json": b'["QC", ', "rules.json": RULES.encode()})
    assert [leak.split()[0] for leak in found] == ["rules.json"]


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("levels/b/handout.md", "## Traps", f"```{RULES}```", "handout_b.html holds code from"),
        ("solutions/solitaire/solitaire.py", "(card):  # > solution only", "(card):", "is_red()"),
        ("levels/b/public/steps.toml", '"test_main_"', '"test_mian"', "steps.toml, step 11: no"),
        ("notebooks/level_c.ipynb", '"cells": [', '"cells": ', "level_c.ipynb is not a notebook"),
    ],
)
def test_a_leak_or_a_broken_file_builds_nothing(own_kit, capsys, file, old, new, said):
    status, out = build(own_kit.edit(file, old, new))
    assert status == 2
    assert said in capsys.readouterr().err
    assert not out.exists()


def test_grade_starter_mends_the_folder(own_kit, handed_out):
    own_kit.write({"starter/stale.py": "1", "starter/check.py": "1"})
    assert main(["rebuild", "--kit", str(own_kit.root)]) == 0
    folder = own_kit.root / "starter"
    files = [path for path in folder.rglob("*.*") if "__pycache__" not in path.parts]
    assert {path.relative_to(folder).as_posix(): path.read_bytes() for path in files} == handed_out


def test_a_new_level_needs_no_steps_file(own_kit, empty):
    rubric = 'name = "dice"\ntitle = "Dice"\nassignment = "dice"\nfiles = ["dice.py"]\norder = 9\n'
    solution = "def total(a, b):\n    # > TODO\n    return a + b\n"
    own_kit.write(
        {
            "levels/dice/rubric.toml": f'{rubric}pass_mark=1\n[tests.x]\npoints=100\nhint="-"',
            "levels/dice/handout.md": "# Dice",
            "levels/dice/public/test_dice.py": "import dice\n"
            "def test_two_dice():\n    assert dice.total(2, 3) == 5\n",
            "solutions/dice/dice.py": solution,
        }
    )
    kit = load_kit(own_kit.root)
    empty.write(starter_files(kit, kit.choose(["dice"])))
    assert "Next step: two_dice in dice/dice.py Not started." in empty.check().words
    assert "This step has no hints" in empty.check("hint").words
    empty.write({"dice/dice.py": solution.replace("+", "*")})
    assert "Expected: 5 Got: 6" in empty.check().words
    assert empty.write({"dice/dice.py": solution}).check("dice").returncode == 0
