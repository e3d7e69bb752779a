"""A child's scratch folder, whose contents may be built to be awkward."""

import os
from itertools import count
from pathlib import Path

MAX_BYTES = 16 * 1024 * 1024
MAX_ENTRIES = 2000


def is_overfull(folder: Path, given_entries: int = 0) -> bool:
    size, entries = 0, -given_entries
    pending = [str(folder)]
    try:
        while pending:
            with os.scandir(pending.pop()) as listing:
                for entry in listing:
                    entries += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if size > MAX_BYTES or entries > MAX_ENTRIES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
    except OSError as error:
        return not isinstance(error, FileNotFoundError)  # it is hiding something
    return False


def erase(folder: Path) -> None:
    """Unlike shutil.rmtree, copes with any depth of nesting and with unreadable folders."""
    pending, spare_names = [folder], count()
    while pending:
        current = pending.pop()
        for entry in list(os.scandir(current)):
            path = Path(entry.path)
            if entry.is_dir(follow_symlinks=False):
                path.chmod(0o700)
                pending.append(path.rename(f"{folder}-{next(spare_names)}"))
            else:
                path.unlink()
        current.rmdir()
