"""Options that several commands share."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from cardlab.settings import FEEDBACK, Settings

if TYPE_CHECKING:
    from cardlab.course.model import Course
    from cardlab.course.read import CourseFile
    from cardlab.kit.model import Kit

# These defaults are applied only after the course file is read, so that its values come first.
_DEFAULTS = {"kit": None, "level": (), "seed": 0, "feedback": FEEDBACK[0], "strict": False}


def add_kit(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--kit", type=Path, metavar="DIR", help="use your own copy of the kit (see `grade kit`)"
    )


def add_level(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--level",
        action="append",
        default=[],
        metavar="NAME",
        help="only this level: C, B, A or acey in the standard kit (repeatable; default: all)",
    )


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="seed of the random cases (default: 0)"
    )


def add_marking(parser: ArgumentParser) -> None:
    """What to mark, and how much of the result a student sees."""
    add_kit(parser)
    add_level(parser)
    add_seed(parser)
    parser.add_argument(
        "--feedback",
        choices=FEEDBACK,
        help="what a student's report reveals: failing cases and hints (default), hints without "
        "the cases, only which tests passed, or only the marks",
    )
    parser.add_argument(
        "--strict",
        action=BooleanOptionalAction,
        help="mark the code as it is, without first mending small slips such as a missing colon",
    )
    add_course(parser)


def add_course(parser: ArgumentParser) -> None:
    """Call this after the other options are added, and read them with `kit_and_course`."""
    parser.add_argument(
        "--course", type=Path, metavar="FILE", help="your course file (see `grade course`)"
    )
    parser.set_defaults(**dict.fromkeys(_DEFAULTS))


def kit_and_course(args: Namespace, file: "CourseFile | None" = None) -> tuple["Kit", "Course"]:
    """Loads both, and fills in each option that `args` lacks from the course file."""
    from cardlab.course.model import Course
    from cardlab.kit.load import load_kit

    if args.course and not file:
        from cardlab.course.read import CourseFile

        file = CourseFile(args.course)
    for name, value in (_DEFAULTS | (file.flags if file else {})).items():
        if getattr(args, name) is None:
            setattr(args, name, value)
    kit = load_kit(args.kit)
    return kit, file.course(kit) if file else Course()


def add_grading(parser: ArgumentParser) -> None:
    """The options of `add_marking`, and those on how student code is run on this machine."""
    add_marking(parser)
    parser.add_argument(
        "--python", metavar="EXE", help="run student code with this Python, 3.10 or later"
    )
    parser.add_argument(
        "--require-isolation",
        action="store_true",
        help="refuse to grade where student code cannot be confined",
    )


def settings_from(args: Namespace) -> Settings:
    isolated = bool(args.require_isolation)
    return Settings(tuple(args.level), args.seed, args.python, isolated, args.strict)
