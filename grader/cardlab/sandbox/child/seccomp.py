"""seccomp: which system calls the child may make. All others fail with "not permitted"."""

import ctypes
import errno
import fcntl
import os
import struct
import termios
from functools import cache

from . import libc

_ALLOWED = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2
    poll ppoll select pselect6
    stat fstat lstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat ftruncate fsync
    brk mmap mremap munmap mprotect madvise
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall setitimer getitimer alarm
    futex set_robust_list rseq sched_yield sched_getaffinity exit exit_group
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    getpid gettid getppid getuid geteuid getgid getegid getrandom uname sysinfo
"""
_ALLOW, _FAIL_WITH, _MASKED_EQUAL = 0x7FFF0000, 0x00050000, 7
_CLONE_THREAD, _FIONCLEX = 0x10000, 0x5450
_PR_SET_SECCOMP, _MODE_FILTER = 22, 2
_INT, _POINTER = 2**32 - 1, 2**64 - 1
_OPEN_MODE = os.O_TRUNC | os.O_ACCMODE


def _conditions() -> list[tuple[str, int, int, int]]:
    """Calls allowed only when an argument, masked, has a value: (call, argument, mask, value)."""
    # Not F_SETOWN or F_SETLEASE, which would reach other processes.
    controls = (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL, fcntl.F_DUPFD_CLOEXEC)
    rules = [("fcntl", 1, _INT, control) for control in controls]
    rules += [("ioctl", 1, _INT, request) for request in (termios.FIOCLEX, _FIONCLEX)]
    rules += [("clone", 0, _CLONE_THREAD, _CLONE_THREAD), ("prlimit64", 2, _POINTER, 0)]
    # Before Linux 6.2, Landlock lets a read-only open truncate a file.
    for name, flags in (("open", 1), ("openat", 2)):
        rules.append((name, flags, os.O_TRUNC, 0))
        rules += [(name, flags, _OPEN_MODE, os.O_TRUNC | mode) for mode in (os.O_WRONLY, os.O_RDWR)]
    return rules


@cache
def program() -> bytes:
    """The filter, compiled by libseccomp for this processor; empty without that library."""
    try:
        library = ctypes.CDLL("libseccomp.so.2")
    except OSError:
        return b""
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(_FAIL_WITH | errno.EPERM))

    def add(action: int, name: str, condition: bytes | None = None) -> None:
        number = library.seccomp_syscall_resolve_name(name.encode())
        if number >= 0:  # otherwise this processor has no such call
            library.seccomp_rule_add_array(context, action, number, bool(condition), condition)

    for name in _ALLOWED.split():
        add(_ALLOW, name)
    for name, argument, mask, value in _conditions():
        add(_ALLOW, name, struct.pack("IIQQ", argument, _MASKED_EQUAL, mask, value))
    add(_FAIL_WITH | errno.ENOSYS, "clone3")  # the C library then starts threads with clone
    source, sink = os.pipe()
    library.seccomp_export_bpf(context, sink)
    os.close(sink)
    with os.fdopen(source, "rb") as exported:
        return exported.read()


def enforce() -> bool:
    instructions = ctypes.create_string_buffer(program())
    header = struct.pack("HP", len(program()) // 8, ctypes.addressof(instructions))
    try:
        libc.give_up_new_privileges()
        libc.prctl(_PR_SET_SECCOMP, _MODE_FILTER, header)
    except OSError:
        return False
    return True
