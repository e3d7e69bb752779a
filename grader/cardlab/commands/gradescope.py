"""Build an autograder to upload to a Gradescope programming assignment."""

import math
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardlab.commands import options
from cardlab.errors import UnusableInput
from cardlab.publish.gradescope.plan import VISIBILITY, Plan
from cardlab.text import printable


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
    from cardlab.files import write_whole
    from cardlab.kit.load import load_kit
    from cardlab.publish.gradescope.archive import autograder_zip
    from cardlab.report.words import number

    if args.out.suffix.lower() != ".zip" or args.out.is_dir():
        raise UnusableInput(f"--out {args.out} is not a zip's name; use one like autograder.zip.")
    if args.points is not None and not 0 < args.points < math.inf:
        raise UnusableInput(f"--points {args.points:g} cannot be used; give a number above 0.")
    kit = load_kit(args.kit)
    levels = [level.name for level in kit.choose(args.level)]
    plan = Plan(levels, args.seed, args.feedback, args.visibility, args.points)
    write_whole(args.out, autograder_zip(kit, plan))
    worth = f"{number(args.points)} points" if args.points else "the assignment's total"
    summary = (
        f"Wrote {args.out}. It holds the solutions and hidden tests, so keep it private.\n"
        f"Levels {', '.join(levels)}, scaled to {worth}; seed {plan.seed}; "
        f"feedback {plan.feedback}; visibility {plan.visibility}.\n"
        "Upload it under Configure Autograder in a Gradescope programming assignment."
    )
    print(printable(summary))
    return 0
