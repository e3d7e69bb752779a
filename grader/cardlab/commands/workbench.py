"""Build the workbench: one web page in which students read, write, check and pack their work.

The page works offline, and students install nothing. Building it needs Node.js. With --level, it
holds those levels and the ones that they build on.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardlab.commands.options import add_course, add_kit, add_level, kit_and_course
from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.text import printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, required=True, metavar="FILE.html", help="the page to write"
    )
    add_kit(parser)
    add_level(parser)
    add_course(parser)


def run(args: Namespace) -> int:
    from cardlab.verify.solution import warning_about_solution
    from cardlab.workbench.build import workbench_page

    if args.out.suffix.lower() not in (".html", ".htm") or args.out.is_dir():
        raise UnusableInput(f"--out {args.out} is not a page's name; give one like workbench.html.")
    kit, course = kit_and_course(args)
    levels = kit.with_earlier(kit.choose(args.level))
    write_whole(args.out, workbench_page(kit, levels, course))

    names, size = ", ".join(level.name for level in levels), args.out.stat().st_size
    print(printable(f"Wrote {args.out}: {size / 1e6:.1f} MB, for {names}."))
    print("No solution, hidden test or seeded fault was found in it.")
    if warning := warning_about_solution(kit, levels):
        print(printable(warning), file=sys.stderr)
    return 0
