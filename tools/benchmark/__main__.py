"""Measures the grader beside a cold pytest and three other graders, and prints a Markdown table.

Linux only. The first run installs each tool from PyPI into an environment of its own; no
measurement uses the internet. A missed target is shown in the table; the exit status is 1 only
when a tool fails or gives a wrong score.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import own
import peers
import staff
import table
import workbench
from measure import CORES, InvalidRun, Measurement, interleave
from workspace import FULL, QUICK, Workspace

PARTS = {
    "single": own.single,
    "help": own.usage,
    "check": own.check,
    "recording": own.recording,
    "workbench": workbench.checking,
    "class": own.classes,
    "staff": staff.staff,
    "messy": own.messy,
    "runaway": own.runaways,
    "otter-grader": peers.otter,
    "check50": peers.check50,
    "gradescope-utils": peers.gradescope_utils,
}
_NEEDS = {"workbench": "check", "staff": "class", "runaway": "single"}  # to be compared with


def main() -> int:
    parser = argparse.ArgumentParser("python tools/benchmark", description=__doc__)
    parser.add_argument(
        "--only",
        action="append",
        choices=[*PARTS, "peers"],
        metavar="NAME",
        help="only this part, and the baseline (repeatable): %(choices)s",
    )
    parser.add_argument("--quick", action="store_true", help="tiny sizes, to see that it all runs")
    parser.add_argument(
        "--work",
        type=Path,
        default=Path(tempfile.gettempdir(), "cardlab-benchmark"),
        metavar="DIR",
        help="where the environments are kept between runs (default: %(default)s)",
    )
    args = parser.parse_args()
    if not Path("/proc/self/smaps_rollup").exists():
        parser.error("this needs Linux, to confine student code and to measure memory")
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < CORES:
        parser.error(f"this needs {CORES} cores")
    os.sched_setaffinity(0, cores[:CORES])
    chosen = set(args.only or PARTS)
    chosen |= {_NEEDS[name] for name in chosen & _NEEDS.keys()}
    if "peers" in chosen:
        chosen |= set(peers.NAMES)
    try:
        args.work.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=args.work.resolve()) as scratch:
            workspace = Workspace(Path(scratch), QUICK if args.quick else FULL)
            measurements = _measurements(workspace, chosen)
            load = os.getloadavg()[0]
            interleave(measurements)
            print(table.markdown(measurements, workspace, load))
    except (InvalidRun, OSError) as error:
        print(f"benchmark: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _measurements(workspace: Workspace, chosen: set[str]) -> list[Measurement]:
    parts = [own.baseline, *(part for name, part in PARTS.items() if name in chosen)]
    if chosen & set(peers.NAMES):
        parts.insert(-len(chosen & set(peers.NAMES)), peers.cardlab)  # just before its peers
    return [measurement for part in parts for measurement in part(workspace)]


if __name__ == "__main__":
    sys.exit(main())
