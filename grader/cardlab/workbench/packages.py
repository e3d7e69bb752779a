"""The npm packages that package-lock.json pins, installed once into the user's cache."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from cardlab.errors import UnusableInput

_MANIFESTS = [Path(__file__).with_name(name) for name in ("package.json", "package-lock.json")]


def node_program(name: str) -> str:
    """The path of `node` or `npm`."""
    if path := shutil.which(name):
        return path
    raise UnusableInput(
        f"Building the workbench needs Node.js 18 or later with npm, and {name} was not found. "
        "Install it from nodejs.org (on Debian: apt install nodejs npm), then try again."
    )


def node_modules(development: bool = False) -> Path:
    """The folder of packages. With `development` it has the linter and the type checker too."""
    pinned = hashlib.sha256(b"".join(path.read_bytes() for path in _MANIFESTS)).hexdigest()[:16]
    cache = user_cache_path("cardlab", appauthor=False, ensure_exists=True)
    folder = cache / f"npm-{pinned}{'-development' if development else ''}" / "node_modules"
    if not folder.is_dir():
        # The folder is moved into place last, so an interrupted install is never used.
        with tempfile.TemporaryDirectory(dir=cache) as partial:
            _install(partial, "--include=dev" if development else "--omit=dev")
            folder.parent.mkdir(exist_ok=True)
            with suppress(OSError):  # Another build may have finished first.
                Path(partial, "node_modules").rename(folder)
    return folder


def _install(folder: str, selection: str) -> None:
    command = [node_program("npm"), "ci", selection, "--ignore-scripts", "--no-audit", "--no-fund"]
    print("Fetching the workbench's packages with npm; this is needed only once.", file=sys.stderr)
    for path in _MANIFESTS:
        shutil.copy(path, folder)
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise UnusableInput(
            "npm could not fetch the workbench's packages. Check the connection, then try again. "
            f"npm said:\n{done.stderr.strip()[-800:]}"
        )
