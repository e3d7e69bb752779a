"""Write a course file to fill in: the course's name, deadline, points and late policy."""

import json
from argparse import ArgumentParser, Namespace
from importlib.resources import files
from pathlib import Path

from cardlab.commands.options import add_kit
from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.text import printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, default=Path("course.toml"), metavar="FILE", help="default: %(default)s"
    )
    add_kit(parser)


def run(args: Namespace) -> int:
    from cardlab.kit.load import load_kit
    from cardlab.kit.model import LEVEL_POINTS

    if args.out.exists():
        raise UnusableInput(f"{args.out} is already there; edit it, or give --out another name.")
    kit = load_kit(args.kit)
    names = [level.name for level in kit.levels]
    keys = [name if name.isascii() and name.isalnum() else json.dumps(name) for name in names]
    text = files("cardlab.course").joinpath("course.toml").read_text("utf-8")
    points = "\n".join(f"# {key} = {LEVEL_POINTS}" for key in keys)
    text = text.format(levels=json.dumps(names), points=points, first=keys[0])
    if args.kit:
        text = text.replace(
            '# kit = "my-kit"', f"kit = {json.dumps(str(kit.root), ensure_ascii=False)}"
        )
    write_whole(args.out, text)
    print(printable(f"Wrote {args.out}. Edit it, then add --course {args.out} to other commands."))
    return 0
