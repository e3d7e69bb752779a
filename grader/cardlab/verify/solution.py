"""A kit's own solution, as a submission."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardlab.errors import GraderFault, UnusableInput
from cardlab.grading import Grader
from cardlab.kit.load import default_root
from cardlab.kit.model import Kit, Level
from cardlab.settings import Settings
from cardlab.stage.model import Submission, Work
from cardlab.text import some_of
from cardlab.verify.faults import Fault


def solution(kit: Kit, fault: Fault | None = None) -> Submission:
    work = {name: Work(each.solution) for name, each in kit.assignments.items()}
    if fault:
        own = work[fault.assignment]
        work[fault.assignment] = replace(own, sources={**own.sources, **fault.files})
    return submission_of(work)


def submission_of(work: Mapping[str, Work]) -> Submission:
    return Submission("verify", None, None, "", work)


def warning_about_solution(kit: Kit, levels: Sequence[Level]) -> str:
    """What to tell an instructor who is about to set work that their own solution fails."""
    if kit.root == default_root():
        return ""
    try:
        with Grader(kit, Settings(strict=True)) as grader:
            score = grader.grade(solution(kit), levels)
    except (UnusableInput, GraderFault) as error:
        return f"Warning: this kit cannot mark its own solution. {error}"
    tests = [test for level in score["levels"].values() for test in level["tests"]]
    if failed := [test["id"] for test in tests if test["outcome"] != "passed"]:
        return (
            f"Warning: the solution fails its own hidden tests ({some_of(failed)}). Run "
            "`grade verify` on this kit before students receive the work."
        )
    return ""
