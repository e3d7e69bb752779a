"""Who the child runs as."""

import os
import signal
import stat
import struct
from pathlib import Path

from . import libc

_NOBODY = 65534
_PR_SET_PDEATHSIG, _PR_SET_KEEPCAPS = 1, 8
_CAPABILITY_VERSION, _CAP_DAC_READ_SEARCH = 0x20080522, 1 << 2


def leave_root(scratch: Path, has_landlock: bool) -> bool:
    """Become `nobody` if root. False if not root, or if `nobody` could not then run Python."""
    if os.geteuid():
        return False
    library = Path(os.__file__).resolve()
    reachable = all(folder.stat().st_mode & stat.S_IXOTH for folder in library.parents)
    if not (reachable or has_landlock):
        _keep_only(0)
        return False
    try:
        libc.prctl(_PR_SET_KEEPCAPS, 1)
        os.setgroups([])
        os.setgid(_NOBODY)
        os.chown(scratch, _NOBODY, _NOBODY)
        os.setuid(_NOBODY)
    except OSError:  # a container with one user
        _keep_only(0)
        return False
    # Python may lie under /root. Landlock still decides what can be read.
    _keep_only(_CAP_DAC_READ_SEARCH if has_landlock else 0)
    return True


def die_with_parent() -> None:
    libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _keep_only(capabilities: int) -> None:
    header = struct.pack("Ii", _CAPABILITY_VERSION, 0)
    libc.call("capset", header, struct.pack("6I", capabilities, capabilities, 0, 0, 0, 0))
