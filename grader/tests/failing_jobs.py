"""Jobs for the class's worker pool, in a module that a new process can import."""

import errno
import os
import time

from cardlab.errors import GraderFault, UnusableInput

_ERRORS = {
    "fault": GraderFault("no tests ran"),
    "bug": KeyError("x"),
    "unusable": UnusableInput("There is no such Python."),
    "disk full": OSError(errno.ENOSPC, "No space left on device"),
}


def do(tool, job):
    if job == "count":
        tool.append(job)
        return len(tool)
    if job in _ERRORS:
        raise _ERRORS[job]
    if job == "die":
        os._exit(1)
    if job == "hang":
        time.sleep(600)
    return os.getpid()
