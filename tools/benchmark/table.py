"""The targets, and the results as Markdown."""

import operator
import os
import platform
import re
import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from measure import CORES, Measurement
from own import RUNAWAYS
from workspace import QUICK, Workspace

Row = Sequence[str]

_BASELINES = {"single": 2.5, "help": 0.5, "check": 2, "small class": 0.6, "large class": 0.6}
_LEADS = {"otter-grader": 20, "check50": 5, "gradescope-utils, large": 1}
_TIME_GROWTH, _MEMORY_GROWTH, _MEGABYTES = 10.5, 1.5, 400
_WORKBENCH, _MENDING, _RUNAWAY = 2, 1.25, 5
_RECORDING_SECONDS = 0.2
_COMPARISONS = {"at most": operator.le, "at least": operator.ge, "under": operator.lt}


def markdown(measurements: Sequence[Measurement], workspace: Workspace, load: float) -> str:
    named = {measurement.name: measurement for measurement in measurements}
    rows = [("Measured", "Figure", "Ratio", "Target", "Met"), ["---"] * 5]
    rows += [*_times(named), *_comparisons(named), *_staff(named)]
    lines = [f"| {' | '.join(row)} |" for row in rows]
    if workspace.sizes == QUICK:
        lines[:0] = ["**A quick run: its classes are too small to judge the targets by.**", ""]
    notes = [*_conditions(workspace, load), *_methods(measurements)]
    return "\n".join([*lines, "", *(f"- {note}" for note in notes)])


def _times(measurements: Mapping[str, Measurement]) -> Iterator[Row]:
    for name, measurement in measurements.items():
        times = sorted(cost.seconds for cost in measurement.costs)
        figure = f"{_number(measurement.seconds)} s"
        if len(times) > 1:
            figure += f" ({_number(times[0])} to {_number(times[-1])}, {len(times)} runs)"
        if measurement.students > 1:
            figure += f"; {_number(measurement.each)} s a student"
        ratio = measurement.each / measurements["baseline"].seconds
        verdict = _verdict(ratio, "at most", _BASELINES.get(name))
        if name == "recording":
            verdict = _verdict(measurement.seconds, "under", _RECORDING_SECONDS, "s")
        yield measurement.label, figure, f"{_number(ratio)} × baseline", *verdict


def _comparisons(measurements: Mapping[str, Measurement]) -> Iterator[Row]:
    for name in filter(measurements.__contains__, _LEADS):
        peer, comma, size = name.partition(",")
        ours = measurements[f"cardlab{comma}{size}"]
        lead = measurements[name].seconds / ours.seconds
        label = f"cardlab against {peer}, {ours.students} students"
        yield label, "", f"{_number(lead)} × as fast", *_verdict(lead, "at least", _LEADS[name])
    single_runaways = [name for name, (function, _) in RUNAWAYS.items() if function]
    for label, name, other, limit in (
        ("the workbench against `check.py`", "workbench", "check", _WORKBENCH),
        ("the messy class against `--strict`", "messy", "messy, strict", _MENDING),
        *((f"{name}, against correct work", name, "single", _RUNAWAY) for name in single_runaways),
    ):
        if name in measurements:
            ratio = measurements[name].seconds / measurements[other].seconds
            yield label, "", f"{_number(ratio)} ×", *_verdict(ratio, "at most", limit)
    if "large class" not in measurements:
        return
    small, large = measurements["small class"], measurements["large class"]
    for what, growth, limit in (
        ("time", large.seconds / small.seconds, _TIME_GROWTH),
        ("peak memory", large.megabytes / small.megabytes, _MEMORY_GROWTH),
    ):
        label = f"{what}, {large.students} students against {small.students}"
        yield label, "", f"{_number(growth)} ×", *_verdict(growth, "at most", limit)
    for measurement in small, large:
        verdict = _verdict(measurement.megabytes, "under", _MEGABYTES, "MB")
        yield (
            f"peak memory, {measurement.students} students",
            f"{measurement.megabytes:.0f} MB",
            "",
            *verdict,
        )


def _staff(measurements: Mapping[str, Measurement]) -> Iterator[Row]:
    if "similar" not in measurements:
        return
    for name, label, limit in (
        ("similar", "`--similar`", 1),
        ("merging", "writing up", 0.05),
        ("quiz", "`grade quiz`", 0.5),
    ):
        share = measurements[name].seconds / measurements["large class"].seconds
        yield (
            f"{label} against grading",
            "",
            f"{_number(share)} ×",
            *_verdict(share, "under", limit),
        )
    peak = measurements["similar"].megabytes
    yield "peak memory, `--similar`", f"{peak:.0f} MB", "", *_verdict(peak, "under", 1000, "MB")


def _verdict(value: float, comparison: str, limit: float | None, unit: str = "×") -> Row:
    if limit is None:
        return "", ""
    met = _COMPARISONS[comparison](value, limit)
    return f"{comparison} {limit} {unit}", "yes" if met else "**no**"


def _number(value: float) -> str:
    return f"{value:.3g}" if value < 100 else f"{value:.0f}"


def _conditions(workspace: Workspace, load: float) -> Iterator[str]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    yield f"Command: `python3 run.py python {shlex.join(sys.argv)}`."
    yield (
        f"Hardware: {CORES} cores of {model[1] if model else platform.machine()}, "
        f"{memory:.1f} GiB, Linux {platform.release()}. Load average at the start: {load:.1f}."
    )
    environments = "; ".join(workspace.versions.values())
    yield f"Python {platform.python_version()}. Environments: {environments}."


def _methods(measurements: Sequence[Measurement]) -> Iterable[str]:
    notes = ["Times are wall-clock. Repeats are interleaved, and the figure is their median."]
    notes += dict.fromkeys(measurement.method for measurement in measurements if measurement.method)
    costs = [cost for measurement in measurements for cost in measurement.costs if cost.megabytes]
    if costs:
        sampling = sum(each.sampler_seconds for each in costs)
        share = sampling / sum(each.seconds for each in costs)
        notes.append(f"Sampling the memory took {share:.1%} of one core.")
    return notes
