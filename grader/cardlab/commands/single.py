"""Grade one submission: print a table, and write score.json and feedback.html."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from cardlab.commands import options
from cardlab.text import printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="a zip, a .tgz, a folder, or one student's loose files",
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="where to write (default: grades/<name>)"
    )
    parser.add_argument(
        "--json",
        action="store_true",
        help="print the score as JSON, and nothing else; write files only with --out",
    )
    options.add_grading(parser)


def run(args: Namespace) -> int:
    from cardlab.sandbox.launcher import Launcher

    # The launcher's server takes a while to get ready, so it starts before anything is imported.
    with closing(Launcher(args.python)) as launcher:
        from cardlab.grading import Grader
        from cardlab.intake.read import read_upload
        from cardlab.report.save import save_report, to_json
        from cardlab.report.terminal import table
        from cardlab.stage.pick import stage

        kit, course = options.kit_and_course(args)
        submission = stage(read_upload(args.paths), kit, args.level)
        with Grader(kit, options.settings_from(args), launcher) as grader:
            score = grader.grade(submission)
    if args.course:
        from cardlab.course.facts import Attempt, Facts
        from cardlab.course.final import mark

        score = mark(Facts([Attempt(score)]), course).report()

    folder = args.out or Path("grades", _folder_name(submission.name))
    if args.out or not args.json:
        save_report(score, folder, kit, args.feedback)
    if args.json:
        print(to_json(score).rstrip("\n"))
    else:
        print(table(score, colour=sys.stdout.isatty() and not os.environ.get("NO_COLOR")).rstrip())
        if items := " and ".join(item.name for item in course.by_hand):
            print(printable(f"\nThe final mark has no points yet for {items}, marked by hand."))
        print(printable(f"\nWrote {folder / 'score.json'} and feedback.html beside it."))
    return 0


def _folder_name(name: str) -> str:
    safe = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name).strip(". ") or "submission"
    return os.fsdecode(safe.encode(errors="replace"))  # This name works in any locale.
