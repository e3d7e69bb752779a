"""Where the kernel cannot confine files: stops accidents and casual attempts, and no more."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .leftovers import FILE_CHANGES, WRITE_FLAGS

_REFUSED = frozenset(
    ("socket.__new__", "subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn")
    + ("os.fork", "os.forkpty", "os.kill", "os.killpg", "os.startfile")
)


def install(scratch: Path, readable: Sequence[Path]) -> None:
    writable = {scratch.resolve(), Path(os.devnull).resolve()}
    visible = writable | {path.resolve() for path in readable}

    def check(allowed: set[Path], *paths: object) -> None:
        for path in paths:
            if isinstance(path, str | bytes | os.PathLike):
                real = Path(os.fsdecode(path)).resolve()
                if allowed.isdisjoint([real, *real.parents]):
                    raise PermissionError(13, "Permission denied", os.fsdecode(path))

    def audit(event: str, args: Any) -> None:
        if event in _REFUSED:
            raise PermissionError(1, "Operation not permitted")
        if event == "open":
            check(writable if args[2] & WRITE_FLAGS else visible, args[0])
        elif event in FILE_CHANGES:
            check(writable, *args[:2])

    sys.addaudithook(audit)
