"""Takes away, for good, everything that student code does not need."""

import os
import sys
import sysconfig
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from . import tripwire

_MEGABYTE = 1024 * 1024
_LIMITS = {"AS": 512 * _MEGABYTE, "FSIZE": 4 * _MEGABYTE, "NOFILE": 64, "CORE": 0, "CPU": 600}
_PYTEST_NEEDS = ("_pytest", "pluggy", "iniconfig", "packaging", "pygments", "exceptiongroup")
_DISABLED = os.environ.get("CARDLAB_DISABLE", "").split(",")
_STANDARD_LIBRARY = [Path(entry) for entry in sys.path if Path(entry).exists()]

T = TypeVar("T")


def with_libraries(libraries: Sequence[str], load: Callable[[], T]) -> T:
    """Call `load` while the grader's site-packages can be imported from."""
    sys.path += libraries
    try:
        return load()
    finally:
        del sys.path[-len(libraries) :]


def prepare(libraries: tuple[str, ...]) -> None:
    """Do the work that all children share."""
    if sys.platform == "linux":
        from . import seccomp

        _readable(libraries)
        seccomp.program()


def confine(scratch: Path, libraries: tuple[str, ...]) -> list[str]:
    """Apply each layer that this system has, and name them."""
    os.chdir(scratch)
    os.environ.clear()
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), str(scratch)))
    sys.dont_write_bytecode = True
    readable = _readable(libraries)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):
        os.dup2(nowhere, stream)

    layers = ["process"]
    if sys.platform == "linux":
        layers += _confine_linux(scratch, readable)
    if "landlock" not in layers:
        tripwire.install(scratch, list(map(Path, readable)))
    os.dup2(nowhere, 2)  # last, so that the grader hears of any failure above
    os.close(nowhere)
    return layers


def _confine_linux(scratch: Path, readable: list[str]) -> list[str]:
    import resource

    from . import landlock, seccomp, user

    for name, most in _LIMITS.items():
        limit = getattr(resource, f"RLIMIT_{name}")
        hard = resource.getrlimit(limit)[1]
        most = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(limit, (most, most))
    ruleset = None if "landlock" in _DISABLED else landlock.ruleset(scratch, readable)
    demoted = "user" not in _DISABLED and user.leave_root(scratch, ruleset is not None)
    user.die_with_parent()
    applied = {
        "limits": True,
        "user": demoted,
        "landlock": ruleset is not None and landlock.enforce(ruleset),
        "seccomp": "seccomp" not in _DISABLED and seccomp.enforce(),
    }
    return [layer for layer, in_force in applied.items() if in_force]


@cache
def _readable(libraries: tuple[str, ...]) -> list[str]:
    """The standard library, the shared objects that it loads, and pytest. No other package."""
    roots = list(_STANDARD_LIBRARY)
    if sys.platform == "linux":
        multiarch = sysconfig.get_config_var("MULTIARCH") or "x86_64-linux-gnu"
        roots += [Path(base, multiarch) for base in ("/lib", "/usr/lib")]
        for folder in {Path(sys.base_prefix, "lib"), Path("/usr/lib64")}:
            roots += folder.glob("lib*.so*")
    roots += [Path(library, name) for library in libraries for name in _PYTEST_NEEDS]
    found = [Path("/dev/urandom"), Path("/etc/ld.so.cache")]
    for root in roots:
        if (root / "site-packages").exists():  # Landlock cannot exclude a subfolder
            found += [entry for entry in root.iterdir() if entry.name != "site-packages"]
        else:
            found.append(root)
    return [str(path) for path in dict.fromkeys(found) if path.exists()]
