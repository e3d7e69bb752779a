"""Turns a failure into what the page shows."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, Callable

from cardlab.checker.course import CourseFolder
from cardlab.checker.results import FailedCheck
from cardlab.runtime.pictures import html_of, pictures_beside

Json = dict[str, Any]
Tell = Callable[[str], object]


def failure_json(course: CourseFolder, assignment: str, failed: FailedCheck) -> Json:
    explanation = failed.explanation
    pictures = pictures_beside(Path(__file__).parents[2])
    drawn = pictures.compare("", *pictures.spelt_out(*_bare(failed.expected, failed.actual)))
    place = None
    if explanation.place:
        file = explanation.place.file
        # A helper that the program borrows may lie outside its assignment's folder.
        paths = [f"{assignment}/{file}", file, *(f"{name}/{file}" for name in course.assignments)]
        path = next((path for path in paths if path in course.files), None)
        place = path and {"path": path, "line": explanation.place.line}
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
