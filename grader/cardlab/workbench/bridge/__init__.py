"""The Python that runs inside the page. It answers the calls that page/protocol.ts describes."""

from __future__ import annotations

import json
from typing import Any, Callable

from cardlab.checker.course import CannotCheck, CourseFolder
from cardlab.workbench.bridge import checking, practising, running, transfer
from cardlab.workbench.bridge.protocol import Tell

_CALLS: dict[str, Callable[..., Any]] = {
    "check": checking.check_levels,
    "review": checking.review,
    "warnings": checking.warnings_on_files,
    "run": running.run,
    "run_tests": running.run_tests,
    "watcher": running.watcher,
    "watch": running.watch,
    "record": running.record,
    "questions": practising.questions,
    "judge": practising.judge,
    "author": transfer.author,
    "sign": transfer.sign,
    "pack": transfer.submission,
    "unpack": transfer.unpack,
}


def answer(message: str, tell: Tell) -> str:
    """Both the message and the reply are JSON. `tell` sends the page news while a call runs."""
    call = json.loads(message)
    course = CourseFolder({path: _bytes_of(text) for path, text in call["files"].items()})
    try:
        return json.dumps({"value": _CALLS[call["name"]](course, tell, **call["request"])})
    except CannotCheck as refusal:
        return json.dumps({"refusal": str(refusal)})


def _bytes_of(text: str) -> bytes:
    """A data file that is not UTF-8 gets back the bytes that build.py escaped."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:  # The student has typed or pasted half of a character.
        return text.encode(errors="replace")
