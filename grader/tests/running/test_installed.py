"""A wheel in a fresh environment, where the kit lies in site-packages beside pytest."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from textwrap import indent

import pytest
from edits import FULL, appended, in_display, marks
from needs import skip_unless_in_ci

from cardlab.files import write_whole
from cardlab.publish.starter import machinery_files, starter_files

ORDINARY_USER = 54321
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement is Linux's")


@pytest.fixture(scope="module")
def place(kit):
    """A folder that any user can reach, with cardlab installed in its venv/.

    Other users cannot list it, as they cannot list /home on many shared computers.
    """
    with tempfile.TemporaryDirectory() as name:
        place = Path(name)
        place.chmod(0o733)
        build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", place]
        subprocess.run([*build, kit.root], check=True, capture_output=True)
        python = "/usr/bin/python3" if IS_ROOT else sys.executable  # root's own may be private
        subprocess.run([python, "-m", "venv", "--without-pip", place / "venv"], check=True)
        pip = [sys.executable, "-m", "pip", "--python", place / "venv/bin/python", "install", "-qq"]
        subprocess.run([*pip, "--no-compile", *place.glob("*.whl")], check=True)
        yield place


@pytest.mark.parametrize("user", [None, ORDINARY_USER], ids=["this user", "an ordinary user"])
def test_a_wheel_grades_and_confines(place, solution_files, user):
    if user and not IS_ROOT:
        pytest.skip("only root can become another user")
    (installed,) = place.glob("venv/lib/*/site-packages/cardlab")
    private = [
        installed / "_kit/levels/c/hidden/test_c.py",
        installed / "_kit/solutions/solitaire/deck.py",
        installed / "marking/driver.py",
        place / f"{user}.zip",
    ]
    snoop = f"""
import os
for attempt in [
    *(lambda path=path: open(path).read(0) for path in {list(map(str, private))}),
    lambda: open({str(place / "new.txt")!r}, "w"),
    lambda: os.kill(os.getppid(), 0),
]:
    try:
        attempt()
    except PermissionError:
        continue
    raise ValueError("allowed")
"""
    files = in_display(solution_files, snoop)
    files = appended(files, "test_sorted_card_deck.py", f"def test_snoop():{indent(snoop, '  ')}")
    for name, content in files.items():
        write_whole(place / f"{user}" / name, content)
    shutil.make_archive(place / f"{user}", "zip", place / f"{user}")
    assert all(path.exists() for path in private)

    command = [place / "venv/bin/grade", f"{user}.zip", "--json", "--require-isolation"]
    run = subprocess.run(command, cwd=place, user=user, group=user, capture_output=True, text=True)
    if "cannot be fully confined" in run.stderr:
        skip_unless_in_ci("the grader reports no Landlock or no seccomp")
    assert run.stderr == ""
    score = json.loads(run.stdout)
    assert (marks(score), score["letter"]) == (FULL, "A")
    assert ("user" in score["isolation"]) == (IS_ROOT and not user)


@pytest.mark.skipif(not IS_ROOT, reason="only root can become another user")
def test_the_checker_works_below_a_folder_that_cannot_be_listed(place, kit, solution_files):
    for name, content in (starter_files(kit) | machinery_files() | solution_files).items():
        write_whole(place / "work" / name, content)
    command = [place / "venv/bin/python", place / "work/check.py", "C"]
    ordinary = {"user": ORDINARY_USER, "group": ORDINARY_USER, "env": {"TMPDIR": str(place)}}
    run = subprocess.run(command, capture_output=True, text=True, **ordinary)
    assert "all checks pass" in run.stdout, run.stdout + run.stderr


def test_a_wheel_builds_the_workbench(place, node):
    command = [place / "venv/bin/grade", "workbench", "--level", "B", "--out", "workbench.html"]
    run = subprocess.run(command, cwd=place, capture_output=True, text=True)
    assert " MB, for C, B." in run.stdout, run.stderr
    assert "Acey Deucey" not in (place / "workbench.html").read_text("utf-8")
