"""One folder for all of a run's temporary files, so that even a killed run's can be removed."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardlab.files import try_lock

_PREFIX = "cardlab-run-"
_LEAST_ROOM = 2_000_000  # bytes; with less, a child may fail to start and be unable to say why


@contextmanager
def own_temporary_folder() -> Iterator[None]:
    """Within this block, `tempfile` makes everything in a folder that is removed at its end."""
    shared, usual = Path(tempfile.gettempdir()), tempfile.tempdir
    folder = shared / f"{_PREFIX}{os.urandom(8).hex()}"
    try:
        space = shutil.disk_usage(shared)
        if space.free < _LEAST_ROOM and space.total:  # Some file systems report no size at all.
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), f"temporary files in {shared}")
        # The lock is taken before the folder exists, so a folder with a free lock is abandoned.
        with folder.with_suffix(".lock").open("x") as lock:
            try_lock(lock)
            folder.mkdir(0o700)
            folder.chmod(0o711)  # Student code may run as another user, in a folder inside.
            tempfile.tempdir = str(folder)
            yield
    finally:
        tempfile.tempdir = usual
        for each in shared.glob(f"{_PREFIX}*/"):
            _remove_if_abandoned(each)


def _remove_if_abandoned(folder: Path) -> None:
    with suppress(OSError, RecursionError):
        with folder.with_suffix(".lock").open("r+") as lock:
            if not folder.is_dir() or not try_lock(lock):
                return
            shutil.rmtree(folder)
        folder.with_suffix(".lock").unlink()
