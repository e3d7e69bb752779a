"""A copy of the kit for an instructor to edit."""

import os
import shutil
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.kit.folders import content_files
from cardlab.kit.load import FOLDERS


def refuse_if_in_use(target: Path) -> None:
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise UnusableInput(f"{target} is already in use; name a new or empty folder.")


def copy_kit(root: Path, target: Path) -> None:
    """Make `target`, which is new or empty, a copy of the kit at `root`: all of it, or nothing."""
    refuse_if_in_use(target)
    if any(target.resolve().is_relative_to(root / folder) for folder in FOLDERS):
        raise UnusableInput(f"{target} lies inside the kit itself; name a folder elsewhere.")
    # `target` is filled and not replaced, because it may be the folder that the shell is in.
    target.mkdir(parents=True, exist_ok=True)
    partial = target / f".{os.getpid()}.partial"
    try:
        for folder in FOLDERS:
            for path in content_files(root / folder):
                copy = partial / path.relative_to(root)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)  # without the mode: an installed kit may be read-only
        for path in sorted(partial.iterdir()):
            path.rename(target / path.name)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
