"""The program that run_autograder starts. It grades the upload and writes results.json.

An unexpected error is not caught. run_autograder has already written a result which says that the
work was not graded, and that result then stands.
"""

import json
import sys
from pathlib import Path

from cardlab.course.final import final_mark
from cardlab.course.model import Course
from cardlab.course.read import CourseFile
from cardlab.errors import GraderFault, UnusableInput
from cardlab.files import write_whole
from cardlab.grading import Grader
from cardlab.intake.read import read_upload
from cardlab.kit.load import load_kit
from cardlab.kit.model import Kit
from cardlab.publish.gradescope.metadata import (
    for_later_uploads,
    read_history,
    read_times,
    total_points,
)
from cardlab.publish.gradescope.plan import Plan
from cardlab.publish.gradescope.results import Result, full_marks, graded, unusable
from cardlab.report.terminal import table
from cardlab.score.model import Score
from cardlab.settings import Settings
from cardlab.stage.model import Submission
from cardlab.stage.pick import stage

_ACTIVE_COUNTS = (
    "Gradescope counts your latest upload, even if an earlier one was better. To have an earlier "
    "one count, activate it under Submission History, or ask your instructor to."
)
_HISTORY_LOST = (
    "The scores of an earlier upload were not available, so a level that was on time in that "
    "upload may be counted as late here. If so, please tell your instructor."
)


def autograde(root: Path) -> Result:
    plan = Plan(**json.loads((root / "source" / "plan.json").read_bytes()))
    kit = load_kit(root / "source" / "kit")
    course = CourseFile(Path("course.toml"), plan.course).course(kit) if plan.course else None
    metadata = root / "submission_metadata.json"
    # A missing folder is not the student's fault, so it must not be reported as an unusable upload.
    folder = (root / "submission").resolve(strict=True)
    try:
        submission = stage(read_upload([folder]), kit)
    except UnusableInput as error:
        result, levels = unusable(str(error)), {}
    else:
        score = _grade(submission, kit, plan)
        if course:
            score = _with_final_mark(score, course, metadata)
        print(table(score, colour=False))
        points = full_marks(score, plan, total_points(metadata))
        result = graded(score, submission.notices, plan, points)
        levels = {name: level["score"] for name, level in score["levels"].items()}
    if course:
        result["extra_data"] |= for_later_uploads(metadata, levels)
        if course.attempt == "best":
            result["output"] += f"\n{_ACTIVE_COUNTS}"
    return result


def _grade(submission: Submission, kit: Kit, plan: Plan) -> Score:
    with Grader(kit, Settings(tuple(plan.levels), plan.seed, strict=plan.strict)) as grader:
        score = grader.grade(submission)
    if not {"user", "landlock"} & set(score["isolation"]):
        raise GraderFault(
            "Student code could read the tests here, so no score is given. Use Gradescope's "
            "standard Ubuntu image, where student code runs as the user nobody."
        )
    return score


def _with_final_mark(score: Score, course: Course, metadata: Path) -> Score:
    final = final_mark(score, *read_times(metadata, course))
    notices = [*score["notices"]]
    if course.deadlines and final["days_late"] and None in read_history(metadata).values():
        notices.append({"code": "history-lost", "message": _HISTORY_LOST, "review": True})
    return {**score, "final": final, "notices": notices}


if __name__ == "__main__":
    root = Path(sys.argv[1]).resolve()
    write_whole(root / "results" / "results.json", json.dumps(autograde(root), indent=2))
