"""The zip's two scripts, on a folder laid out as Gradescope's. Apt, pip and uv are stand-ins."""

import json
import os
import shutil
import site
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from needs import skip_unless_in_ci

from cardlab.commands.main import main
from cardlab.publish.gradescope import archive
from cardlab.publish.gradescope.autograde import total_points
from cardlab.publish.gradescope.plan import Plan

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the scripts are for Linux")

# The system's Python if it is this version, since one under /root is closed to other users.
PYTHON = shutil.which(f"python3.{sys.version_info.minor}", path="/usr/bin") or sys.executable
CAN_LEAVE_ROOT = (
    sys.platform == "linux"
    and os.geteuid() == 0
    and all(folder.stat().st_mode & 1 for folder in Path(PYTHON).resolve().parents)
)

# Stands in for `python3 -m venv DIR`: its pip does nothing, and it borrows this Python's packages.
PYTHON3 = f"""#!{PYTHON}
import sys, venv, pathlib
if "python3-venv" not in pathlib.Path("installed").read_text():
    sys.exit("ensurepip is not available")
venv.create(sys.argv[-1], symlinks=True)
[packages] = pathlib.Path(sys.argv[-1]).glob("lib/*/site-packages")
(packages / "pip.py").touch()
(packages / "borrowed.pth").write_text({os.linesep.join(site.getsitepackages())!r})
"""

# Stands in for uv. The Python that it "installs" leaves a sign when it is used.
UV = """#!/bin/sh
case "$2" in
install) mkdir -m 700 "$UV_PYTHON_INSTALL_DIR" && cp current "$UV_PYTHON_INSTALL_DIR/python3" ;;
find) echo "$UV_PYTHON_INSTALL_DIR/python3" ;;
esac
"""
CURRENT = '#!/bin/sh\npython3 "$@" && touch venv/current\n'
NO_RECORD = {"version": 2, "levels": {}, "verdicts": {}, "earlier": {}, "earlier_verdicts": {}}


def run(root, *command, **variables):
    environment = os.environ | {"CARDLAB_AUTOGRADER_ROOT": str(root)} | variables
    subprocess.run(command, cwd=root, env=environment, check=True, timeout=120)


@pytest.fixture(scope="module")
def root():
    # Not under tmp_path, which other users cannot enter: that would hide the kit by itself.
    with tempfile.TemporaryDirectory(prefix="auto grader ") as folder:
        root = Path(folder)
        root.chmod(0o755)
        options = ["--level", "c", "--seed", "7", "--visibility", "after_due_date"]
        assert main(["gradescope", "--out", str(root / "built.zip"), *options]) == 0
        shutil.unpack_archive(root / "built.zip", root / "source")
        (root / "built.zip").unlink()
        (root / "python3").write_text(PYTHON3)
        shutil.copy(root / "source" / "run_autograder", root)
        (root / "installed").touch()
        (root / "apt-get").write_text('#!/bin/sh\necho "$@" >> installed\n')
        (root / "uv/bin").mkdir(parents=True)
        (root / "uv/bin/uv").write_text(UV)
        (root / "current").write_text(CURRENT)
        for script in ("python3", "apt-get", "run_autograder", "uv/bin/uv", "current"):
            (root / script).chmod(0o755)
        run(root, "bash", "source/setup.sh", PATH=f"{root}:{os.environ['PATH']}")
        yield root


def submit(root, files, disable=""):
    for folder in ("submission", "results"):
        shutil.rmtree(root / folder, ignore_errors=True)
        (root / folder).mkdir()
    for name, content in files.items():
        (root / "submission" / Path(name).name).write_bytes(content)
    (root / "submission_metadata.json").write_text('{"assignment": {"total_points": "20.0"}}')
    run(root, "./run_autograder", CARDLAB_DISABLE=disable)
    return json.loads((root / "results" / "results.json").read_bytes())


