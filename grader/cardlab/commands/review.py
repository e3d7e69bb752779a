"""Share a graded class out to be marked by hand. Each marker gets DIR/review/NAME.html, and sends
back the file that its Save button gives. Put those files in DIR/review/, then run this again,
or `grade class`, to merge them. Nobody is graded again, and DIR remembers every option."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from pathlib import Path

from cardlab.commands import classroom
from cardlab.errors import UnusableInput


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("out", type=Path, metavar="DIR", help="the results of `grade class`")
    add("--markers", nargs="+", default=[], metavar="NAME", help="who marks")
    add(
        "--overlap",
        type=lambda text: 0 if text == "0" else classroom.count(text),
        metavar="N",
        help="give N of each marker's students to a second marker too, to compare their marking",
    )
    add("--hide-names", action=BooleanOptionalAction, help="the pages open with names hidden")
    add(
        "--section",
        action="append",
        default=[],
        metavar="SECTION=NAME",
        help='give a section of the gradebook to its own markers, like "Lab 1=one" (repeatable)',
    )
    add("--course", type=Path, metavar="FILE", help="your course file, if DIR does not know it")


def run(args: Namespace) -> int:
    from cardlab.review.saved import read_shares
    from cardlab.review.sharing import marker_names, markers_by_section

    remembered = classroom.remembered_request(args.out, args.course)
    markers, sections = marker_names(args.markers), markers_by_section(args.section)
    if not markers and not read_shares(args.out / "review"):
        markers = [marker for team in sections.values() for marker in team]
        if not markers:
            raise UnusableInput("Say who marks, like --markers one two.")
    request = replace(
        remembered,
        markers=markers,
        overlap=args.overlap,
        hide_names=args.hide_names,
        marker_sections=sections,
    )
    return classroom.carry_out(request)
