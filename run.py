"""Runs this checkout with nothing installed but Python. The first call sets up .venv.

python run.py grade ARGUMENTS    the `grade` command
python run.py test               the tests (any further arguments go to pytest)
python run.py TOOL ARGUMENTS     ruff, mypy, or another development tool
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")


def install(extras: str) -> None:
    stamp = TOOLS.parent / f"installed{extras}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv; this is needed only once.", file=sys.stderr)
    if not any(TOOLS.glob("pip*")) and subprocess.call(
        [sys.executable, "-m", "venv", str(TOOLS.parent)], stdout=sys.stderr
    ):
        sys.exit("Python could not make a virtual environment. On Debian, install python3-venv.")
    pip = [str(TOOLS / "python"), "-m", "pip", "--disable-pip-version-check", "install", "-qq"]
    if subprocess.call([*pip, "-e", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; see pip's message above.")
    stamp.write_text(wanted)


def main() -> int:
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit("The grader needs Python 3.10 or later.")
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    tool, *arguments = sys.argv[1:]
    extra = "[similarity]" if any(a.startswith(("--similar", "--past")) for a in arguments) else ""
    install(extra if tool == "grade" else "[dev]")
    if tool == "test":
        in_parallel = ["-n", "auto", "--dist", "loadfile", "--no-loadscope-reorder"]
        tool, arguments = "pytest", [*in_parallel, *arguments]
    try:
        return subprocess.call([str(TOOLS / tool), *arguments])
    except FileNotFoundError:
        sys.exit(f"There is no tool named {tool}.\n\n{__doc__}")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
