"""Turns a failure into what the page shows."""

from __future__ import annotations

import re

from cardlab.checker.course import CourseFolder
from cardlab.checker.results import FailedCheck
from cardlab.runtime.pictures import Pictures, html_of
from cardlab.runtime.recording.trace import Trace
from cardlab.workbench.bridge.protocol import Json, course_pictures, path_of
from cardlab.workbench.bridge.stepping import recording_json

_LIST_OF_WORDS = re.compile(r"\[('\w+'(, '\w+')*)?\]")


def failure_json(course: CourseFolder, assignment: str, failed: FailedCheck) -> Json:
    explanation, pictures = failed.explanation, course_pictures()
    drawn = pictures.compare("", *_drawable(pictures, failed.expected, failed.actual))
    place = None
    if explanation.place and (path := path_of(course, assignment, explanation.place.file)):
        place = {"path": path, "line": explanation.place.line}
    return {
        "heading": failed.heading,
        "detail": failed.detail,
        "expected": html_of(drawn.expected),
        "actual": html_of(drawn.actual),
        "difference": failed.difference,
        "claim": failed.claim,
        "example": failed.example,
        "place": place,
        "trace": failed.trace and _trace_json(course, assignment, failed.trace),
        "recording": failed.record and recording_json(course, assignment, failed.record, pictures),
    }


def _trace_json(course: CourseFolder, assignment: str, trace: Trace) -> Json:
    rows = []
    for row in trace.rows:
        path = path_of(course, assignment, row.file) if row.line else None
        place = path and {"path": path, "line": row.line}
        rows.append({"place": place, "depth": row.depth, "code": row.code, "note": row.note})
    return {"title": trace.title, "rows": rows}


def _drawable(pictures: Pictures, *values: str) -> list[str]:
    """Strips list brackets or `<Name: ...>` from the values, unless that hides how they differ."""
    if all(_LIST_OF_WORDS.fullmatch(value) for value in values):
        words = [" ".join(re.findall(r"\w+", value)) for value in values]
        spelt = pictures.spelt_out(*words)
        return spelt if spelt != words else list(values)
    bare = [re.sub(r"<\w+: ([^<>]*)>", r"\1", value) for value in values]
    is_safe = set(bare).isdisjoint(values) and len(set(bare)) > 1
    return pictures.spelt_out(*(bare if is_safe else values))
