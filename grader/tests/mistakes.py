"""Model-written beginners' mistakes. Each is a small change to the solution."""

import io
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

import tomli

from cardlab.checker.advice import warnings_on_code
from cardlab.checker.checks import check
from cardlab.checker.course import CourseFolder
from cardlab.checker.results import DONE
from cardlab.checker.terminal.report import Report
from cardlab.kit.load import load_kit
from cardlab.publish.starter import starter_files


def read_mistakes(name):
    path = Path(__file__).parent / "causes" / f"{name}.toml"
    return tomli.loads(path.read_text("utf-8"))["mistake"]


def with_mistake(files, mistake):
    path = next(path for path in files if path.endswith(f"/{mistake['file']}"))
    assert files[path].decode().count(mistake["old"]) == 1, mistake["about"]
    return files | {path: files[path].decode().replace(mistake["old"], mistake["new"]).encode()}


def checked(kit, files, mistake):
    """The student's folder, and the results of the steps that the mistake spoils."""
    course = CourseFolder(_handed_out(kit.root) | files)
    level = course.level(mistake["level"])
    return course, check(course, [step for step in level.steps if step.name == mistake["step"]])


def said_by_checker(kit, files, mistake):
    """What check.py shows for those steps."""
    course, results = checked(kit, files, mistake)
    level = course.level(mistake["level"])
    assert any(result.state != DONE for result in results)
    with redirect_stdout(io.StringIO()) as shown:
        Report(course, results, warnings_on_code(course, [level])).steps()
    return " ".join(shown.getvalue().split())


@cache
def _handed_out(root):
    return starter_files(load_kit(root))
