"""The program that run_autograder starts. It grades the upload and writes results.json.

An unexpected error is not caught. run_autograder has already written a result which says that the
work was not graded, and that result then stands.
"""

import json
import sys
from dataclasses import replace
from pathlib import Path

from cardlab.course.final import mark, needs_earlier_attempts
from cardlab.course.model import Course
from cardlab.course.read import CourseFile
from cardlab.errors import GraderFault, UnusableInput
from cardlab.files import write_whole
from cardlab.grading import Grader
from cardlab.intake.read import read_upload
from cardlab.kit.load import load_kit
from cardlab.kit.model import Kit
from cardlab.publish.gradescope.metadata import (
    read_facts,
    read_records,
    record_for_later,
    total_points,
    with_due_date,
)
from cardlab.publish.gradescope.plan import Plan
from cardlab.publish.gradescope.results import Result, full_marks, graded, unusable
from cardlab.report.terminal import table
from cardlab.score.model import Score, ScoreNotice
from cardlab.score.totals import is_left_out
from cardlab.settings import Settings
from cardlab.stage.model import Submission
from cardlab.stage.pick import stage

_ACTIVE_COUNTS = (
    "Gradescope counts your latest upload, even if an earlier one was better. To have an earlier "
    "one count, activate it under Submission History, or ask your instructor to."
)
_HISTORY_LOST = (
    "The scores of an earlier upload were not available, so a level that was on time in that "
    "upload may be counted as late here, or as not handed in. If so, please tell your instructor."
)


def autograde(root: Path) -> Result:
    plan = Plan(**json.loads((root / "source" / "plan.json").read_bytes()))
    kit = load_kit(root / "source" / "kit")
    course = CourseFile(Path("course.toml"), plan.course).course(kit) if plan.course else None
    metadata = root / "submission_metadata.json"
    # A missing folder is not the student's fault, so it must not be reported as an unusable upload.
    folder = (root / "submission").resolve(strict=True)
    try:
        submission = stage(read_upload([folder]), kit, plan.levels)
    except UnusableInput as error:
        result, levels = unusable(str(error)), {}
    else:
        score = _grade(submission, kit, plan)
        levels, marked = score["levels"], _with_final_mark(score, course, metadata)
        print(table(marked, colour=False))
        points = full_marks(marked, plan, total_points(metadata))
        result = graded(marked, submission.notices, plan, points, uploaded=score)
    result["extra_data"] |= record_for_later(metadata, levels)
    if course and course.attempt == "best":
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


def _with_final_mark(score: Score, course: Course | None, metadata: Path) -> Score:
    """Adds the final mark. Gradescope chooses the upload that counts, so this one is the latest."""
    rules = replace(with_due_date(course, metadata), attempt="latest") if course else Course()
    facts = read_facts(metadata, score)
    marked = mark(facts, rules).report()
    may_have_lost = marked["final"]["days_late"] or any(map(is_left_out, marked["levels"].values()))
    is_lost = None in read_records(metadata).values()
    if is_lost and may_have_lost and needs_earlier_attempts(facts, rules):
        lost = ScoreNotice(code="history-lost", message=_HISTORY_LOST, review=True)
        marked["notices"] = [*marked["notices"], lost]
    if not course:
        del marked["final"]
    return marked


if __name__ == "__main__":
    root = Path(sys.argv[1]).resolve()
    write_whole(root / "results" / "results.json", json.dumps(autograde(root), indent=2))
