"""Copy the kit out, to change its points, hints, decks or tests, or to add a level."""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardlab.text import printable

_NEXT = """\
Copied the kit to {kit}. It holds the solutions and hidden tests, so keep it private.

Points and hints are in levels/*/rubric.toml, and tests in levels/*/hidden/. After an edit:
  grade rebuild --kit {kit}
  grade verify --kit {kit}
Then add --kit {kit} when you grade, or build the handout or a Gradescope autograder."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")


def run(args: Namespace) -> int:
    from cardlab.kit.load import default_root
    from cardlab.publish.kit_copy import copy_kit

    copy_kit(default_root(), args.folder)
    print(printable(_NEXT.format(kit=shlex.quote(str(args.folder)))))
    return 0
