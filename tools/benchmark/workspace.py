"""The environments and scratch files of one run."""

import platform
import sys
import tempfile
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from measure import run, say

CHECKOUT = Path(__file__).resolve().parents[2]

# Each environment holds only these, since any other pytest plugin would slow the baseline.
REQUIREMENTS = {
    "baseline": ["pytest", "pytest-json-report"],
    "student": ["pytest"],
    "cardlab": [f"{CHECKOUT}[similarity]"],
    "otter-grader": ["otter-grader[grading]"],
    "check50": ["check50"],
    "gradescope-utils": ["gradescope-utils"],
}
_VERSIONS = """import importlib.metadata, sys
print(", ".join(f"{name} {importlib.metadata.version(name)}" for name in sys.argv[1:]))"""


@dataclass(frozen=True)
class Sizes:
    small_class: int
    large_class: int
    short_repeats: int
    long_repeats: int


FULL = Sizes(small_class=30, large_class=300, short_repeats=9, long_repeats=3)
QUICK = Sizes(small_class=2, large_class=6, short_repeats=2, long_repeats=1)


class Workspace:
    def __init__(self, scratch: Path, sizes: Sizes) -> None:
        self.sizes = sizes
        self.versions: dict[str, str] = {}  # of each environment in use
        self._scratch = scratch
        self._environments = scratch.parent / f"python-{platform.python_version()}"

    def program(self, environment: str, name: str = "python") -> Path:
        programs = self._environments / environment / "bin"
        if environment not in self.versions:
            self._install(environment, programs / "python")
        return programs / name

    def folder(self, files: Mapping[str, str] | None = None) -> Path:
        """A new folder that holds these files."""
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        for name, text in (files or {}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        return folder

    def zip(self, files: Mapping[str, str]) -> Path:
        path = self.folder() / "submission.zip"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return path

    def _install(self, environment: str, python: Path) -> None:
        finished = python.parents[1] / "installed"
        if not finished.exists():
            run([sys.executable, "-m", "venv", "--clear", python.parents[1]], self._scratch)
        if not finished.exists() or environment == "cardlab":  # pip always rebuilds a folder
            say(f"installing: {environment}")
            run([python, "-m", "pip", "install", *REQUIREMENTS[environment]], self._scratch)
            finished.touch()
        names = [name.partition("[")[0] for name in REQUIREMENTS[environment]]
        if environment == "cardlab":
            names = ["cardlab", "pytest", "copydetect"]
        self.versions[environment] = run([python, "-c", _VERSIONS, *names], self._scratch).strip()


def solutions() -> dict[str, str]:
    """The reference solutions, by path: "solitaire/card.py"."""
    root = CHECKOUT / "solutions"
    paths = sorted(root.glob("*/*.py"))
    return {path.relative_to(root).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def readme(number: int) -> dict[str, str]:
    return {"readme.txt": f"Name: Sample Student {number}\nID: sample{number:03}\n"}
