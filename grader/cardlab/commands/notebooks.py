"""Open the notebooks in JupyterLab, in a working folder that has the solutions filled in."""

import contextlib
import os
import shlex
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from cardlab.commands import options
from cardlab.errors import UnusableInput
from cardlab.text import printable

PACKAGES = ("jupyterlab", "ipywidgets", "matplotlib")


def add_arguments(parser: ArgumentParser) -> None:
    options.add_kit(parser)
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("cardlab-notebooks"),
        metavar="DIR",
        help="the working folder; files already in it are kept (default: %(default)s)",
    )
    parser.add_argument(
        "--no-launch", action="store_true", help="prepare the folder, but do not start JupyterLab"
    )


def run(args: Namespace) -> int:
    from cardlab.kit.load import load_kit
    from cardlab.publish.notebook_folder import prepare_folder

    kit = load_kit(args.kit)
    if not args.no_launch:
        _require_jupyter()
    prepared = prepare_folder(kit, args.out)
    print(printable(f"Wrote {len(prepared.written)} files to {args.out}. It holds the solutions."))
    if prepared.kept:
        print("Kept these, which differ from the kit's. Delete one to get a fresh copy:")
        for name in prepared.kept:
            print(f"  {printable(name)}")
    return 0 if args.no_launch else _launch(args.out)


def _require_jupyter() -> None:
    missing = [package for package in PACKAGES if find_spec(package) is None]
    if missing:
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        command = join([sys.executable, "-m", "pip", "install", *PACKAGES])
        raise UnusableInput(f"The notebooks need {', '.join(missing)}; run: {command}")


def _launch(folder: Path) -> int:
    print("Starting JupyterLab. Press Ctrl-C twice to stop it.", flush=True)
    command = [sys.executable, "-m", "jupyterlab", "--LabApp.default_url=/lab/tree/notebooks"]
    lab = subprocess.Popen(command, cwd=folder)
    while lab.returncode is None:
        # Ctrl-C reaches JupyterLab too, which asks before it stops and then closes its kernels.
        with contextlib.suppress(KeyboardInterrupt):
            lab.wait()
    if lab.returncode != 0:
        raise UnusableInput("JupyterLab stopped with an error; see its message above.")
    return 0
