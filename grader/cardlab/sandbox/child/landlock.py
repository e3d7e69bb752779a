"""Landlock: which files the child may touch. The numbers are those of linux/landlock.h."""

import os
import stat
import struct
import sys
from collections.abc import Sequence
from pathlib import Path

from . import libc

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = 2, 4, 8, 16, 32
_MAKE_DIR, _MAKE_FILE, _TRUNCATE = 1 << 7, 1 << 8, 1 << 14
_READ = _READ_FILE | _READ_DIR
_WRITE = _WRITE_FILE | _TRUNCATE | _MAKE_DIR | _MAKE_FILE | _REMOVE_DIR | _REMOVE_FILE
_FOR_FILES = _READ_FILE | _WRITE_FILE | _TRUNCATE
_FILE_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # later versions have 16


def ruleset(scratch: Path, readable: Sequence[str]) -> int | None:
    """A ruleset that allows only these; None where the kernel has no Landlock."""
    try:
        version = libc.call("syscall", _CREATE_RULESET, None, 0, 1)
    except OSError:
        return None
    files = (1 << _FILE_RIGHTS_BY_VERSION.get(version, 16)) - 1
    tcp = 3 if version >= 4 else 0
    signals_and_sockets = 3 if version >= 6 else 0
    handled = struct.pack("QQQ", files, tcp, signals_and_sockets)
    rules = libc.call("syscall", _CREATE_RULESET, handled, len(handled), 0)

    allowed = [(path, _READ) for path in readable]
    allowed += [(entry, _READ_DIR) for entry in sys.path]  # importing lists these folders
    allowed += [(str(scratch), _READ | _WRITE), (os.devnull, _READ | _WRITE)]
    for path, rights in allowed:
        try:
            opened = os.open(path, os.O_PATH)
        except OSError:
            continue
        if not stat.S_ISDIR(os.fstat(opened).st_mode):
            rights &= _FOR_FILES
        if rights:
            libc.call("syscall", _ADD_RULE, rules, 1, struct.pack("=Qi", rights & files, opened), 0)
        os.close(opened)
    return rules


def enforce(rules: int) -> bool:
    libc.give_up_new_privileges()
    libc.call("syscall", _RESTRICT_SELF, rules, 0)
    os.close(rules)
    return True