@on_linux
def test_work_is_graded_and_cannot_read_the_kit(root, solution_files, grade_files):
    if not CAN_LEAVE_ROOT and "landlock" not in grade_files(solution_files, "C")["isolation"]:
        skip_unless_in_ci("neither another user nor Landlock is available")
    hidden_test = next(root.glob("source/kit/levels/c/hidden/*.py"))
    snoop = f"try:\n    open({str(hidden_test)!r})\n    del Card\nexcept OSError:\n    pass\n"
    files = {**solution_files}
    files["solitaire/card.py"] += snoop.encode()
    result = submit(root, files, disable="landlock" if CAN_LEAVE_ROOT else "")
    assert result["score"] == 20
    assert result["extra_data"] == NO_RECORD | {
        "graded": True,
        "levels": {"C": 100},
        "verdicts": {"C": "passed"},
    }
    assert {test["visibility"] for test in result["tests"]} == {"after_due_date"}
    assert {test["name"].split(":")[0] for test in result["tests"]} == {"Summary", "C"}
    # The system itself must refuse other users, whatever guards the student's Python has.
    assert {path.name for path in root.iterdir() if not path.stat().st_mode & 0o077} == {
        "source",
        "submission",
        "results",
        "submission_metadata.json",
    }


@on_linux
def test_no_score_is_given_where_the_kit_cannot_be_hidden(root, solution_files, capfd):
    result = submit(root, solution_files, disable="landlock,user")
    assert result["output"].startswith("This is not your score.")
    assert "tests" not in result
    assert "could read the tests" in capfd.readouterr().err


is_current = sys.version_info >= (3, 14)


@on_linux
def test_a_current_python_is_installed_where_student_code_can_read_it(root):
    assert (root / "venv/current").exists() != is_current
    assert is_current or (root / "python").stat().st_mode & 0o777 == 0o755


@on_linux
def test_the_base_images_python_serves_if_no_other_can_be_installed(root, tmp_path, capfd):
    (tmp_path / "source").symlink_to(root / "source")
    (tmp_path / "installed").write_text("python3-venv")
    run(tmp_path, "bash", "source/setup.sh", PATH=f"{root}:{os.environ['PATH']}")
    assert ("Python 3.14 could not be installed" in capfd.readouterr().err) != is_current


@on_linux
def test_an_unusable_upload_is_explained(root):
    result = submit(root, {"essay.pdf": b"%PDF-1.7"})
    assert (result["score"], result["extra_data"]) == (0, NO_RECORD | {"graded": False})
    assert "upload your work again" in result["output"]
    assert str(root) not in result["output"]


@on_linux
def test_there_is_a_result_even_when_python_cannot_start(root, tmp_path):
    run(tmp_path, root / "run_autograder")
    result = json.loads((tmp_path / "results" / "results.json").read_bytes())
    assert result["output"].startswith("This is not your score.")


@on_linux
def test_the_choices_travel_in_the_zip(root):
    plan = Plan(**json.loads((root / "source" / "plan.json").read_bytes()))
    assert plan == Plan(["C"], 7, "full", "after_due_date", None)
    needed = (root / "source" / "requirements.txt").read_text()
    assert "pytest-json-report" in needed and "jupyter" not in needed


def test_a_wheels_own_kit_is_not_installed_where_students_can_read_it(tmp_path, monkeypatch):
    for name in ("_kit/solutions/answer.py", "grading.py"):
        (tmp_path / "cardlab" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "cardlab" / name).touch()
    monkeypatch.setattr(archive, "_PACKAGE", tmp_path / "cardlab")
    assert main(["gradescope", "--out", str(tmp_path / "built.zip")]) == 0
    with zipfile.ZipFile(tmp_path / "built.zip") as built:
        names = [name for name in built.namelist() if name.startswith("cardlab/")]
        assert names == ["cardlab/grading.py"]
        assert built.getinfo("run_autograder").external_attr >> 16 == 0o100755


@pytest.mark.parametrize(
    ("total", "points"),
    [('"20.0"', 20), ("12.5", 12.5), ('"0.0"', None), ("null", None), ('"nan"', None), ("", None)],
)
def test_the_assignments_total_is_used_only_when_it_is_set(tmp_path, total, points):
    (tmp_path / "metadata.json").write_text(f'{{"assignment": {{"total_points": {total}}}}}')
    assert total_points(tmp_path / "metadata.json") == points


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--points", "0"], "above 0"),
        (["--level", "Z"], "no level"),
        (["--out", "x"], "zip's name"),
    ],
)
def test_a_wrong_call_writes_nothing(tmp_path, monkeypatch, capsys, options, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["gradescope", "--out", "built.zip", *options]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
