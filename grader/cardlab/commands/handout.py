"""Build the students' zip: stubs, handouts, public tests, notebooks and check.py.

With --level, release the course in parts, each level once. Students unpack a later part over the
earlier ones, and it replaces nothing that they wrote.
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
        "--out", type=Path, required=True, metavar="FILE.zip", help="the zip to write"
    )
    parser.add_argument(
        "--workbench",
        action="store_true",
        help="add workbench.html, in which students need install nothing (needs Node.js to build)",
    )
    add_kit(parser)
    add_level(parser)
    add_course(parser)


def run(args: Namespace) -> int:
    from cardlab.publish.handout import handout_files
    from cardlab.publish.zips import zip_of
    from cardlab.verify.solution import warning_about_solution

    if args.out.suffix.lower() != ".zip" or args.out.is_dir():
        raise UnusableInput(f"--out {args.out} is not a zip's name; give one such as cards.zip.")
    kit, course = kit_and_course(args)
    levels = kit.choose(args.level)
    files = handout_files(kit, levels, course, args.workbench)
    if args.workbench:
        from cardlab.workbench.build import workbench_page

        files["workbench.html"] = workbench_page(kit, levels, course).encode()
    write_whole(args.out, zip_of(files))

    names = ", ".join(level.name for level in levels)
    print(printable(f"Wrote {args.out}: {len(files)} files, for {names}."))
    print("No solution, hidden test or seeded fault was found in it.")
    if warning := warning_about_solution(kit, levels):
        print(printable(warning), file=sys.stderr)
    last = {level.assignment: level.order for level in levels}
    lacking = [
        level.name
        for level in kit.levels
        if level not in levels and level.order < last.get(level.assignment, level.order)
    ]
    if lacking:
        print(printable(f"Students unpack it over what they have for {', '.join(lacking)}."))
    if len(levels) < len(kit.levels):
        print("Leave these levels out of later parts: a second copy would replace students' work.")
    return 0
