"""The targets, and the results as Markdown."""

import operator
import os
import platform
import re
import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from measure import CORES, Trial
from workshop import QUICK, Workshop

Row = Sequence[str]

_BASELINES = {"single": 3, "help": 0.5, "check": 2, "small class": 0.75, "large class": 0.75}
_LEADS = {"otter-grader": 10, "check50": 2, "gradescope-utils": None}
_TIME_GROWTH, _MEMORY_GROWTH, _MEGABYTES = 10.5, 1.5, 400
_WORKBENCH = 2
_COMPARISONS = {"at most": operator.le, "at least": operator.ge, "under": operator.lt}


def markdown(trials: Sequence[Trial], shop: Workshop, load: float) -> str:
    named = {trial.name: trial for trial in trials}
    rows = [("Measured", "Figure", "Ratio", "Target", "Met"), ["---"] * 5]
    rows += [*_times(named), *_comparisons(named), *_staff(named)]
    lines = [f"| {' | '.join(row)} |" for row in rows]
    if shop.sizes == QUICK:
        lines[:0] = ["**A quick run: its classes are too small to judge the targets by.**", ""]
    notes = [*_conditions(shop, load), *_methods(trials)]
    return "\n".join([*lines, "", *(f"- {note}" for note in notes)])


def _times(trials: Mapping[str, Trial]) -> Iterator[Row]:
    for name, trial in trials.items():
        times = sorted(reading.seconds for reading in trial.readings)
        figure = f"{_number(trial.seconds)} s"
        if len(times) > 1:
            figure += f" ({_number(times[0])} to {_number(times[-1])}, {len(times)} runs)"
        if trial.students > 1:
            figure += f"; {_number(trial.each)} s a student"
        ratio = trial.each / trials["baseline"].seconds
        verdict = _verdict(ratio, "at most", _BASELINES.get(name))
        yield trial.label, figure, f"{_number(ratio)} × baseline", *verdict


def _comparisons(trials: Mapping[str, Trial]) -> Iterator[Row]:
    for peer in filter(trials.__contains__, _LEADS):
        lead = trials[peer].each / trials["cardlab"].each
        verdict = _verdict(lead, "at least", _LEADS[peer])
        yield f"cardlab against {peer}", "", f"{_number(lead)} × as fast", *verdict
    if "workbench" in trials:
        ratio = trials["workbench"].seconds / trials["check"].seconds
        verdict = _verdict(ratio, "at most", _WORKBENCH)
        yield "the workbench against `check.py`", "", f"{_number(ratio)} ×", *verdict
    if "large class" not in trials:
        return
    small, large = trials["small class"], trials["large class"]
    for what, growth, limit in (
        ("time", large.seconds / small.seconds, _TIME_GROWTH),
        ("peak memory", large.megabytes / small.megabytes, _MEMORY_GROWTH),
    ):
        label = f"{what}, {large.students} students against {small.students}"
        yield label, "", f"{_number(growth)} ×", *_verdict(growth, "at most", limit)
    for trial in small, large:
        verdict = _verdict(trial.megabytes, "under", _MEGABYTES, "MB")
        yield f"peak memory, {trial.students} students", f"{trial.megabytes:.0f} MB", "", *verdict


def _staff(trials: Mapping[str, Trial]) -> Iterator[Row]:
    if "similar" not in trials:
        return
    for name, label, limit in ("similar", "`--similar`", 1), ("merging", "writing up", 0.05):
        share = trials[name].seconds / trials["grading"].seconds
        yield (
            f"{label} against grading",
            "",
            f"{_number(share)} ×",
            *_verdict(share, "under", limit),
        )
    peak = trials["similar"].megabytes
    yield "peak memory, `--similar`", f"{peak:.0f} MB", "", *_verdict(peak, "under", 1000, "MB")


def _verdict(value: float, comparison: str, limit: float | None, unit: str = "×") -> Row:
    if limit is None:
        return "", ""
    met = _COMPARISONS[comparison](value, limit)
    return f"{comparison} {limit} {unit}", "yes" if met else "**no**"


def _number(value: float) -> str:
    return f"{value:.3g}" if value < 100 else f"{value:.0f}"


def _conditions(shop: Workshop, load: float) -> Iterator[str]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    yield f"Command: `{shlex.join(['python', 'tools/benchmark', *sys.argv[1:]])}`."
    yield (
        f"Hardware: {CORES} cores of {model[1] if model else platform.machine()}, "
        f"{memory:.1f} GiB, Linux {platform.release()}. Load average at the start: {load:.1f}."
    )
    environments = "; ".join(shop.versions.values())
    yield f"Python {platform.python_version()}. Environments: {environments}."


def _methods(trials: Sequence[Trial]) -> Iterable[str]:
    notes = ["Times are wall-clock. Repeats are interleaved, and the figure is their median."]
    notes += dict.fromkeys(trial.method for trial in trials if trial.method)
    readings = [reading for trial in trials for reading in trial.readings if reading.megabytes]
    if readings:
        cost = sum(each.sampler_seconds for each in readings)
        share = cost / sum(each.seconds for each in readings)
        notes.append(f"Sampling the memory took {share:.1%} of one core.")
    return notes
