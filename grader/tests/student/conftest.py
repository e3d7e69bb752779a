import os
import shutil
import subprocess
import sys

import pytest

from cardlab.kit.load import FOLDERS
from cardlab.publish.starter import machinery_files, starter_files


class Course:
    """A student's folder."""

    def __init__(self, root):
        self.root = root

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def edit(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert text.count(old) == 1, f"{old!r} in {name}"
        return self.write({name: text.replace(old, new)})

    def be_impatient(self):
        self.edit("_course/cardlab/runtime/loop_guard.py", "LIMIT = 3.0", "LIMIT = 0.5")
        return self

    def run(self, *words, python=sys.executable, cwd=None, typed=b"", **settings):
        done = subprocess.run(
            [python, *words],
            cwd=cwd or self.root,
            env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"} | settings,
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=120,
            check=False,
        )
        done.text = done.stdout.decode(settings.get("PYTHONIOENCODING", "utf-8"))
        done.words = " ".join(done.text.split())
        return done

    def check(self, *words, **options):
        done = self.run(str(self.root / "check.py"), *words, **options)
        assert "Traceback" not in done.text, done.text
        return done


@pytest.fixture(scope="session")
def handed_out(kit):
    return starter_files(kit)


@pytest.fixture
def empty(tmp_path):
    return Course(tmp_path / "my cards (1)")


@pytest.fixture
def fresh(empty, handed_out):
    return empty.write(handed_out | machinery_files())


@pytest.fixture
def solved(fresh, solution_files):
    return fresh.write(solution_files)


@pytest.fixture
def own_kit(kit, tmp_path):
    """A copy of the kit that a test may edit."""
    root = tmp_path / "kit"
    for folder in set(FOLDERS) - {"examples"}:
        shutil.copytree(kit.root / folder, root / folder, ignore=shutil.ignore_patterns("*.png"))
    return Course(root)
