"""Finds the Pythons that are installed on this machine, without running any."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from cardlab.runtime.versions import Version

_ON_PATH = re.compile(r"python3\.(\d+)(\.exe)?")
_IN_FOLDER_NAME = re.compile(r"(?:cpython-|python)?3\.?(\d\d)(?:$|[.-])", re.IGNORECASE)
_OLDEST = 10


def installed_pythons() -> list[tuple[Version, str]]:
    """Each one's path, with the version that its name gives. The newest come first."""
    if "search" in os.environ.get("CARDLAB_DISABLE", ""):
        return []
    found = [((3, minor), str(path)) for minor, path in _named() if minor >= _OLDEST]
    usable = [each for each in dict.fromkeys(found) if os.access(each[1], os.X_OK)]
    return sorted(usable, key=lambda each: each[0], reverse=True)


def _named() -> Iterator[tuple[int, Path]]:
    for folder in _folders_of_versions():
        for home in _entries(folder):
            if name := _IN_FOLDER_NAME.match(home.name):
                yield int(name[1]), home / ("python.exe" if os.name == "nt" else "bin/python3")
    for folder in map(Path, os.get_exec_path()):
        for path in _entries(folder):
            if name := _ON_PATH.fullmatch(path.name):
                yield int(name[1]), path


def _folders_of_versions() -> list[Path]:
    """Where pyenv, uv and the installers from python.org keep a folder for each version."""
    home, setting = Path(os.path.expanduser("~")), os.environ.get  # noqa: PTH111 (never raises)
    return [
        Path(setting("PYENV_ROOT") or home / ".pyenv", "versions"),
        Path(setting("UV_PYTHON_INSTALL_DIR") or home / ".local/share/uv/python"),
        Path("/Library/Frameworks/Python.framework/Versions"),
        Path(setting("LOCALAPPDATA", ""), "Programs/Python"),
        Path(setting("APPDATA", ""), "uv/python"),
        Path(setting("PROGRAMFILES", "")),
    ]


def _entries(folder: Path) -> list[Path]:
    """A relative folder is passed over, because it could lie in a student's work."""
    try:
        return sorted(folder.iterdir()) if folder.is_absolute() else []
    except OSError:
        return []
