"""The Python that runs inside the page. It answers the calls that page/protocol.ts describes."""

from __future__ import annotations

import json
from typing import Any, Callable

from cardlab.checker.course import CannotCheck, CourseFolder
from cardlab.workbench.bridge import checking, running, transfer

_CALLS: dict[str, Callable[..., Any]] = {
    "check": checking.check_levels,
    "review": checking.review,
    "warnings": checking.warnings_on_files,
    "run": running.run,
    "run_tests": running.run_tests,
    "watcher": running.watcher,
    "watch": running.watch,
    "record": running.record,
    "author": transfer.author,
    "sign": transfer.sign,
    "pack": transfer.submission,
    "unpack": transfer.unpack,
}


def answer(message: str, tell: Callable[[str], object]) -> str:
    """Both the message and the reply are JSON. `tell` sends the page news while a call runs."""
    call = json.loads(message)
    course = CourseFolder(
        {path: text.encode(errors="replace") for path, text in call["files"].items()}
    )
    try:
        return json.dumps({"value": _CALLS[call["name"]](course, tell, **call["request"])})
    except CannotCheck as refusal:
        return json.dumps({"refusal": str(refusal)})
