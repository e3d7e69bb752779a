"""Share a graded class out to be marked by hand. Each marker gets DIR/review/NAME.html, and sends
back the file that its Save button gives. Put those files in DIR/review/, then run this again,
or `grade class`, to merge them. Nobody is graded again."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from cardlab.commands import classroom
from cardlab.errors import UnusableInput


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("out", type=Path, metavar="DIR", help="the results of `grade class`")
    add("--markers", nargs="+", default=[], metavar="NAME", help="who marks; DIR remembers them")
    add(
        "--overlap",
        type=classroom.count,
        default=0,
        metavar="N",
        help="give N of each marker's students to a second marker too, to compare their marking",
    )
    add("--hide-names", action="store_true", help="the pages open with students' names hidden")
    add("--course", type=Path, metavar="FILE", help="your course file, if DIR does not know it")


def run(args: Namespace) -> int:
    from cardlab.classroom.record import load_record
    from cardlab.classroom.store import Store
    from cardlab.review.saved import read_shares
    from cardlab.review.sharing import marker_names

    if not load_record(Store(args.out)):
        raise UnusableInput(f"First run `grade class` on the download, with --out {args.out}.")
    if not args.markers and (
        args.overlap or args.hide_names or not read_shares(args.out / "review")
    ):
        raise UnusableInput("Say who marks, like --markers one two.")
    markers = marker_names(args.markers)
    # Everything else is as the results folder remembers it.
    parser = ArgumentParser()
    classroom.add_arguments(parser)
    options = parser.parse_args([f"--out={args.out}"])
    options.course = args.course
    request = classroom.request_from(options)
    return classroom.carry_out(
        replace(request, markers=markers, overlap=args.overlap, hide_names=args.hide_names)
    )
