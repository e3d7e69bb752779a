"""Builds submission.zip."""

from __future__ import annotations

import io
import zipfile
from dataclasses import dataclass

from cardlab.checker.course import README, CannotCheck, CourseFolder
from cardlab.checker.work import given_paths, misplaced_work, work_in
from cardlab.runtime.files import text_of
from cardlab.runtime.readme import Author, parse_readme

ZIP_NAME = "submission.zip"
NOT_WORK = (ZIP_NAME, "pytest.ini", "START-HERE.html", "MARKING.html", "workbench.html")


@dataclass(frozen=True)
class Package:
    author: Author
    packed: list[str]
    left_out: list[str]  # the student's other files, which their program does not seem to need
    zipped: bytes


def pack(course: CourseFolder) -> Package:
    author = parse_readme(text_of(course.files.get(README, b"")).split("\n"))
    fields = {"Name": author.name, "ID": author.id}
    if lacking := [label for label, value in fields.items() if not value]:
        raise CannotCheck(
            f"{README} has no {' and no '.join(lacking)} yet. Fill it in like this, with your own "
            "details,\nsave it, and submit again:\n\n    Name: Sample Student\n    ID: sample001"
        )
    paths = {README, *(path for path, _ in misplaced_work(course))}
    paths.update(f"{level.assignment}/{file}" for level in course.levels for file in level.provided)
    paths.update(*(work_in(course, name).paths for name in course.assignments))
    packed = sorted(paths & course.files.keys())
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for path in packed:
            archive.writestr(path, course.files[path], zipfile.ZIP_DEFLATED)
    others = course.files.keys() - paths - given_paths(course) - {*NOT_WORK}
    return Package(author, packed, sorted(others - {*course.manifests}), zipped.getvalue())
