"""Prints the CPU seconds that a check of level B spends on recording and showing its failures.

Run it with the student's Python, in a student's folder.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

sys.path.insert(0, "_course")

from cardlab.checker import checks, reruns
from cardlab.checker.course import read_course

spent: list[float] = []


def timed(owner: object, name: str) -> Any:
    function: Callable[..., object] = getattr(owner, name)

    def call(*arguments: object) -> object:
        start = time.process_time()
        result = function(*arguments)
        spent.append(time.process_time() - start)
        return result

    return patch.object(owner, name, call)


course = read_course(Path.cwd())
with timed(reruns.Reruns, "_record"), timed(checks, "with_run_shown"):
    results = checks.check(course, course.level("B").steps, every_run=False)
if not any(result.failed and result.failed.trace for result in results):
    sys.exit("No failure was recorded.")
print(sum(spent))
