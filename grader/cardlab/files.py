"""Writing and locking files so that an interruption leaves nothing half done."""

import errno
import os
import re
import sys
from pathlib import Path
from typing import IO

_PARTIAL = re.compile(r"\..+\.\d+\.partial")


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace `path` with `content` (text as UTF-8), or leave it as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(
            content.encode(errors="replace") if isinstance(content, str) else content
        )
        partial.replace(path)
    except OSError as error:
        # The user has never heard of the partial file, so the error names their own.
        error.filename, error.filename2 = str(path), None
        raise
    finally:
        partial.unlink(missing_ok=True)


def remove_partials(folder: Path, skip: str) -> None:
    """Delete what `write_whole` left anywhere in `folder` when its process was killed.

    Folders named `skip` are left alone. No other process may be writing in `folder`.
    """
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != skip]
        for name in filter(_PARTIAL.fullmatch, names):
            Path(parent, name).unlink()


def disk_is_full(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def in_words(error: OSError) -> str:
    """What went wrong with a file and what to do, without Python's error numbers."""
    cause, path = error.strerror or str(error), error.filename2 or error.filename
    if disk_is_full(error):
        what = f"{path} could not be written" if path else "writing stopped"
        return f"the disk is full, so {what} ({cause}). Free some space, and run this again."
    place = f"{path}: " if path else ""
    return f"{place}{cause}; check the path, its permissions and the free disk space."


def try_lock(file: IO[str]) -> bool:
    """Lock `file`, unless it is locked. The system lets go however the process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
