"""Rebuild a kit's starter/ from its solutions/ and levels/ folders.

Everything in starter/ is replaced, so make your edits in those two.
"""

from argparse import ArgumentParser, Namespace

from cardlab.commands.options import add_kit
from cardlab.text import printable


def add_arguments(parser: ArgumentParser) -> None:
    add_kit(parser)


def run(args: Namespace) -> int:
    from cardlab.kit.load import CONFIRMED, load_kit
    from cardlab.publish.starter import write_starter
    from cardlab.verify.changes import confirm

    kit = load_kit(args.kit)
    changed = write_starter(kit)
    for level in kit.levels:
        if not (level.folder / CONFIRMED).exists():  # From now on, `grade verify` notices changes.
            confirm(kit, level)
    for name in changed:
        done = "wrote" if (kit.root / "starter" / name).exists() else "removed"
        print(printable(f"{done} {name}"))
    print(printable(f"{kit.root / 'starter'} is up to date."))
    return 0
