"""What every call from the page has in common. page/protocol.ts describes each of them."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Callable

from cardlab.checker.course import CourseFolder
from cardlab.runtime.pictures import Pictures, pictures_beside

Json = dict[str, Any]
Tell = Callable[[str], object]


def path_of(course: CourseFolder, assignment: str, file: str) -> str | None:
    """The path by which the page knows one of a program's files."""
    # A helper that the program borrows may lie outside its assignment's folder.
    paths = [f"{assignment}/{file}", file, *(f"{name}/{file}" for name in course.assignments)]
    return next((path for path in paths if path in course.files), None)


def course_pictures() -> Pictures:
    """The kit's rule for drawing, which was built into the page."""
    return pictures_beside(Path(__file__).parents[2])
