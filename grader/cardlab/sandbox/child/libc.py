"""Linux system calls that Python does not wrap."""

import ctypes
import os

_libc = ctypes.CDLL(None, use_errno=True)
_PR_SET_NO_NEW_PRIVS = 38


def call(function: str, *args: int | bytes | None) -> int:
    # These functions are variadic, so a plain int would leave half of a register undefined.
    widened = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args]
    result = int(getattr(_libc, function)(*widened))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def prctl(option: int, first: int, second: int | bytes = 0) -> None:
    call("prctl", option, first, second, 0, 0)


def give_up_new_privileges() -> None:
    prctl(_PR_SET_NO_NEW_PRIVS, 1)
