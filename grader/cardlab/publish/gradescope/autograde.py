"""What run_autograder starts: grades the upload and writes results.json.

Any error is left to end the process, since run_autograder has already written the result that
tells the student so.
"""

import json
import math
import sys
from pathlib import Path

from cardlab.course.final import final_mark
from cardlab.course.read import CourseFile
from cardlab.errors import GraderFault, UnusableInput
from cardlab.files import write_whole
from cardlab.grading import Grader
from cardlab.intake.read import read_upload
from cardlab.kit.load import load_kit
from cardlab.publish.gradescope.plan import Plan
from cardlab.publish.gradescope.results import Result, full_marks, graded, unusable
from cardlab.publish.gradescope.times import read_times
from cardlab.report.terminal import table
from cardlab.settings import Settings
from cardlab.stage.pick import stage


def autograde(root: Path) -> Result:
    plan = Plan(**json.loads((root / "source" / "plan.json").read_bytes()))
    kit = load_kit(root / "source" / "kit")
    folder = (root / "submission").resolve(strict=True)  # its absence is not the student's doing
    try:
        submission = stage(read_upload([folder]), kit)
    except UnusableInput as error:
        return unusable(str(error))
    with Grader(kit, Settings(tuple(plan.levels), plan.seed, strict=plan.strict)) as grader:
        score = grader.grade(submission)
    if not {"user", "landlock"} & set(score["isolation"]):
        raise GraderFault(
            "Student code could read the tests here, so no score is given; use Gradescope's "
            "standard Ubuntu image, where it runs as the user nobody."
        )
    print(table(score, colour=False))
    metadata = root / "submission_metadata.json"
    if plan.course is not None:
        course = CourseFile(Path("course.toml"), plan.course).course(kit)
        score["final"] = final_mark(score, *read_times(metadata, course))
    return graded(score, submission.notices, plan, full_marks(score, plan, total_points(metadata)))


def total_points(metadata: Path) -> float | None:
    """What the assignment is worth on Gradescope, if that has been set."""
    try:
        points = float(json.loads(metadata.read_bytes())["assignment"]["total_points"])
    except (OSError, ValueError, LookupError, TypeError):
        return None
    return points if 0 < points < math.inf else None


if __name__ == "__main__":
    root = Path(sys.argv[1]).resolve()
    write_whole(root / "results" / "results.json", json.dumps(autograde(root), indent=2))
