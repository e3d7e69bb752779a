"""Grade a whole class: the download of Canvas, Moodle, Blackboard, Brightspace or Gradescope,
or any folder or zip of submissions. Run it again to carry on, or to grade what has changed.
The results folder remembers the settings and the sheets that it was given."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from cardlab.commands import options
from cardlab.errors import UnusableInput
from cardlab.platforms.known import FOLDER, PLATFORMS
from cardlab.text import counted, printable, some_of

if TYPE_CHECKING:
    from cardlab.classroom.copies import Match
    from cardlab.classroom.results import Result
    from cardlab.classroom.run import Request, Summary

_LISTED = 12  # in the terminal; index.html has them all


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "path",
        nargs="?",
        type=Path,
        metavar="PATH",
        help="the download: a zip or a folder; without it, DIR is written up again",
    )
    add("--out", type=Path, required=True, metavar="DIR", help="where the results are kept")
    add("--gradebook", type=Path, metavar="FILE", help="your gradebook's export, to be filled in")
    add("--gradebook-column", metavar="TITLE", help="its column to fill, if it has several")
    add("--gradebook-points", type=_points, metavar="N", help="what that column is out of")
    add("--gradebook-key", metavar="TITLE", help="its column of usernames, if that is not found")
    add(
        "--adjustments",
        type=Path,
        metavar="FILE",
        help="a CSV of student,level,points,reason; it is kept as DIR/adjustments.csv, "
        "which every later run applies",
    )
    add("--extensions", type=Path, metavar="FILE", help="a CSV of student,due; kept likewise")
    add("--times", type=Path, metavar="FILE", help="a CSV of student,submitted; kept likewise")
    add(
        "--forget",
        action="append",
        default=[],
        type=lambda name: name.lower().lstrip("-").replace("_", "-"),
        metavar="NAME",
        help="clear a setting that DIR remembers, such as seed, due or extensions (repeatable)",
    )
    add("--similar", action="store_true", help="look for copies, and write DIR/similar.csv")
    add(
        "--past",
        action="append",
        type=lambda text: Path(text).absolute(),
        metavar="DIR",
        help="also compare with an earlier class's results or download (repeatable)",
    )
    add("--due", type=_deadline, metavar="TIME", help="the deadline, like '2025-12-05 23:59'")
    platforms = [platform.name for platform in (*PLATFORMS, FOLDER)]
    add("--platform", type=str.lower, choices=platforms, help="default: told from the names")
    add("--jobs", type=count, metavar="N", help="students at a time (default: one for each core)")
    options.add_grading(parser)
    parser.set_defaults(similar=None, require_isolation=None)  # A remembered value may fill these.


def run(args: Namespace) -> int:
    return carry_out(request_from(args))


def request_from(args: Namespace) -> "Request":
    from cardlab.classroom.kept_sheets import KEPT_AS, sheet_for
    from cardlab.classroom.run import Request
    from cardlab.commands.remembered import OPTIONS, Remembered
    from cardlab.pool import cores

    names = [name.replace("_", "-") for name in (*OPTIONS, *KEPT_AS)]
    if unknown := set(args.forget) - set(names):
        raise UnusableInput(
            f"There is no setting {min(unknown)!r} to forget; choose from {', '.join(names)}."
        )
    about_gradebook = args.gradebook_column or args.gradebook_points or args.gradebook_key
    remembered = Remembered(args)
    for note in remembered.notes:
        print(printable(note), flush=True)
    kit, course = options.kit_and_course(args, remembered.course)
    request = Request(
        download=args.path,
        out=args.out,
        kit=kit,
        settings=options.settings_from(args),
        feedback=args.feedback,
        jobs=args.jobs or cores(),
        platform=args.platform,
        due=args.due,
        adjustments=args.adjustments,
        gradebook=args.gradebook,
        gradebook_column=args.gradebook_column,
        gradebook_points=args.gradebook_points,
        gradebook_key=args.gradebook_key,
        course=course,
        extensions=args.extensions,
        times=args.times,
        similar=bool(args.similar),
        past=args.past or (),
        forget=args.forget,
        remember=remembered.to_save,
    )
    if about_gradebook and not sheet_for(request, "gradebook"):
        raise UnusableInput("A gradebook's column or points need its export; add --gradebook FILE.")
    return request


def remembered_request(out: Path, course: Path | None) -> "Request":
    """The request to write a graded class up again, with all that its folder remembers."""
    from cardlab.classroom.record import load_record
    from cardlab.classroom.store import Store

    if not load_record(Store(out)):
        raise UnusableInput(f"First run `grade class` on the download, with --out {out}.")
    parser = ArgumentParser()
    add_arguments(parser)
    args = parser.parse_args([f"--out={out}"])
    args.course = course
    return request_from(args)


def carry_out(request: "Request") -> int:
    from cardlab.classroom.run import grade_class

    summary = grade_class(request)
    for line in _lines(summary, request.out):
        print(printable(line.replace("\n", " ")))
    return 1 if summary.faults else 0


def _flags(result: "Result") -> str:
    from cardlab.report.flags import flag_words

    codes = dict.fromkeys(notice.code for notice in result.notices if notice.review)
    return f"{', '.join(codes)} ({'; '.join(map(flag_words, codes))})"


def _lines(summary: "Summary", out: Path) -> Iterator[str]:
    overview = summary.overview
    results, missed = overview.results, sum(bool(result.reason) for result in overview.results)
    yield (
        f"{counted(len(results), 'student')} ({overview.platform.title()}): "
        f"{summary.graded_now} graded, {len(results) - summary.graded_now - missed} unchanged, "
        f"{missed} not graded."
    )
    yield from overview.notes
    looks = [f"{each.student.key}: {each.reason or _flags(each)}" for each in overview.looks]
    yield from section("Who needs a look", looks)
    moved = [f"{result.student.key}: {how}" for result, how in overview.moved]
    yield from section("Marks that moved", moved if summary.changed else [])
    shares = [
        f"{out / 'review' / each.marker}.html: {each.done} of {each.total} marked"
        for each in overview.markers
    ]
    yield from section("Markers' pages", shares)
    if unmarked := [each.student.key for each in overview.unmarked]:
        yield from ("", f"Not marked by hand yet ({len(unmarked)}): {some_of(unmarked)}.")
    if overview.similar is not None:
        yield from _similar_pairs(overview.similar)
    if book := overview.gradebook:
        yield from ("", f"{out / book.name}: {book.summary}.")
        for title, names in book.lists.items():
            yield from section(title, names)
    yield from ("", f"Open {out / 'index.html'}; the marks are in {out / 'grades.csv'}.")
    yield f"Then, from {out}, in this order:"
    yield from (f"  {step}. {what}" for step, what in enumerate(overview.uploads, 1))


def _similar_pairs(similar: Sequence["Match"]) -> Iterator[str]:
    """The lines on similar programs. A pair is named only in the run that finds it."""
    new = [f"{match.score:.2f} {' / '.join(match.names)}" for match in similar if match.is_new]
    yield from section("Unusually similar", new)
    if known := sum(match.stands_out for match in similar) - len(new):
        yield from ("", f"Similar pairs that were listed before: {known}. They are in index.html.")
    elif not new:
        yield from ("", "No two programs are unusually similar.")


def section(title: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield from ("", f"{title} ({len(lines)}):", *(f"  {line}" for line in lines[:_LISTED]))
    if len(lines) > _LISTED:
        yield f"  and {len(lines) - _LISTED} more, in index.html"


def _deadline(text: str) -> datetime:
    from cardlab.course.times import read_deadline

    try:
        return read_deadline(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from error


def _points(text: str) -> Decimal:
    if re.fullmatch(r"\d+([.,]\d\d?)?", text) and (points := Decimal(text.replace(",", "."))):
        return points
    raise ArgumentTypeError(f"{text!r} is not a number above 0, like 20 or 12.5")


def count(text: str) -> int:
    if text.isdecimal() and int(text):
        return int(text)
    raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
