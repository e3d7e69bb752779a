"""Runs check.py, `grade` and `grade class` on Windows Python under Wine, and checks the results.

    python3 run.py python tools/try_on_windows.py [PART OF A TRIAL'S NAME]

It needs Wine and micromamba. Windows Python is installed once, in the user's cache folder, and
this checkout is installed into it as a wheel on every run.
"""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import traceback
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path

from platformdirs import user_cache_path

ROOT = Path(__file__).resolve().parents[1]
CACHE = user_cache_path("cardlab-windows")
PYTHON, GRADE = CACHE / "python/python.exe", CACHE / "python/Scripts/grade.exe"
VERSION = "3.11"  # From 3.12, shutil calls CopyFile2, which Wine 8 lacks.
# pip on Linux does not see that pytest needs colorama on Windows. A later rpds-py, which nbformat
# imports, needs a library that Wine 8 lacks.
EXTRA = ["colorama", "rpds-py==0.18.0"]
SETTINGS = os.environ | {
    "WINEPREFIX": str(CACHE / "wine"),
    "WINEPATH": f"Z:{CACHE / 'python/Library/bin'}",
    "WINEDEBUG": "-all",
}
PATIENCE = 300  # seconds for one command

# Each is put into Deck.display, which is worth 3 points at level C.
RUNAWAYS = {
    "an endless loop": "while True: pass",
    "endless printing": "while True: print('again' * 100)",
    "endless recursion": "self.display()",
    "waiting for ever": "import threading; threading.Event().wait()",
    "one endless operation": "9**9**9",
    "a sudden exit": "import os; os._exit(0)",
}


def install() -> None:
    if not PYTHON.exists():
        create = ["micromamba", "create", "-qy", "--platform", "win-64", "-c", "conda-forge"]
        subprocess.run([*create, "-p", PYTHON.parent, f"python={VERSION}"], check=True)
    with tempfile.TemporaryDirectory() as wheels:
        pip = [sys.executable, "-m", "pip", "-qq", "--disable-pip-version-check"]
        subprocess.run([*pip, "wheel", "--no-deps", "-w", wheels, ROOT], check=True)
        (ours,) = Path(wheels).glob("*.whl")
        windows = ["--platform=win_amd64", f"--python-version={VERSION}", "--only-binary=:all:"]
        subprocess.run([*pip, "download", *windows, "-d", wheels, ours, *EXTRA], check=True)
        if not PYTHON.with_name("Scripts").joinpath("pip3.exe").exists():
            wine(PYTHON, "-m", "ensurepip")
        offline = ["-m", "pip", "install", "--no-index", "--find-links", f"Z:{wheels}"]
        wine(PYTHON, *offline, "--force-reinstall", "--no-deps", "cardlab")
        wine(PYTHON, *offline, "cardlab", *EXTRA)


@contextmanager
def running(*command: str | Path) -> Iterator[subprocess.Popen[str]]:
    """A Windows program, which is ended if it takes too long. Wine can print only to a pipe."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen(["wine", *command], env=SETTINGS, encoding="cp1252", **streams)
    timer = threading.Timer(PATIENCE, process.kill)
    timer.start()
    try:
        yield process
    finally:
        timer.cancel()
        process.kill()


def wine(*command: str | Path, status: int = 0) -> str:
    """What a Windows program prints, once it has ended with this status."""
    with running(*command) as process:
        said = " ".join(process.communicate()[0].split())
    assert process.returncode == status and "Traceback" not in said, (process.returncode, said)
    return said


def expect(words: str, said: str) -> None:
    assert words in said, f"{words!r} is not in: {said}"


def save_work(folder: str, in_display: str = "pass") -> None:
    """The solutions, with the byte-order mark and line ends of Notepad."""
    for path in ROOT.glob("solutions/*/*.py"):
        text = path.read_text().replace("print(str(self))", f"{in_display}\n        print(self)")
        copy = Path(folder, path.parent.name, path.name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(text, "utf-8-sig", newline="\r\n")
    Path(folder, "readme.txt").write_text("Name: Sample Zoë\nID: sample001\n", "cp1252")


def unpack_handout() -> str:
    wine(GRADE, "handout", "--out", "handout.zip")
    with zipfile.ZipFile("handout.zip") as handout:
        handout.extractall("my cards (é)")
    return "my cards (é)"


def try_check_submit_and_grade() -> None:
    folder = unpack_handout()
    expect("Next step: Card.__str__", wine(PYTHON, f"{folder}/check.py", "C", status=1))
    save_work(folder)
    expect("Every check passes", wine(PYTHON, f"{folder}/check.py"))
    expect("point to the letter A", wine(PYTHON, f"{folder}/check.py", "submit"))
    expect("400 / 400", wine(GRADE, f"{folder}/submission.zip", "--out", "graded"))
    expect("Sample Zoë", Path("graded/feedback.html").read_text("utf-8"))


def try_watch() -> None:
    folder = unpack_handout()
    with running(PYTHON, f"{folder}/check.py", "C", "watch") as watcher:

        def next_report() -> str:
            return "".join(takewhile(lambda line: "Watching" not in line, watcher.stdout))

        expect("not started", next_report())
        save_work(folder)
        expect("all checks pass", next_report())


def try_runaways_in_check() -> None:
    folder = unpack_handout()
    for name, code in RUNAWAYS.items():
        save_work(folder, code)
        said = wine(PYTHON, f"{folder}/check.py", "C", status=1)
        assert "11 of 12" in said and "Deck.display" in said, f"{name}: {said}"


def try_grade_gives_the_same_marks_as_here() -> None:
    sample = ROOT / "examples/sample-submission"
    subprocess.check_output([sys.executable, "-m", "cardlab", sample, "--out", "here"])
    wine(GRADE, f"Z:{sample}", "--out", "there")

    def points(folder: str) -> list[tuple[str, str]]:
        levels = json.loads(Path(folder, "score.json").read_bytes())["levels"].values()
        return [(test["id"], test["outcome"]) for level in levels for test in level["tests"]]

    assert points("here") == points("there"), set(points("there")) - set(points("here"))


def try_class_with_runaways() -> None:
    for name, code in {"correct": "pass", **RUNAWAYS}.items():
        save_work(f"class/{name}", code)
    for _ in range(2):  # The second run takes over the results of the first.
        wine(GRADE, "class", "class", "--level", "C", "--out", "results")
        with Path("results/grades.csv").open(encoding="utf-8-sig", newline="") as file:
            totals = {row["folder"]: row["total"] for row in csv.DictReader(file)}
        assert sorted(totals.values()) == ["100"] + ["97"] * len(RUNAWAYS), totals


def main() -> int:
    for program in ("wine", "micromamba"):
        if not shutil.which(program):
            sys.exit(f"{program} is not on the PATH; install it first.")
    install()
    wanted, failures = "".join(sys.argv[1:]), 0
    for name, trial in list(globals().items()):
        if name.startswith("try_") and wanted in name:
            with tempfile.TemporaryDirectory() as folder:
                os.chdir(folder)
                try:
                    trial()
                    print(f"ok    {name}", flush=True)
                except AssertionError:
                    failures += 1
                    print(f"FAIL  {name}\n{traceback.format_exc()}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
