"""Build an autograder to upload to a Gradescope programming assignment."""

import math
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardlab.commands import options
from cardlab.errors import UnusableInput
from cardlab.publish.gradescope.plan import VISIBILITY, Plan
from cardlab.text import number, printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.zip", help="the zip")
    options.add_marking(parser)
    parser.add_argument(
        "--visibility",
        choices=VISIBILITY,
        default="after_published",
        help="when students see their results and total (default: %(default)s)",
    )
    parser.add_argument(
        "--points",
        type=float,
        metavar="N",
        help="what full marks are worth (default: the assignment's total on Gradescope; "
        "set this if the assignment also has a part that you grade by hand)",
    )


def run(args: Namespace) -> int:
    from cardlab.course.read import CourseFile
    from cardlab.files import write_whole
    from cardlab.publish.gradescope.archive import autograder_zip

    if args.out.suffix.lower() != ".zip" or args.out.is_dir():
        raise UnusableInput(f"--out {args.out} is not a zip's name; use one like autograder.zip.")
    if args.points is not None and not 0 < args.points < math.inf:
        raise UnusableInput(f"--points {args.points:g} cannot be used; give a number above 0.")
    file = CourseFile(args.course) if args.course else None
    kit, course = options.kit_and_course(args, file)
    if not course.timezone and any(not deadline.tzinfo for deadline in course.all_deadlines):
        raise UnusableInput(
            f"{args.course} has a deadline but no timezone, and Gradescope's clock is not yours; "
            'add a line like timezone = "America/Chicago" at the top.'
        )
    levels = [level.name for level in kit.choose(args.level)]
    text = file.text if file else None
    plan = Plan(levels, args.seed, args.feedback, args.visibility, args.points, text, args.strict)
    write_whole(args.out, autograder_zip(kit, plan))
    worth = f"{number(args.points)} points" if args.points else "the assignment's total"
    summary = (
        f"Wrote {args.out}. It holds the solutions and hidden tests, so keep it private.\n"
        f"Levels {', '.join(levels)}, scaled to {worth}; seed {plan.seed}; "
        f"feedback {plan.feedback}; visibility {plan.visibility}.\n"
        "Upload it under Configure Autograder in a Gradescope programming assignment."
    )
    print(printable(summary))
    if course.items:
        print("The autograder gives no points for [review] items; add a manual question for each.")
    if course.quiz_points:
        print("The autograder gives no points for the [quiz]; add a manual question for it.")
    if course.late.deducts:
        print("Students can hand in late only if you set a late due date on Gradescope.")
    if course.attempt == "best":
        print(
            'The autograder cannot apply attempt = "best". Gradescope counts each student\'s '
            "latest upload, even if an earlier one was better, unless the student or you activate "
            "another under Submission History. Students are told so after each upload."
        )
        if args.visibility != "visible":
            print(
                "Students will not see their scores in time to choose. Build again with "
                "--visibility visible, or activate each student's best upload before you publish."
            )
    return 0
