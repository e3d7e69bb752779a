"""Commands, spelt so that they work when the student types them on this machine."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

_IN_VENV = sys.prefix != sys.base_prefix


def python() -> str:
    """What to type to start the Python that is running now."""
    typed: str = getattr(sys, "orig_argv", [""])[0]
    if typed in ("python", "python3"):
        return typed
    for name in ("python", "python3"):
        found = shutil.which(name)
        if found and _identity(found) == _identity(sys.executable):
            return name
    if os.name == "nt" and not _IN_VENV and shutil.which("py"):
        return f"py -{sys.version_info.major}.{sys.version_info.minor}"
    return _quoted(sys.executable.replace("pythonw.exe", "python.exe"))


def check_command(*words: str) -> str:
    return " ".join([python(), _quoted(sys.argv[0]), *words])


def how_to_install_pytest() -> str:
    lines = ["check.py needs pytest 7 or later, which is not installed yet. Type:", ""]
    if not _IN_VENV and Path(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED").exists():
        lines += [f"    {python()} -m venv .venv", "    .venv/bin/python -m pip install pytest", ""]
        return "\n".join([*lines, "From then on, type .venv/bin/python in place of python."])
    lines += [f"    {python()} -m pip install --upgrade pytest", ""]
    if os.name == "nt" and python().startswith('"'):
        lines.append("In PowerShell, put & and a space in front of that.")
    return "\n".join([*lines, "Then run check.py again."])


def _identity(python: str) -> object:
    """Tells Pythons apart. One in a virtual environment differs from the one that it links to."""
    home = Path(python).parent.parent
    return Path(python).resolve(), (home / "pyvenv.cfg").exists() and home


def _quoted(path: str) -> str:
    return f'"{path}"' if set(path) & set(" ()&'") else path
