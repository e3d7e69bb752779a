"""Make a kit from your own solution and its pytest or unittest files.

With no files, it makes a small example. Data files that your code names are found and copied.
"""

import math
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.kit.model import BESIDE_STUDENT_CODE, Kit
from cardlab.text import counted, in_a_list, number, printable

_NEXT = """
Next:
  1. Say what the task is in {level}/handout.md. It has only what your stubs say.
  2. Read the stubs in {stubs}/, and the points in {level}/rubric.toml.
  3. grade handout --kit {kit} --out students.zip
  4. grade class DOWNLOAD --kit {kit} --out results
After an edit, run `grade rebuild --kit {kit}` and `grade verify --kit {kit}`."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    add_files = partial(
        parser.add_argument, nargs="+", action="extend", default=[], type=Path, metavar="FILE"
    )
    add_files("--solution", help="your finished version of each file that students write")
    add_files("--tests", help="the pytest or unittest files that mark them")
    add_files(
        "--given", "--data", help="modules, data and folders that students receive as they are"
    )
    parser.add_argument(
        "--seconds",
        type=float,
        default=1,
        metavar="N",
        help="the processor time for one test (default: 1)",
    )


def run(args: Namespace) -> int:
    from cardlab.drafting.draft import draft_kit

    if (args.solution or args.tests or args.given) and not (args.solution and args.tests):
        raise UnusableInput("Give both --solution and --tests, or no files for an example.")
    if not 0 < args.seconds < math.inf:
        raise UnusableInput(f"--seconds {args.seconds:g} cannot be used; give a number above 0.")
    kit = draft_kit(args.folder, args.solution, args.tests, args.given, args.seconds)
    print(printable("\n".join(_summary(kit, args.folder))))
    return 0


def _summary(kit: Kit, folder: Path) -> Iterator[str]:
    (level,), (assignment,) = kit.levels, kit.assignments.values()
    assert level.suite
    yield f"Wrote the kit {folder}. It holds your solution and tests, so keep it private."
    yield "Your solution passes every test. Students write:"
    for file in level.files:
        points = [test.points for test in level.criteria if test.file == file]
        yield f"  {file}: {counted(len(points), 'test')}, {number(sum(points))} points"
    if free := [test.id for test in level.criteria if not test.points]:
        yield f"These tests earn nothing, as their @weight is 0 or missing: {in_a_list(free)}."
    if given := [*assignment.provided, *assignment.data]:
        yield f"They are given {in_a_list(given)}."
    if kept := [*level.suite.files.keys() - level.suite.test_files, *level.suite.data]:
        yield f"Only the tests have {in_a_list(sorted(kept))}. Use --given for what students need."
    yield BESIDE_STUDENT_CODE
    paths = {"level": folder / "levels" / level.name, "stubs": folder / "starter" / level.name}
    yield _NEXT.format(**paths, kit=shlex.quote(str(folder)))
