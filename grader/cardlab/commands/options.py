"""Options that several commands share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardlab.settings import FEEDBACK, Settings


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
        default=FEEDBACK[0],
        help="what a student's report reveals: failing cases and hints (default), hints without "
        "the cases, only which tests passed, or only the marks",
    )


def add_grading(parser: ArgumentParser) -> None:
    """add_marking, and how student code is run on this machine."""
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
    return Settings(tuple(args.level), args.seed, args.python, args.require_isolation)
