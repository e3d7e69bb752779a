"""Turns a failure into what the page shows."""

from __future__ import annotations

import re

from cardlab.checker.course import CourseFolder
from cardlab.checker.results import FailedCheck
from cardlab.runtime.pictures import html_of
from cardlab.workbench.bridge.protocol import Json, course_pictures, path_of


def failure_json(course: CourseFolder, assignment: str, failed: FailedCheck) -> Json:
    explanation, pictures = failed.explanation, course_pictures()
    drawn = pictures.compare("", *pictures.spelt_out(*_bare(failed.expected, failed.actual)))
    place = None
    if explanation.place and (path := path_of(course, assignment, explanation.place.file)):
        place = {"path": path, "line": explanation.place.line}
    return {
        "claim": failed.claim,
        "example": failed.example,
        "message": explanation.message,
        "expected": html_of(drawn.expected),
        "actual": html_of(drawn.actual),
        "place": place,
    }


def _bare(*values: str) -> list[str]:
    """Turns each "<Class: text>" into its text, unless that could hide how the values differ."""
    bare = [re.sub(r"<\w+: ([^<>]*)>", r"\1", value) for value in values]
    return bare if set(bare).isdisjoint(values) and len(set(bare)) > 1 else list(values)
